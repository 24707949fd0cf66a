import { createWriteStream } from "node:fs";
import { open, rm } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Entry } from "yauzl";
import { z } from "zod";
import { BUNDLED } from "../../src/formats/file-kind";
import { MB } from "../../src/numbers";
import { TO_FIRST_FAULT } from "../../src/parsing";
import { type Refusal, refuse } from "../../src/refusal";
import { type LogEntry, logEntrySchema, orderAt } from "../../src/table/log";
import type { TableWrite } from "../../src/table/table";
import type { Step } from "../../src/table/undo-journal/step";
import { SERVER_LIMITS } from "../limits";
import type { PictureStore } from "../pictures/store";
import { Ledger } from "../rooms/ledger";
import type { StoredRecord } from "../storage/conversion";
import { FORMAT_VERSION } from "../storage/migrations";
import type { TableStore } from "../storage/table-store";
import { ArrivingDrawings } from "./arriving-drawings";
import { checkTable, converted, readLine, readRecord } from "./table-check";
import { readStep } from "./undo-journal";
import { ARCHIVE, type Exported, MANIFESTS } from "./write-archive";
import { ArchiveError, damaged, ZipReader } from "./zip-reader";

/** The year 2200. The table's clock goes on from its latest entry, and must stay a safe integer in microseconds. */
const LAST_ORDER = 7.25e15;

/** Few enough to be checked or saved in some milliseconds. */
const SLICE = 500;

/** Other tables are served between the slices. */
async function* slicesOf<Item>(items: readonly Item[]): AsyncGenerator<Item[]> {
  for (let first = 0; first < items.length; first += SLICE) {
    yield items.slice(first, first + SLICE);
    await nextTurn();
  }
}

export async function isZip(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0).finally(() => file.close());
  return buffer.toString("latin1") === "PK\x03\x04";
}

async function takeRecords(zip: ZipReader, entry: Entry, version: number, store: TableStore): Promise<void> {
  const stored: StoredRecord[] = [];
  const records: TableWrite[] = [];
  const drawings = new ArrivingDrawings(store);
  const take = (lines: readonly StoredRecord[]): void => {
    for (const record of lines.map(readRecord)) {
      if (record.collection === "drawings") drawings.add(record);
      else records.push(record);
    }
  };
  for await (const value of zip.values(entry, SERVER_LIMITS.archiveRecordBytes)) {
    const line = readLine(value);
    if (line.collection === "drawings") take(converted([line], version));
    else stored.push(line);
  }
  for await (const slice of slicesOf(converted(stored, version))) take(slice);
  drawings.save();
  checkTable(records);
  const ledger = new Ledger(store);
  for await (const slice of slicesOf(records)) {
    const refusal = ledger.commit({ changes: ledger.table.apply(slice), log: [] });
    if (refusal) throw new ArchiveError(refusal.message, "too-large");
  }
  store.tidy(ledger.table.all("scenes").keys());
}

async function* logIn(zip: ZipReader, entry: Entry): AsyncGenerator<LogEntry> {
  for await (const line of zip.values(entry, SERVER_LIMITS.archiveBytes)) {
    const { data } = logEntrySchema.safeParse(line, TO_FIRST_FAULT);
    if (!data || !Number.isInteger(data.order) || data.order < 0 || data.order > LAST_ORDER) {
      throw damaged("its log holds something that isn't an entry.");
    }
    yield data;
  }
}

async function takeJournal(zip: ZipReader, entry: Entry, store: TableStore): Promise<void> {
  const steps: Step[] = [];
  for await (const line of zip.values(entry, SERVER_LIMITS.archiveJournalBytes)) steps.push(readStep(line));
  if (steps.some(({ at }, i) => orderAt(at) > LAST_ORDER || at <= (steps[i - 1]?.at ?? 0))) {
    throw damaged("its journal is out of order.");
  }
  store.commit(() => {
    for (const step of steps) store.journal.add(step, true);
  });
}

