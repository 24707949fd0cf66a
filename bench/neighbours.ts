import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { HEAVY, LIGHT } from "../server/threads/heavy";
import { TestServer } from "../tests/journeys/harness/server";
import { seatBy } from "../tests/server/people";
import type { Benchmark } from "./benchmark";
import { AT_THE_LIMITS, fullestScene, fullnessAt } from "./scenes/fullest";
import { paintMost, playFullest, type Watch } from "./serving/heaviest";
import { megabytesHeldBy, percentile, timed } from "./serving/measures";
import { type SeatedTable, seatTable } from "./serving/seated-table";

const [WARM_UP_MS, QUIET_MS] = [1_000, 6_000];
/** Both tables start on the thread that light ones share when the main one is full. */
const CROWDED = "The fullest scene, on a crowded server";

const WORK: Record<string, (server: TestServer, watch: Watch) => Promise<void>> = {
  "The fullest scene": (server, watch) => playFullest(server, AT_THE_LIMITS, watch),
  [CROWDED]: (server, watch) => playFullest(server, AT_THE_LIMITS, watch),
  "The most painted ground": paintMost,
  "A scene just short of heavy": (server, watch) => playFullest(server, fullnessAt(1), watch),
  // Adding a scene would move its table.
  "The fullest scene that shares a thread": (server, watch) => playFullest(server, fullnessAt(LIGHT), watch, true),
  "A scene just short of heavy, on a busy server": amongOthers,
};

/** Its figures are given, but aren't the benchmark's: they are of four tables, with no thread to spare. */
async function amongOthers(server: TestServer, watch: Watch): Promise<void> {
  const others = await watch("seat two more tables", async () => {
    const seat = (): Promise<SeatedTable> => seatTable(server, { plan: fullestScene(fullnessAt(1), 0), seats: 1 });
    return [await seat(), await seat()];
  });
  await playFullest(server, fullnessAt(1), watch).finally(() => {
    for (const { links } of others) links[0].close();
  });
}

interface Beside {
  /** Times of chat lines. */
  readonly quiet: number[];
  readonly steps: Map<string, { took: number; lines: number[]; megabytes: number }>;
}

async function chatBeside(work: (typeof WORK)[string], others: number): Promise<Beside> {
  const server = await new TestServer().start();
  for (let i = 0; i < others; i++) await seatBy((await server.makeTable()).gmUrl);
  const chatter = fork(new URL("./serving/chatter.ts", import.meta.url), [(await server.makeTable()).gmUrl]);
  const lines = async (): Promise<number[]> => {
    chatter.send("times");
    return (await once(chatter, "message"))[0];
  };
  try {
    await once(chatter, "message");
    await sleep(WARM_UP_MS).then(lines);
    const { quiet, steps }: Beside = { quiet: await sleep(QUIET_MS).then(lines), steps: new Map() };
    await work(server, async (name, step) => {
      const [took, result] = await timed(step);
      const before = steps.get(name) ?? { took: 0, lines: [] };
      const all = [...before.lines, ...(await lines())];
      steps.set(name, { took: before.took + took, lines: all, megabytes: megabytesHeldBy(server) });
      return result;
    });
    return { quiet, steps };
  } finally {
    chatter.kill();
    await server.remove();
  }
}

/** The 99th percentile of one table's chat lines during the worst of what another does, beside that of quiet ones. */
export const benchmark: Benchmark = async () => {
  const [quiet, worst, notes]: [number[], number[], string[]] = [[], [], []];
  for (const [title, work] of Object.entries(WORK)) {
    const beside = await chatBeside(work, title === CROWDED ? HEAVY.tables : 0);
    quiet.push(...beside.quiet);
    notes.push(title);
    for (const [name, { took, lines, megabytes }] of beside.steps) {
      const line = percentile(lines, 0.99);
      if (work !== amongOthers) worst.push(line);
      const figures = `${took.toFixed(0).padStart(6)} ms; a line took ${line.toFixed(1)} ms; the server has held ${megabytes} MB`;
      notes.push(`  ${name.padEnd(36)}${figures}`);
    }
  }
  return { ours: Math.max(...worst), baseline: percentile(quiet, 0.99), unit: "ms", note: notes.join("\n") };
};
