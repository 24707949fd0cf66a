import { match } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { layoutDocument } from "../../server/rooms/ledger";
import { sketchDocument } from "../../server/rooms/sketch";
import type { DataFolder } from "../../server/storage/data-folder";
import { LibraryStore } from "../../server/storage/library-store";
import type { TableStore } from "../../server/storage/table-store";
import { HostApi } from "../../src/client/api";
import { TableLibrary } from "../../src/client/library/library-api";
import type { Link } from "../../src/client/link";
import type { Command } from "../../src/table/commands/schema";
import { ONLY, type Settings } from "../../src/table/records/play";
import type { TestServer } from "../journeys/harness/server";
import { accepted, settled, stateOf } from "../server/people";

const GAME = readFileSync(new URL("../../games/free.yaml", import.meta.url), "utf8").replace("id: free", "id: ours");
/** Far fewer than the steps that the journal keeps. */
const LATEST_STEPS = 200;

/** When two kills land in the same work, the server takes it for their cause, and refuses it. */
const KILLED_TWICE = /stopped twice/;

interface Disk {
  readonly folder: DataFolder;
  readonly store: TableStore;
  /** Every line of chat in the log. */
  readonly said: readonly string[];
}

/** Writes one kind of data again and again, each time with a mark by which it can be found on disk. */
export interface Writer {
  readonly what: string;
  /** Keeps it within the table's limits. */
  readonly most: number;
  readonly restMs: number;
  /** The marks that the server has acknowledged. */
  readonly promised: string[];
  /** Gives the mark once the server has acknowledged it, or nothing if the server died first. */
  write(count: number): Promise<string | undefined>;
  lost(disk: Disk): string[];
}

function writer(
  what: string,
  { most = Number.POSITIVE_INFINITY, restMs = 80 },
  write: Writer["write"],
  kept: (disk: Disk) => Iterable<string>,
): Writer {
  const promised: string[] = [];
  const lost = (disk: Disk): string[] => {
    const marks = new Set(kept(disk));
    return promised.filter((mark) => !marks.has(mark));
  };
  return { what, most, restMs, promised, write, lost };
}

function youAt({ records }: Link): { id: string; scene: string } {
  const { id = "", scene = "" } = records.get("you", ONLY) ?? {};
  return { id, scene };
}

/** Gives its id once it is acknowledged. */
async function sent(link: Link, command: Command): Promise<string | undefined> {
  const { id, reply } = link.send(command);
  const answer = await reply;
  if (!answer.ok) match(answer.message, KILLED_TWICE);
  return answer.ok ? id : undefined;
}

async function editsSaved(link: Link): Promise<void> {
  await stateOf(link, ({ unsent }) => !unsent);
  const { rejected } = link.state.getState();
  if (rejected) match(rejected.reason, KILLED_TWICE);
}

function chatter(link: Link): Writer {
  const write = async (count: number): Promise<string | undefined> => {
    const text = `${youAt(link).id}-${count}`;
    return (await sent(link, { type: "chat", text })) && text;
  };
  return writer("lines of chat", { restMs: 40 }, write, ({ said }) => said);
}

function builder(gm: Link): Writer {
  const after = { scene: youAt(gm).scene, from: [15, 0], to: [15, 1], kind: "fence" } as const;
  const write = async (count: number): Promise<string | undefined> => {
    gm.editLayout([{ collection: "walls", id: `wall-${count}`, after }]);
    await editsSaved(gm);
    // A refused wall stays among the records until the document has been fetched again.
    return gm.state.getState().rejected?.json.includes(`"wall-${count}"`) ? undefined : `wall-${count}`;
  };
  return writer("layout edits", { most: 1_500 }, write, ({ store }) =>
    layoutDocument(store)
      .records()
      .map(({ id }) => id),
  );
}

function sketcher(link: Link): Writer {
  const { id: seat, scene } = youAt(link);
  const after = { scene, seat, kind: "pen" as const, points: [[1, 1] as const], color: "#000000", width: 1 };
  link.openSketch(scene);
  const write = async (count: number): Promise<string> => {
    link.editSketch([{ collection: "drawings", id: `${seat}-${count}`, after }]);
    await editsSaved(link);
    return `${seat}-${count}`;
  };
  return writer("drawings", { most: 500 }, write, ({ store }) =>
    sketchDocument(store, scene)
      .records()
      .map(({ id }) => id),
  );
}

/** Two of them write the same page at once. */
function author(link: Link, page: string, initial: string): Writer {
  link.openPage(page);
  const write = async (count: number): Promise<string> => {
    await stateOf(link, ({ pageText }) => pageText !== undefined);
    link.state.getState().pageText?.insert(0, `${initial}${count} `);
    await editsSaved(link);
    return `${initial}${count}`;
  };
  return writer("edits to a page", { most: 7_000 }, write, ({ store }) =>
    store.records("pageTexts").flatMap(({ after }) => (after as { text: string }).text.split(" ")),
  );
}

function turnTaker(gm: Link): Writer {
  const write = (): Promise<string | undefined> => sent(gm, { type: "next-turn", scene: youAt(gm).scene });
  const turns = writer("steps of an encounter", {}, write, ({ store }) =>
    turns.promised.filter((id, i) => i < turns.promised.length - LATEST_STEPS || store.journal.timeOf(id)),
  );
  return turns;
}

/** Each version replaces the last, so the one on disk stands for all before it. */
function rulesWriter(gm: Link): Writer {
  const write = async (count: number): Promise<string | undefined> =>
    (await sent(gm, { type: "configure", gameFile: `# ${count}\n${GAME}` })) && String(count);
  return writer("game files", { restMs: 300 }, write, ({ store }) => {
    const { gameFile } = store.records("settings")[0].after as Settings;
    return Array.from({ length: Number(/^# (\d+)\n/.exec(gameFile?.text ?? "")?.[1] ?? -1) + 1 }, (_, i) => String(i));
  });
}

function librarian(gm: Link): Writer {
  const [hero] = gm.records.all("characters").keys();
  const write = async (count: number): Promise<string | undefined> => {
    await sent(gm, { type: "edit-characters", characters: [hero], patch: { name: `Hero ${hero} no${count}` } });
    return (await new TableLibrary(gm).save({ from: "characters", id: hero }).catch(() => undefined))?.id;
  };
  return writer("library entries", { most: 10_000 }, write, ({ folder }) => {
    const library = new LibraryStore(folder.libraryFile);
    try {
      return library.entries().flatMap(({ id }) => (library.bundle(id) ? id : []));
    } finally {
      library.close();
    }
  });
}

/** Sets a table up for every kind of data. The first link is its GM's. */
export async function writersAt(server: TestServer, links: readonly Link[]): Promise<Writer[]> {
  const [gm, player] = links;
  const page = "shared-page";
  await new HostApi(server.origin, server.hostKey).library.openTo(gm.tableId);
  await accepted(gm, { type: "configure", gameFile: GAME });
  await accepted(gm, { type: "start-encounter", scene: youAt(gm).scene });
  await accepted(gm, { type: "add-page", page });
  await accepted(gm, { type: "edit-page", page, everyone: "write" });
  await accepted(player, { type: "chat", text: "I can see the page." });
  await Promise.all(links.map(settled));
  return [
    ...links.map(chatter),
    ...links.slice(1).map(sketcher),
    ...[builder, turnTaker, rulesWriter, librarian].map((make) => make(gm)),
    author(gm, page, "g"),
    author(player, page, "p"),
  ];
}