export interface Destination {
  readonly tableId: string;
  /** Empty. */
  readonly store: TableStore;
  readonly pictures: PictureStore;
}

/** Where an export's files are in its zip: one that was unpacked and zipped again has them inside a folder. */
export class ZipFolder {
  private constructor(
    readonly zip: ZipReader,
    readonly root: string,
  ) {}

  static holding(zip: ZipReader, what: Exported): ZipFolder | undefined {
    const manifest = MANIFESTS[what];
    const entry = zip.entries.find(({ fileName }) => fileName.split("/").at(-1) === manifest);
    return entry && new ZipFolder(zip, entry.fileName.slice(0, -manifest.length));
  }

  find(name: string): Entry | undefined {
    return this.zip.entries.find(({ fileName }) => fileName === this.root + name);
  }

  named(name: string): Entry {
    const entry = this.find(name);
    if (!entry) throw damaged(`it has no ${name}.`);
    return entry;
  }

  /** Of an export that this version can read. */
  async manifest(what: Exported): Promise<{ version: number }> {
    const name = MANIFESTS[what];
    const text = this.zip.bytes(this.named(name), MB);
    const schema = z.looseObject({ format: z.literal(`sightline-${what}`), version: z.int().min(1) });
    const manifest = schema.safeParse(await json(text).catch(() => undefined)).data;
    if (!manifest) throw damaged(`${name} can't be read.`);
    if (manifest.version <= FORMAT_VERSION) return manifest;
    throw new ArchiveError("A newer version of Sightline exported this. Upgrade the server to import it.");
  }
}

/** Lends each of an export's pictures to `take` as a file, until one is refused. */
export async function eachPicture(
  { zip, root }: ZipFolder,
  pictures: PictureStore,
  take: (name: string, file: string) => Promise<Refusal | undefined>,
): Promise<Refusal | undefined> {
  for (const entry of zip.entries.filter(({ fileName }) => fileName.startsWith(root + ARCHIVE.pictures))) {
    const name = entry.fileName.slice((root + ARCHIVE.pictures).length);
    if (name === "" || name.startsWith(".")) continue;
    const file = pictures.scratchFile();
    try {
      await pipeline(zip.bytes(entry, SERVER_LIMITS.archiveBytes), createWriteStream(file));
      const refusal = await take(name, file);
      if (refusal) return refusal;
    } finally {
      await rm(file, { force: true });
    }
  }
  return undefined;
}

export async function readingZip<Result>(
  path: string,
  read: (zip: ZipReader) => Promise<Result>,
): Promise<Result | Refusal> {
  let zip: ZipReader | undefined;
  try {
    zip = await ZipReader.open(path);
    return await read(zip);
  } catch (error) {
    if (error instanceof ArchiveError) return refuse(error.code, error.message);
    throw error;
  } finally {
    zip?.close();
  }
}

/** Fills a new table from an exported one. After a refusal, the caller throws the destination away. */
export function readArchive(path: string, { tableId, store, pictures }: Destination): Promise<Refusal | undefined> {
  return readingZip(path, async (zip) => {
    if (ZipFolder.holding(zip, "bundle")) return BUNDLED;
    const folder = ZipFolder.holding(zip, "table");
    if (!folder) throw new ArchiveError("This zip file isn't an exported table. Unzip it, and use the map inside.");
    zip.holdTo(SERVER_LIMITS.archiveBytes);
    const { version } = await folder.manifest("table");
    await takeRecords(zip, folder.named(ARCHIVE.records), version, store);
    if (!(await store.fillLog(logIn(zip, folder.named(ARCHIVE.log))))) {
      throw damaged("its log holds an entry twice.");
    }
    const journal = folder.find(ARCHIVE.journal);
    if (journal) await takeJournal(zip, journal, store);
    return eachPicture(folder, pictures, (name, file) => pictures.adopt(tableId, name, file));
  });
}
