import type { ScenePlan } from "../../src/table/records/scene-plan";
import type { TestServer } from "../../tests/journeys/harness/server";
import type { Measurement } from "../benchmark";
import { seededRandom } from "../scenes/random";
import { percentile, timed } from "./measures";
import { type Job, Operations, type Stopwatch } from "./operations";
import { playersCaughtUp, seatTable } from "./seated-table";
import type { Walks } from "./walks";

const ROUNDS = 3;
const SEATS = 3;

/** How many times as long each kind of job may take. */
type Growth = Record<Job, number>;

/** Each operation's times, by its name. */
type Times = Map<string, { readonly job: Job; readonly ms: number[] }>;

export interface Run {
  readonly kind: string;
  readonly usual: Times;
  readonly large: Times;
}

interface Row {
  readonly name: string;
  readonly allowed: number;
  readonly usual: number;
  readonly large: number;
  /** The kind of scene on which it was slowest, and how slow. */
  readonly worst: string;
}

export async function timesOn(server: TestServer, plan: ScenePlan, walks: Walks, withScenes: boolean): Promise<Times> {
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

function rowsOf(runs: readonly Run[], growth: Growth): Row[] {
  const jobs = new Map(runs.flatMap(({ usual }) => Array.from(usual, ([name, { job }]) => [name, job] as const)));
  return Array.from(jobs, ([name, job]) => {
    const timesAt = (size: "usual" | "large"): number[] => runs.flatMap((run) => run[size].get(name)?.ms ?? []);
    const [worst] = runs
      .map(({ kind, large }) => ({ kind, ms: percentile(large.get(name)?.ms ?? [0], 0.5) }))
      .sort((a, b) => b.ms - a.ms);
    const [usual, large] = [percentile(timesAt("usual"), 0.5), percentile(timesAt("large"), 0.5)];
    return { name, allowed: growth[job], usual, large, worst: `${worst.ms.toFixed(1)} ms on ${worst.kind}` };
  });
}

/** The share of its allowed growth that an operation takes. */
function strain({ allowed, usual, large }: Row): number {
  return large / usual / allowed;
}

function describe(row: Row): string {
  const { name, allowed, usual, large, worst } = row;
  const medians = [usual, large].map((ms) => `${ms.toFixed(1)} ms`.padStart(10)).join("");
  const growth = `${(large / usual).toFixed(1)}× of ${allowed}×${strain(row) > 1 ? " MISS" : ""}`;
  return `${name.padEnd(28)}${medians}  ${growth.padEnd(19)}at worst ${worst}`;
}

/** The figures are of the operation that grows most for its job. */
export function growthOver(runs: readonly Run[], growth: Growth): Measurement {
  const rows = rowsOf(runs, growth).sort((a, b) => strain(b) - strain(a));
  return { ours: rows[0].large, baseline: rows[0].usual, unit: "ms", note: rows.map(describe).join("\n") };
}
