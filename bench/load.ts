import { setTimeout as sleep } from "node:timers/promises";
import type { WebSocket } from "ws";
import type { Space } from "../src/map/units";
import { newId } from "../src/sync/new-id";
import { encodeJson, MESSAGE } from "../src/sync/protocol";
import { TestServer } from "../tests/journeys/harness/server";
import { wholeMessages } from "../tests/server/messages";
import type { Benchmark, BenchScene } from "./benchmark";
import { seededRandom } from "./scenes/random";
import { subscribe } from "./serving/browser-socket";
import { megabytesHeldBy, percentile } from "./serving/measures";
import { seatTable } from "./serving/seated-table";
import { Walks } from "./serving/walks";

const TABLES = 200;
/** Long enough to take in a full collection of garbage, and a round of snapshots. */
const SECONDS = 40;
/** Moves a second over all tables, tried in turn to find where the server stops keeping up. */
const TOTAL_RATES = [250, 300, 400, 600, 800, 1_600];
const TARGET_RATIO = 5;

const wandering = seededRandom(4);

/** A table whose seats hold every socket that browsers would, but only count updates, to leave the cores to the server. */
class BusyTable {
  private readonly waiting: (() => void)[][];

  constructor(
    private readonly views: readonly WebSocket[],
    private readonly token: string,
    private at: Space,
    private readonly walks: Walks,
  ) {
    this.waiting = views.map(() => []);
    for (const [i, socket] of views.entries()) {
      // The ground's update comes first, and names no token.
      socket.on(
        "message",
        wholeMessages((data) => {
          if (data[0] === MESSAGE.sync && data.includes(token)) this.waiting[i].shift()?.();
          else if (data.includes('"ok":false')) throw new Error(`A move was refused: ${data}`);
        }),
      );
    }
  }

  /** Milliseconds from the command to the update at every seat. */
  async move(): Promise<number> {
    const [from, path] = [this.at, this.walks.from(this.at, wandering)];
    if (!path) throw new Error("The hero is shut in");
    this.at = path[path.length - 1];
    const start = performance.now();
    this.views[1].send(
      encodeJson({ type: "command", id: newId(), command: { type: "move", token: this.token, from, path } }),
    );
    await Promise.all(this.waiting.map((queue) => new Promise<void>((resolve) => queue.push(resolve))));
    return performance.now() - start;
  }
}

async function openTable(
  server: TestServer,
  benchScene: BenchScene,
  walks: Walks,
  sockets: WebSocket[],
): Promise<BusyTable> {
  const { scene, links, seats, heroes } = await seatTable(server, benchScene);
  const views = await Promise.all(seats.map((seat) => subscribe(seat, "view")));
  const others = [subscribe(seats[0], "layout"), ...seats.map((seat) => subscribe(seat, `sketch/${scene}`))];
  sockets.push(...views, ...(await Promise.all(others)));
  for (const link of links) link.close();
  return new BusyTable(views, heroes[0], benchScene.plan.tokens[0].at, walks);
}

async function oneAtATime(tables: readonly BusyTable[]): Promise<number[]> {
  const times: number[] = [];
  for (const table of tables) {
    await sleep(10);
    times.push(await table.move());
  }
  return times;
}

/** Each table moves at a random moment of each period, whether or not its last move has been answered. */
async function allAtOnce(tables: readonly BusyTable[], rate: number, seconds: number): Promise<number> {
  const random = seededRandom(rate);
  const moves = tables.flatMap((table) =>
    Array.from({ length: rate * seconds }, (_, i) => sleep((i * 1000 + random(1000)) / rate).then(() => table.move())),
  );
  return percentile(await Promise.all(moves), 0.95);
}

/** The 95th percentile of a move with every table acting once a second, beside that of a move on its own. */
export const benchmark: Benchmark = async (scene) => {
  const server = await new TestServer().start();
  const sockets: WebSocket[] = [];
  try {
    const walks = new Walks(scene.plan);
    const tables: BusyTable[] = [];
    while (tables.length < TABLES) tables.push(await openTable(server, scene, walks, sockets));
    await oneAtATime(tables);
    // Before and after, since early moves explore more than late ones.
    const before = await oneAtATime(tables);
    const ours = await allAtOnce(tables, 1, SECONDS);
    const memory = megabytesHeldBy(server);
    const baseline = percentile([...before, ...(await oneAtATime(tables))], 0.95);

    const steps: string[] = [];
    for (const total of TOTAL_RATES) {
      const rate = Math.ceil(total / TABLES);
      const time = await allAtOnce(tables.slice(0, total / rate), rate, SECONDS);
      steps.push(`${total}/s ${time.toFixed(1)} ms`);
      if (time > TARGET_RATIO * baseline) break;
    }
    return {
      ours,
      baseline,
      unit: "ms",
      note: `${TABLES} tables in ${memory} MB; by moves a second: ${steps.join(", ")}`,
    };
  } finally {
    for (const socket of sockets) socket.terminate();
    await server.remove();
  }
};
