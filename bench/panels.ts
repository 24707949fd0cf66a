import { addMeters, countsAfter } from "../tests/journeys/harness/meters";
import type { Benchmark, BenchScene } from "./benchmark";
import { atTable, costOf, median, SHARP } from "./browser/table";
import { tiled } from "./scenes";
import { paintedPicture } from "./scenes/picture";

const ROUNDS = 3;
/** The picture plays no part. */
const PIXELS = 10;

/** The page's CPU time for each thing that a GM does with the list of tokens open, by its name. */
function costsOn(scene: BenchScene): Promise<Map<string, number>> {
  return atTable(
    { ...scene, picture: () => paintedPicture(scene.plan, PIXELS) },
    async ({ gm, hero, sceneId, newPage }) => {
      const page = await addMeters(await newPage());
      await page.goto(gm.url);
      await page.locator(SHARP).waitFor();
      await page.getByRole("tab", { name: "Tokens" }).click();
      const costs = new Map<string, number[]>();
      // By CSS: a search by role goes through the whole page, and would be counted as its work.
      const time = async (name: string, act: () => Promise<unknown>, shown: string): Promise<void> => {
        await countsAfter(page, 2);
        const { task } = await costOf(page, async () => {
          await act();
          await page.waitForFunction((selector) => document.querySelector(selector), shown, { polling: 100 });
          await countsAfter(page, 2);
        });
        costs.set(name, [...(costs.get(name) ?? []), task]);
      };
      const tokens = [...gm.link.records.on("tokens", sceneId).keys()];
      for (let round = 0; round < ROUNDS; round++) {
        await page.locator(`[aria-label="Actions for ${hero.name}"]`).click();
        await page.locator("[role=menuitem]", { hasText: "Sheet" }).focus();
        await time("a sheet", () => page.keyboard.press("Enter"), ".sheet-card");
        await page.locator('[aria-label="Close the sheet"]').click();
        await time(
          "starting an encounter",
          () => gm.run({ type: "start-encounter", scene: sceneId, tokens }),
          ".turn-order",
        );
        const second = ".turn-order > :nth-child(2)[aria-current=true]";
        await time("the next turn", () => gm.run({ type: "next-turn", scene: sceneId }), second);
        await gm.run({ type: "end-encounter", scene: sceneId });
      }
      return new Map(Array.from(costs, ([name, times]) => [name, median(times)]));
    },
  );
}

/** The figures are of the next turn, with 500 tokens and with 50. */
export const benchmark: Benchmark = async (scene) => {
  const usual = await costsOn(scene);
  const large = await costsOn({ ...scene, plan: tiled(scene.plan) });
  const note = Array.from(large, ([name, ms]) => `${name} ${ms.toFixed(0)} ms against ${usual.get(name)?.toFixed(0)}`);
  const [ours = 0, baseline = 0] = [large, usual].map((costs) => costs.get("the next turn"));
  return { ours, baseline, unit: "ms", note: note.join("; ") };
};
