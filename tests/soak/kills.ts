import { deepEqual, equal } from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "../../bench/scenes/random";
import { layoutDocument } from "../../server/rooms/ledger";
import { sketchDocument } from "../../server/rooms/sketch";
import { DataFolder } from "../../server/storage/data-folder";
import { TableStore } from "../../server/storage/table-store";
import type { Link } from "../../src/client/link";
import { ONLY } from "../../src/table/records/play";
import { TestServer } from "../journeys/harness/server";
import { accepted, linkTo, seatBy, settled, stateOf } from "../server/people";
import { RandomPlayer } from "../server/random-play";

const NAMES = ["ann", "bob", "cy"];
const SCENARIO = {
  grid: { kind: "square", columns: 16, rows: 8, feet: 5 },
  tokens: NAMES.map((id, row) => ({ id, at: [2, row], side: "party" })),
};

/** What the server has acknowledged. Commands are marked by a line of chat, and edits by their record's id. */
interface Promised {
  readonly lines: Set<string>;
  readonly walls: Set<string>;
  readonly drawings: Set<string>;
}

async function marks(link: Link, scene: string, name: string, promised: Promised, going: () => boolean): Promise<void> {
  const seat = link.records.get("you", ONLY);
  link.openSketch(scene);
  for (let count = 0; going() && seat; count++) {
    const id = `${name}-${count}`;
    const editing = count % 4 === 0 && count < 6_000;
    if (editing && seat.role === "gm") {
      link.editLayout([{ collection: "walls", id, after: { scene, from: [15, 0], to: [15, 1], kind: "fence" } }]);
    } else if (editing && count < 2_000) {
      const drawing = {
        scene,
        seat: seat.id,
        kind: "pen" as const,
        points: [[1, 1] as const],
        color: "#000000",
        width: 1,
      };
      link.editSketch([{ collection: "drawings", id, after: drawing }]);
    } else {
      await accepted(link, { type: "chat", text: id });
      promised.lines.add(id);
    }
    await stateOf(link, ({ unsent }) => !unsent);
    equal(link.state.getState().rejected, undefined);
    if (link.records.get("walls", id)) promised.walls.add(id);
    if (link.records.get("drawings", id)) promised.drawings.add(id);
    await sleep(20);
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

/** Reads the file itself while no server runs, so that no client can have mended it by sending its work again. */
function checkDisk(
  server: TestServer,
  tableId: string,
  scene: string,
  promised: Promised,
  links: readonly Link[],
): void {
  const store = new TableStore(new DataFolder(server.data).tableFile(tableId), "read");
  try {
    equal(store.database.value("PRAGMA file.integrity_check"), "ok");
    const log = [...store.logBefore(Number.MAX_SAFE_INTEGER)];
    const said = log.flatMap(({ versions }) =>
      versions[0].line.parts.flatMap((part) => (part.kind === "text" ? part.text : [])),
    );
    equal(new Set(said).size, said.length, "A command happened twice");
    const kept = new Set([
      ...said,
      ...[...layoutDocument(store).records(), ...sketchDocument(store, scene).records()].map(({ id }) => id),
    ]);
    deepEqual(
      [...promised.lines, ...promised.walls, ...promised.drawings].filter((id) => !kept.has(id)),
      [],
      "Acknowledged, but lost",
    );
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

/** Kills the built server at random moments while one table is marked and another is played at random. */
export async function killTest(kills: number): Promise<string> {
  const server = await new TestServer().start();
  const seatAll = async (): Promise<Link[]> => {
    const { gmUrl, playerUrl } = await server.makeTable(SCENARIO);
    const links = [await seatBy(gmUrl), ...(await Promise.all(NAMES.map((name) => seatBy(playerUrl, name))))].map(
      (seat) => linkTo(seat),
    );
    await Promise.all(links.map(settled));
    const heroes = [...links[0].records.all("characters").keys()];
    for (const [i, link] of links.slice(1).entries())
      await accepted(link, { type: "claim-character", character: heroes[i] });
    return links;
  };
  const [marked, played] = [await seatAll(), await seatAll()];
  try {
    const scene = marked[0].records.get("you", ONLY)?.scene ?? "";
    const promised: Promised = { lines: new Set(), walls: new Set(), drawings: new Set() };
    let going = true;
    const load = Promise.all([
      ...marked.map((link, i) => marks(link, scene, `seat${i}`, promised, () => going)),
      ...played.map((link, i) => churn(link, i, () => going)),
    ]);
    const random = seededRandom(Date.now());
    for (let kill = 0; kill < kills; kill++) {
      await Promise.race([load, stateOf(marked[random(marked.length)], ({ status }) => status === "live")]);
      await sleep(random(500));
      await server.stop("SIGKILL");
      checkDisk(server, marked[0].tableId, scene, promised, marked);
      await server.start();
    }
    going = false;
    await load;
    await server.stop("SIGKILL");
    checkDisk(server, marked[0].tableId, scene, promised, marked);
    return `${kills} kills lost none of ${promised.lines.size} commands, ${promised.walls.size} layout edits and ${promised.drawings.size} drawings`;
  } finally {
    for (const link of [...marked, ...played]) link.close();
    await server.remove();
  }
}
