import { deepEqual } from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as Y from "yjs";
import type { Link } from "../src/client/link";
import type { Space } from "../src/map/units";
import { groundShown } from "../src/table/sight/fog/shown";
import { TestServer } from "../tests/journeys/harness/server";
import { accepted } from "../tests/server/people";
import type { Benchmark, BenchScene } from "./benchmark";
import { seededRandom } from "./scenes/random";
import { BrowserSocket } from "./serving/browser-socket";
import { percentile, timed } from "./serving/measures";
import { playersCaughtUp, seatTable } from "./serving/seated-table";
import { Walks } from "./serving/walks";

const [WARM_UP, MOVES] = [60, 200];
/** Before each timed move, on both sides: the set-up's work is over, and the GM stays within a seat's rate. */
const REST_MS = 15;

interface Relay {
  /** Returns where each seat then has the token. */
  move(token: string, at: Space): Promise<unknown[]>;
  close(): void;
}

async function startRelay(folder: string, seats: number): Promise<Relay> {
  const child = fork(new URL("./serving/relay.ts", import.meta.url), [join(folder, "relay.sqlite")]);
  const [port] = await once(child, "message");
  const sockets = Array.from({ length: seats }, () => new BrowserSocket(`ws://127.0.0.1:${port}`));
  await Promise.all(sockets.map((socket) => once(socket, "open")));
  const docs = sockets.map(() => new Y.Doc());
  docs[0].on("update", (update) => sockets[0].send(update));
  return {
    move(token, at) {
      docs[0].getMap("tokens").set(token, at);
      return Promise.all(
        sockets.map(async (socket, i) => {
          Y.applyUpdate(docs[i], (await once(socket, "message"))[0]);
          return docs[i].getMap("tokens").get(token);
        }),
      );
    },
    close() {
      for (const socket of sockets) socket.terminate();
      child.kill();
    },
  };
}

/** Where the link has the token, once it next changes. The fog has come by then. */
function nextPlace({ records }: Link, token: string): Promise<Space | undefined> {
  return new Promise((resolve) => {
    const stop = records.subscribe((changes) => {
      if (!changes.some(({ collection, id }) => collection === "tokens" && id === token)) return;
      stop();
      resolve(records.get("tokens", token)?.at);
    });
  });
}

async function afterRest<Result>(work: () => Promise<Result>): Promise<[ms: number, result: Result]> {
  await sleep(REST_MS);
  return timed(work);
}

interface Sample {
  readonly ours: number;
  readonly baseline: number;
  readonly bytes: number;
  /** The same for two moves that go the same way and uncover as many chunks of fog. */
  readonly work: string;
}

async function sample(server: TestServer, relay: Relay, benchScene: BenchScene): Promise<Sample[]> {
  const wires: Socket[] = [];
  const received = (): number => wires.reduce((sum, wire) => sum + wire.bytesRead, 0);
  class Counting extends BrowserSocket {
    constructor(url: string, protocols: string[]) {
      super(url, protocols);
      this.once("upgrade", ({ socket }) => wires.push(socket));
    }
  }
  const { scene, links, heroes } = await seatTable(server, benchScene, Counting);
  const [[gm, player], [token]] = [links, heroes];
  const random = seededRandom(3);
  const walks = new Walks(benchScene.plan);
  const unexplored = (at: Space): boolean => !groundShown(player.records, scene, walks.ground.grid.centre(at));
  // The party starts in the middle of the first copy, so both scenes get their moves from the same ground.
  const [columns, rows] = benchScene.plan.tokens[0].at.map((middle) => 2 * middle);
  const used = new Set<string>();
  const samples: Sample[] = [];
  try {
    while (samples.length < WARM_UP + MOVES) {
      if (used.size === columns * rows) throw new Error("The scene has too few walks into unexplored ground");
      const from: Space = [random(columns), random(rows)];
      if (used.has(String(from))) continue;
      used.add(String(from));
      const dice = seededRandom(used.size);
      if (!walks.from(from, dice)) continue;
      await accepted(gm, { type: "place-tokens", places: [{ token, at: from }] });
      await accepted(gm, { type: "reset-fog", scene, to: "sight" });
      await playersCaughtUp({ links });
      const path = walks.from(from, dice, unexplored);
      if (!path) continue;

      const to = path[path.length - 1];
      const [baseline, relayed] = await afterRest(() => relay.move(token, to));
      const fog = player.records.version("fog");
      const bytesBefore = received();
      const [ours, places] = await afterRest(() => {
        const arrivals = Promise.all(links.map((link) => nextPlace(link, token)));
        return Promise.race([arrivals, accepted(player, { type: "move", token, from, path }).then(() => arrivals)]);
      });
      deepEqual(places, relayed);
      // Only a move that explored something counts.
      if (player.records.version("fog") === fog) continue;
      const work = `${from} ${path} ${player.records.version("fog") - fog}`;
      samples.push({ ours, baseline, bytes: (received() - bytesBefore) / links.length, work });
    }
  } finally {
    for (const link of links) link.close();
  }
  return samples.slice(WARM_UP);
}

function figure(samples: readonly Sample[], what: Exclude<keyof Sample, "work">, share: number): number {
  return percentile(
    samples.map((each) => each[what]),
    share,
  );
}

/** Outdoors, the party sees into the next copies of the large scene, so many of its moves there are more work. */
function growth(usual: readonly Sample[], large: readonly Sample[]): string {
  const ratios = (small: readonly Sample[], big: readonly Sample[]): string => {
    const ratio = (what: "ours" | "bytes"): string => (figure(big, what, 0.5) / figure(small, what, 0.5)).toFixed(2);
    return `${ratio("ours")}× the time and ${ratio("bytes")}× the bytes`;
  };
  const shared = (some: readonly Sample[], others: readonly Sample[]): Sample[] =>
    some.filter(({ work }) => others.some((other) => other.work === work));
  const [small, big] = [shared(usual, large), shared(large, usual)];
  return `against the usual scene's medians, ${ratios(usual, large)}; for the ${big.length} moves that uncover the same, ${ratios(small, big)}`;
}

let usualSamples: Sample[] | undefined;

/** The built server and a bare relay, each in a process of its own, take turns at the same moves. */
export const benchmark: Benchmark = async (scene) => {
  const server = await new TestServer().start();
  const relay = await startRelay(server.data, scene.seats);
  try {
    const samples = await sample(server, relay, scene);
    const bytes = (share: number): number => Math.round(figure(samples, "bytes", share));
    const notes = [
      `medians ${figure(samples, "ours", 0.5).toFixed(2)} and ${figure(samples, "baseline", 0.5).toFixed(2)} ms`,
      `a seat is sent ${bytes(0.5)} bytes (${bytes(0.95)} at the 95th percentile)`,
    ];
    if (scene.name === "usual") usualSamples = samples;
    else if (usualSamples) notes.push(growth(usualSamples, samples));
    return {
      ours: figure(samples, "ours", 0.95),
      baseline: figure(samples, "baseline", 0.95),
      unit: "ms",
      note: notes.join("; "),
    };
  } finally {
    relay.close();
    await server.remove();
  }
};
