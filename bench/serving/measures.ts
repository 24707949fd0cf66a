import { readFileSync } from "node:fs";
import type { TestServer } from "../../tests/journeys/harness/server";

export async function timed<Result>(work: () => Promise<Result> | Result): Promise<[ms: number, result: Result]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** The most so far, as Linux counts it. */
export function megabytesHeldBy({ pid }: TestServer): number {
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024);
}
