import { deepEqual, equal, ok } from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "../../bench/scenes/random";
import { DataFolder } from "../../server/storage/data-folder";
import { TableStore } from "../../server/storage/table-store";
import { HEAVY } from "../../server/threads/heavy";
import type { Link } from "../../src/client/link";
import { TestServer } from "../journeys/harness/server";
import { accepted, linkTo, seatBy, settled, stateOf } from "../server/people";
import { RandomPlayer } from "../server/random-play";
import { type Writer, writersAt } from "./writers";

const NAMES = ["ann", "bob", "cy"];
const SCENARIO = {
  grid: { kind: "square", columns: 16, rows: 8, feet: 5 },
  tokens: NAMES.map((id, row) => ({ id, at: [2, row], side: "party" })),
};

async function keepWriting(writer: Writer, going: () => boolean): Promise<void> {
  for (let count = 0; going() && count < writer.most; count++) {
    const mark = await writer.write(count);
    if (mark !== undefined) writer.promised.push(mark);
    await sleep(writer.restMs);
  }
}

async function churn(link: Link, seed: number, going: () => boolean): Promise<void> {
  const player = new RandomPlayer(link, seededRandom(seed));
  while (going()) {
    player.act();
    await settled(link);
    await sleep(20);
  }
}

/** Reads the files themselves while no server runs, so that no client can have mended them by sending its work again. */
function checkDisk(server: TestServer, writers: readonly Writer[], links: readonly Link[]): void {
  const folder = new DataFolder(server.data);
  const store = new TableStore(folder.tableFile(links[0].tableId), "read");
  try {
    equal(store.database.value("PRAGMA file.integrity_check"), "ok");
    const log = [...store.logBefore(Number.MAX_SAFE_INTEGER)];
    const said = log.flatMap(({ versions: [{ line }] }) =>
      line.parts.flatMap((part) => (line.kind === "chat" && part.kind === "text" ? part.text : [])),
    );
    equal(new Set(said).size, said.length, "A command happened twice");
    for (const writer of writers) {
      deepEqual(writer.lost({ folder, store, said }), [], `Acknowledged ${writer.what} were lost`);
    }
    const orders = new Set(log.map(({ order }) => String(order)));
    deepEqual(
      links.flatMap(({ records }) => [...records.all("log").keys()]).filter((order) => !orders.has(order)),
      [],
      "Sent, but lost",
    );
  } finally {
    store.close();
  }
}

/** Kills the built server at random moments while two tables are marked, one of them heavy, and a third is played at random. */
export async function killTest(kills: number): Promise<string> {
  const server = await new TestServer().start();
  const seatAll = async (grid = SCENARIO.grid): Promise<Link[]> => {
    const { gmUrl, playerUrl } = await server.makeTable({ ...SCENARIO, grid });
    const links = [await seatBy(gmUrl), ...(await Promise.all(NAMES.map((name) => seatBy(playerUrl, name))))].map(
      (seat) => linkTo(seat),
    );
    await Promise.all(links.map(settled));
    const heroes = [...links[0].records.all("characters").keys()];
    for (const [i, link] of links.slice(1).entries())
      await accepted(link, { type: "claim-character", character: heroes[i] });
    return links;
  };
  const tables = [
    await seatAll(),
    await seatAll({ ...SCENARIO.grid, columns: 500, rows: 1 + Math.ceil(HEAVY.spaces / 500) }),
  ];
  const [marked, played] = [tables.flat(), await seatAll()];
  try {
    const byTable = await Promise.all(tables.map((links) => writersAt(server, links)));
    const writers = byTable.flat();
    const checkDisks = (): void => {
      for (const [i, links] of tables.entries()) checkDisk(server, byTable[i], links);
    };
    let going = true;
    const load = Promise.all([
      ...writers.map((writer) => keepWriting(writer, () => going)),
      ...played.map((link, i) => churn(link, i, () => going)),
    ]);
    const random = seededRandom(Date.now());
    for (let kill = 0; kill < kills; kill++) {
      await Promise.race([load, stateOf(marked[random(marked.length)], ({ status }) => status === "live")]);
      await sleep(random(500));
      await server.stop("SIGKILL");
      checkDisks();
      await server.start();
    }
    going = false;
    await load;
    await server.stop("SIGKILL");
    checkDisks();
    const counts = new Map<string, number>();
    for (const { what, promised } of writers) counts.set(what, (counts.get(what) ?? 0) + promised.length);
    for (const [what, count] of counts) ok(count > 0, `No ${what} were written`);
    return `${kills} kills lost none of ${Array.from(counts, ([what, count]) => `${count} ${what}`).join(", ")}`;
  } finally {
    for (const link of [...marked, ...played]) link.close();
    await server.remove();
  }
}
