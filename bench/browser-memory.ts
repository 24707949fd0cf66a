import type { Page } from "@playwright/test";
import type { Space } from "../src/map/units";
import type { ScenePlan } from "../src/table/records/scene-plan";
import { nearestFreeSpace } from "../src/tokens/standing";
import { addMeters, atRest } from "../tests/journeys/harness/meters";
import { atTable, SHARP } from "./browser/table";
import { benchScenes, groundOf } from "./scenes";
import { seededRandom } from "./scenes/random";

// Plays hours of a table without the pauses, and fails if a player's page grows after the first.
const HOURS = Number(process.argv[2] ?? 3);
/** An hour: a move every five seconds, a word with every tenth, and another scene every five minutes. */
const [SCENE_CHANGES, MOVES_A_SCENE, MOVES_A_WORD] = [12, 60, 10];
const MOST_GROWTH_AN_HOUR = { heapMegabytes: 2, elements: 100, gpuObjects: 20 };

async function holdings(page: Page): Promise<typeof MOST_GROWTH_AN_HOUR> {
  const { gpuObjects } = await atRest(page);
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes } = await session.send("Memory.getDOMCounters");
  await session.detach();
  return { heapMegabytes: Number((usedSize / 1e6).toFixed(1)), elements: nodes, gpuObjects };
}

const [usual] = benchScenes().scenes;
await atTable(usual, async ({ gm, player, hero, sceneId, newPage }) => {
  const onPaper: ScenePlan = { ...usual.plan, tokens: usual.plan.tokens.slice(usual.seats) };
  const [otherScene] = await gm.run({ type: "add-scene", plan: onPaper });
  const page = await addMeters(await newPage());
  await page.goto(player.url);
  await page.locator(SHARP).waitFor();

  const [ground, random] = [groundOf(usual.plan), seededRandom(8)];
  const playOn = async (scene: string): Promise<void> => {
    await gm.run({ type: "send-to-scene", scene, at: hero.at });
    for (let move = 0; move < MOVES_A_SCENE; move++) {
      const tokens = [...gm.link.records.on("tokens", scene).values()];
      const party = tokens.filter(({ side }) => side === hero.side);
      const token = party[move % party.length];
      const wanted: Space = [hero.at[0] + random(13) - 6, hero.at[1] + random(13) - 6];
      const at = nearestFreeSpace(ground, { ...token, at: wanted }, tokens) ?? token.at;
      await gm.run({ type: "place-tokens", places: [{ token: token.id, at }] });
      if (move % MOVES_A_WORD === 0) await gm.run({ type: "chat", text: `Move ${move}` });
      await page.evaluate("new Promise(requestAnimationFrame)");
    }
  };

  const hours = [];
  for (let hour = 1; hour <= HOURS; hour++) {
    for (let change = 0; change < SCENE_CHANGES; change++) await playOn(change % 2 ? sceneId : otherScene);
    hours.push(await holdings(page));
    console.log(`After hour ${hour}:`, hours.at(-1));
  }
  for (const [what, most] of Object.entries(MOST_GROWTH_AN_HOUR)) {
    const [before, after] = hours.slice(-2).map((hour) => hour[what as keyof typeof hour]);
    if (after - before > most) throw new Error(`${what} grew from ${before} to ${after} in the last hour`);
  }
});
