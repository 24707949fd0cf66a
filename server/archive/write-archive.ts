import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import { BUNDLE_MANIFEST } from "../../src/formats/file-kind";
import { idsIn } from "../../src/table/bundles/bundle";
import type { Table, TableWrite } from "../../src/table/table";
import type { Step } from "../../src/table/undo-journal/step";
import type { PictureFile, PictureStore } from "../pictures/store";
import type { Room } from "../rooms/room";
import { sketchDocument } from "../rooms/sketch";
import type { StoredRecord } from "../storage/conversion";
import type { DataFolder } from "../storage/data-folder";
import { FORMAT_VERSION } from "../storage/migrations";
import type { TableStore } from "../storage/table-store";
import { stepsToExport } from "./undo-journal";

/** An exported table is a zip of these files. `docs/reference/storage.md` describes them. */
export const ARCHIVE = {
  records: "records.jsonl",
  log: "log.jsonl",
  journal: "journal.jsonl",
  pictures: "pictures/",
} as const;

/** The file that says what an export holds. */
export const MANIFESTS = { table: "sightline.json", bundle: BUNDLE_MANIFEST } as const;
export type Exported = keyof typeof MANIFESTS;

const LETTERS_PER_CHUNK = 32_000;

/** With those that a rewind could bring back. Others are kept for snapshots, but don't travel. */
function picturesInUse(table: Table, steps: readonly Step[]): Set<string> {
  const earlier = steps.flatMap(({ changes }) => changes.map(({ before }) => before));
  return idsIn([...Array.from(table.everything(), ({ after }) => after), ...earlier]);
}

function* jsonLines(values: Iterable<unknown>): Generator<Buffer> {
  let lines = "";
  for (const value of values) {
    lines += `${JSON.stringify(value)}\n`;
    if (lines.length < LETTERS_PER_CHUNK) continue;
    yield Buffer.from(lines);
    lines = "";
  }
  yield Buffer.from(lines);
}

/** `lists` are the files of JSON lines, by name. */
export function zipOf(
  what: Exported,
  head: object,
  lists: Record<string, Iterable<unknown>>,
  files: readonly PictureFile[],
): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on("error", fail);
  // First, since a file's kind is told by how it starts.
  const manifest = { format: `sightline-${what}`, version: FORMAT_VERSION, ...head };
  zip.addBuffer(Buffer.from(JSON.stringify(manifest)), MANIFESTS[what]);
  for (const [name, values] of Object.entries(lists))
    zip.addReadStream(Readable.from(jsonLines(values)).on("error", fail), name);
  for (const { name, path } of files) zip.addFile(path, ARCHIVE.pictures + name, { compress: false });
  zip.end();
  return output;
}

/** Drawings are read a scene at a time, since those of all scenes may be more than memory holds. */
function* linesOf(records: readonly TableWrite[], store: TableStore, scenes: readonly string[]): Generator<unknown> {
  const lineOf = ({ collection, id, after }: StoredRecord): unknown => [collection, id, after];
  yield* records.map(lineOf);
  for (const scene of scenes) yield* sketchDocument(store, scene).records().map(lineOf);
}

/** The table as it stands now, with its pictures and without its keys. */
export async function writeArchive(room: Room, folder: DataFolder, pictures: PictureStore): Promise<Readable> {
  const { table, store } = room;
  const [records, scenes] = [[...table.everything()], [...table.all("scenes").keys()]];
  const logEnd = (store.latestTime() + 1) * 1000;
  const steps = stepsToExport(store.journal.latestFirst());
  const used = picturesInUse(table, steps);
  const files = (await pictures.list(room.id)).filter(({ id }) => used.has(id));

  // A download can outlast the room, so the log and drawings are read through a connection of its own.
  const reader = folder.openTable(room.id, "read");
  const lists = {
    [ARCHIVE.records]: linesOf(records, reader, scenes),
    [ARCHIVE.log]: reader.logBefore(logEnd),
    [ARCHIVE.journal]: steps.reverse(),
  };
  return zipOf("table", {}, lists, files).once("close", () => reader.close());
}
