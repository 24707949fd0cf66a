import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { TestServer } from "../tests/journeys/harness/server";
import type { Benchmark } from "./benchmark";
import { doHeaviest } from "./serving/heaviest";
import { megabytesHeldBy, percentile, timed } from "./serving/measures";

const [WARM_UP_MS, QUIET_MS] = [1_000, 6_000];

/** The 99th percentile of one table's chat lines during the worst of what another does, beside that of quiet ones. */
export const benchmark: Benchmark = async () => {
  const server = await new TestServer().start();
  const chatter = fork(new URL("./serving/chatter.ts", import.meta.url), [(await server.makeTable()).gmUrl]);
  const slowLine = async (): Promise<number> => {
    chatter.send("times");
    return percentile((await once(chatter, "message"))[0], 0.99);
  };
  try {
    await once(chatter, "message");
    await sleep(WARM_UP_MS).then(slowLine);
    const baseline = await sleep(QUIET_MS).then(slowLine);
    const rows: { name: string; took: number; line: number; megabytes: number }[] = [];
    await doHeaviest(server, async (name, work) => {
      const [took, result] = await timed(work);
      rows.push({ name, took, line: await slowLine(), megabytes: megabytesHeldBy(server) });
      return result;
    });
    const note = rows.map(
      ({ name, took, line, megabytes }) =>
        `${name.padEnd(32)}${took.toFixed(0).padStart(6)} ms; a line took ${line.toFixed(1)} ms; the server holds ${megabytes} MB`,
    );
    return { ours: Math.max(...rows.map(({ line }) => line)), baseline, unit: "ms", note: note.join("\n") };
  } finally {
    chatter.kill();
    await server.remove();
  }
};
