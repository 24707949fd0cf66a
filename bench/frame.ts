import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { spacesWithin } from "../src/map/grid";
import { samePoint } from "../src/map/plane";
import type { Point, Space } from "../src/map/units";
import { cheapestRoute } from "../src/tokens/route";
import { addMeters, atRest, countsAfter, countsOf } from "../tests/journeys/harness/meters";
import type { Benchmark, BenchScene } from "./benchmark";
import { serveBare } from "./browser/bare-server";
import { atTable, type BenchTable, type Cost, cameraOf, costOf, median, openForTiles } from "./browser/table";
import { groundOf } from "./scenes";

const ROUNDS = 5;
const FRAMES = 80;
/** Twice a token's rate, so that some routes run out of budget. */
const DRAG_RANGE = 12;

/** Free spaces that the hero has a route to, row after row, turning at each end. */
function wayOf({ gm, hero, sceneId }: BenchTable, scene: BenchScene): Space[] {
  const ground = groundOf(scene.plan);
  const taken = [...gm.link.records.on("tokens", sceneId).values()];
  return spacesWithin(ground.grid, hero.at, DRAG_RANGE)
    .filter((space) => !taken.some(({ at }) => samePoint(at, space)) && cheapestRoute(ground, hero, space))
    .sort((a, b) => a[1] - b[1] || (a[1] % 2 ? a[0] - b[0] : b[0] - a[0]));
}

/** A real mouse goes to each place in turn, one to a frame. */
async function costOfDrag(page: Page, places: readonly Point[]): Promise<Cost> {
  const drawn = (await countsOf(page)).frames;
  const { task, script } = await costOf(page, async () => {
    for (const place of places) await page.mouse.move(...place);
  });
  const frames = (await countsAfter(page, 2)).frames - drawn;
  if (frames < places.length) throw new Error(`${places.length} moves drew only ${frames} frames`);
  return { task: task / places.length, script: script / places.length };
}

/** A GM with the whole map in view drags a hero in an encounter, against Pixi moving one of the same sprites. */
export const benchmark: Benchmark = (scene) =>
  atTable(scene, async (table) => {
    const { gm, hero, sceneId } = table;
    const ourPage = await addMeters(await table.newPage());
    const tiles = await openForTiles(ourPage, gm, table.picture);
    await gm.run({ type: "start-encounter", scene: sceneId, tokens: [hero.id] });
    await ourPage.getByRole("button", { name: "End turn" }).waitFor();
    await ourPage.getByRole("button", { name: "Show the whole map" }).click();
    await atRest(ourPage);
    const camera = await cameraOf(ourPage);
    const centre = ([column, row]: Space): Point => [column + 0.5, row + 0.5];
    const onScreen = (space: Space): Point =>
      [0, 1].map((axis) => camera[axis] + centre(space)[axis] * camera[2]) as [number, number];
    const others = [...gm.link.records.on("tokens", sceneId).values()].filter(({ id }) => id !== hero.id);
    const bare = await serveBare(
      camera,
      tiles,
      [hero, ...others].map(({ at }) => centre(at)),
    );
    try {
      const barePage = await addMeters(await table.newPage());
      await barePage.goto(bare.url);
      await barePage.locator("[data-picture]").waitFor();
      for (const page of [ourPage, barePage]) {
        await page.mouse.move(...onScreen(hero.at));
        await Promise.all([page.mouse.down(), page.mouse.move(...onScreen([hero.at[0] + DRAG_RANGE, hero.at[1]]))]);
        await atRest(page);
      }

      const way = wayOf(table, scene);
      const stop = (step: number): Space => way[step % way.length];
      const [ours, baseline]: Cost[][] = [[], []];
      // The first round warms both up.
      for (let round = 0; round <= ROUNDS; round++) {
        const places = Array.from({ length: FRAMES }, (_, step) => onScreen(stop(round * FRAMES + step)));
        ours.push(await costOfDrag(ourPage, places));
        baseline.push(await costOfDrag(barePage, places));
      }

      const end = stop((ROUNDS + 1) * FRAMES - 1);
      const heldAt = await barePage.evaluate<Point>("heldAt()");
      if (!samePoint(end, [Math.floor(heldAt[0]), Math.floor(heldAt[1])])) throw new Error("The bare sprite strayed");
      await ourPage.mouse.up();
      const arrived = (): boolean => !samePoint(gm.link.records.get("tokens", hero.id)?.at ?? hero.at, hero.at);
      for (let tries = 0; tries < 100 && !arrived(); tries++) await sleep(100);
      if (!samePoint(gm.link.records.get("tokens", hero.id)?.at ?? hero.at, end))
        throw new Error("The token landed elsewhere");

      const usual = (costs: readonly Cost[], part: keyof Cost): number =>
        median(costs.slice(1).map((cost) => cost[part]));
      const scripts = [ours, baseline].map((costs) => `${usual(costs, "script").toFixed(2)} ms`);
      return {
        ours: usual(ours, "task"),
        baseline: usual(baseline, "task"),
        unit: "ms",
        note: `${others.length + 1} tokens and ${tiles.length} tiles in view; script alone ${scripts.join(" against ")}`,
      };
    } finally {
      bare.close();
    }
  });
