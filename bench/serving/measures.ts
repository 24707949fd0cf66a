import { execFileSync } from "node:child_process";
import type { TestServer } from "../../tests/journeys/harness/server";

export async function timed<Result>(work: () => Promise<Result> | Result): Promise<[ms: number, result: Result]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export function megabytesHeldBy({ pid }: TestServer): number {
  return Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024);
}
