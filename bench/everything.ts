import type { ScenePlan } from "../src/table/records/scene-plan";
import { TestServer } from "../tests/journeys/harness/server";
import type { Benchmark } from "./benchmark";
import { furnished, opened, tiled } from "./scenes";
import { generatedDungeon } from "./scenes/dungeon";
import { seededRandom } from "./scenes/random";
import { percentile, timed } from "./serving/measures";
import { type Job, Operations, type Stopwatch } from "./serving/operations";
import { playersCaughtUp, seatTable } from "./serving/seated-table";
import { Walks } from "./serving/walks";

const GRIDS = ["square", "hex-pointy", "none"] as const;
const ROUNDS = 3;
const SEATS = 3;
/** How many times as long each kind of job may take on a scene of ten times the size. */
const MOST_GROWTH: Record<Job, number> = { few: 2, scene: 10 };

/** Each operation's times, by its name. */
type Times = Map<string, { readonly job: Job; readonly ms: number[] }>;

interface Row {
  readonly name: string;
  readonly job: Job;
  readonly usual: number;
  readonly large: number;
  /** The kind of scene on which it was slowest, and how slow. */
  readonly worst: string;
}

async function timesOn(server: TestServer, plan: ScenePlan, walks: Walks, withScenes: boolean): Promise<Times> {
  const times: Times = new Map();
  const table = await seatTable(server, { plan, seats: SEATS });
  const stopwatch: Stopwatch = async (name, job, work) => {
    await playersCaughtUp(table);
    const [ms, result] = await timed(work);
    times.set(name, { job, ms: [...(times.get(name)?.ms ?? []), ms] });
    return result;
  };
  try {
    const operations = new Operations(server, table, plan, stopwatch);
    for (let round = 0; round < ROUNDS; round++) {
      const path = walks.from(plan.tokens[0].at, seededRandom(round));
      if (!path) throw new Error("The hero is shut in");
      await operations.round(path);
    }
    if (withScenes) await operations.wholeScenes();
    return times;
  } finally {
    for (const link of table.links) link.close();
  }
}

function rowsOf(runs: readonly { kind: string; usual: Times; large: Times }[]): Row[] {
  const jobs = new Map(runs.flatMap(({ usual }) => Array.from(usual, ([name, { job }]) => [name, job] as const)));
  return Array.from(jobs, ([name, job]) => {
    const timesAt = (size: "usual" | "large"): number[] => runs.flatMap((run) => run[size].get(name)?.ms ?? []);
    const [worst] = runs
      .map(({ kind, large }) => ({ kind, ms: percentile(large.get(name)?.ms ?? [0], 0.5) }))
      .sort((a, b) => b.ms - a.ms);
    const [usual, large] = [percentile(timesAt("usual"), 0.5), percentile(timesAt("large"), 0.5)];
    return { name, job, usual, large, worst: `${worst.ms.toFixed(1)} ms on ${worst.kind}` };
  });
}

/** The share of its allowed growth that an operation takes. */
function strain({ job, usual, large }: Row): number {
  return large / usual / MOST_GROWTH[job];
}

function describe(row: Row): string {
  const { name, job, usual, large, worst } = row;
  const medians = [usual, large].map((ms) => `${ms.toFixed(1)} ms`.padStart(10)).join("");
  const growth = `${(large / usual).toFixed(1)}× of ${MOST_GROWTH[job]}×${strain(row) > 1 ? " MISS" : ""}`;
  return `${name.padEnd(28)}${medians}  ${growth.padEnd(19)}at worst ${worst}`;
}

/** Every operation on a dungeon and on ten of it. The figures are of the one that grows most for its job. */
export const benchmark: Benchmark = async () => {
  const server = await new TestServer().start();
  try {
    const dungeon = opened(generatedDungeon());
    const square = furnished(dungeon);
    // Or the first kind of scene would pay for compiling the code of the server's threads.
    for (const plan of [square, tiled(square)]) await timesOn(server, plan, new Walks(square), true);
    const runs = [];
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
    const rows = rowsOf(runs).sort((a, b) => strain(b) - strain(a));
    return { ours: rows[0].large, baseline: rows[0].usual, unit: "ms", note: rows.map(describe).join("\n") };
  } finally {
    await server.remove();
  }
};
