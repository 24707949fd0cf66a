import { TestServer } from "../tests/journeys/harness/server";
import type { Benchmark } from "./benchmark";
import { furnished, opened, tiled } from "./scenes";
import { generatedDungeon } from "./scenes/dungeon";
import { growthOver, type Run, timesOn } from "./serving/growth";
import { Walks } from "./serving/walks";

const GRIDS = ["square", "hex-pointy", "none"] as const;

/** Every operation on a dungeon and on ten of it. */
export const benchmark: Benchmark = async () => {
  const server = await new TestServer().start();
  try {
    const dungeon = opened(generatedDungeon());
    const square = furnished(dungeon);
    // Or the first kind of scene would pay for compiling the code of the server's threads.
    for (const plan of [square, tiled(square)]) await timesOn(server, plan, new Walks(square), true);
    const runs: Run[] = [];
    for (const kind of GRIDS) {
      const drawn = furnished({ ...dungeon, grid: { ...dungeon.grid, kind } });
      const walks = new Walks(kind === "none" ? { ...drawn, grid: dungeon.grid } : drawn);
      for (const lighting of ["lit", "dark"] as const) {
        const plan = { ...drawn, lighting };
        const usual = await timesOn(server, plan, walks, lighting === "dark");
        const large = await timesOn(server, tiled(plan), walks, lighting === "dark");
        runs.push({ kind: `${lighting} ${kind}`, usual, large });
      }
    }
    return growthOver(runs, { few: 2, party: 2, scene: 10 });
  } finally {
    await server.remove();
  }
};
