import type { PlannedToken, ScenePlan } from "../src/table/records/scene-plan";
import { PARTY } from "../src/tokens/piece";
import { nearestFreeSpace } from "../src/tokens/standing";
import { TestServer } from "../tests/journeys/harness/server";
import type { Benchmark } from "./benchmark";
import { furnished, groundOf, opened, tiled } from "./scenes";
import { generatedDungeon } from "./scenes/dungeon";
import { growthOver, type Run, timesOn } from "./serving/growth";
import { Walks } from "./serving/walks";

const HEROES = 6;
const TORCH = 8;

/** Monsters join the party and gather round it, so the scene has as many tokens as before. Each hero has a torch. */
function withHeroes(plan: ScenePlan, count: number): ScenePlan {
  const ground = groundOf(plan);
  const tokens = plan.tokens.map((token) => ({ ...token, size: 1, flying: false }));
  for (let i = HEROES; i < count; i++) {
    const at = nearestFreeSpace(ground, tokens[HEROES - 1], tokens);
    if (!at) throw new Error("The middle of the map has no room for the party");
    tokens[i] = { ...tokens[i], at, name: `Hero ${i + 1}`, side: PARTY };
  }
  return { ...plan, tokens: tokens.map((token, i): PlannedToken => (i < count ? { ...token, torch: TORCH } : token)) };
}

/** Every operation on the large dungeon, with the usual party and with ten times as many. */
export const benchmark: Benchmark = async () => {
  const server = await new TestServer().start();
  try {
    const dungeon = furnished(opened(generatedDungeon()));
    const walks = new Walks(withHeroes(tiled(dungeon), 10 * HEROES));
    const runs: Run[] = [];
    // The first only compiles the code of the server's threads.
    for (const lighting of ["dark", "lit", "dark"] as const) {
      const plan = { ...tiled(dungeon), lighting };
      const usual = await timesOn(server, withHeroes(plan, HEROES), walks, true);
      runs.push({ kind: lighting, usual, large: await timesOn(server, withHeroes(plan, 10 * HEROES), walks, true) });
    }
    return growthOver(runs.slice(1), { few: 2, party: 10, scene: 10 });
  } finally {
    await server.remove();
  }
};
