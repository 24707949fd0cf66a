import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, it } from "vitest";
import { memoryQueue } from "./memory";

it.each([
  [0, "a", "ab"],
  [2, "ab", "abc"],
])("with memory for %i jobs, starts %s, and the next once one has failed", async (room, first, then) => {
  const run = memoryQueue((jobs) => jobs <= room);
  const started = new Map();
  const [a, ...rest] = [..."abcd"].map((name) =>
    run(() => new Promise((resolve, reject) => started.set(name, { resolve, reject }))),
  );
  await nextTurn();
  expect([...started.keys()].join("")).toBe(first);
  started.get("a").reject(new Error("damaged"));
  await expect(a).rejects.toThrow("damaged");
  await nextTurn();
  expect([...started.keys()].join("")).toBe(then);
  for (const name of "bcd") {
    started.get(name).resolve(name);
    await nextTurn();
  }
  expect(await Promise.all(rest)).toEqual([..."bcd"]);
});
