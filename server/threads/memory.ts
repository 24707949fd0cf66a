import pLimit from "p-limit";
import { MB } from "../../src/numbers";
import { SERVER_LIMITS } from "../limits";

/** Reading a file at the limits takes about this much, and so does opening the fullest scene. */
const LARGE_BYTES = 450 * MB;

export function hasMemoryFor(largeThings: number): boolean {
  return process.memoryUsage.rss() + largeThings * LARGE_BYTES <= SERVER_LIMITS.memoryBytes;
}

/** Runs each job on a large file as soon as there is memory for it beside the others, or else once they have ended. */
export function memoryQueue(fit = hasMemoryFor): <Result>(job: () => Promise<Result>) => Promise<Result> {
  const running = new Set<Promise<unknown>>();
  const inOrder = pLimit(1);
  return async (job) => {
    const [result] = await inOrder(async () => {
      while (running.size > 0 && !fit(running.size + 1)) await Promise.race(running);
      const started = job();
      const ended: Promise<unknown> = Promise.allSettled([started]).then(() => running.delete(ended));
      running.add(ended);
      // In a list, or the next job's turn would wait for this one's end.
      return [started];
    });
    return result;
  };
}
