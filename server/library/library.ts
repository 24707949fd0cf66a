import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { isRefusal, type Refusal, refuse } from "../../src/refusal";
import { type Addition, type EntryChange, LIBRARY_LIMITS, type LibraryEntry } from "../../src/sync/library";
import { newId } from "../../src/sync/new-id";
import { type Bundle, idsIn, renamed, withFreshIds } from "../../src/table/bundles/bundle";
import type { Look } from "../../src/table/records/play";
import { convertedBundle, copyBundle, type Packed, withPictures } from "../archive/bundle-file";
import { LIBRARY_PICTURES, type PictureStore } from "../pictures/store";
import { digestOf } from "../rooms/keys";
import type { DataFolder } from "../storage/data-folder";
import { isDamage, StoredDataError } from "../storage/faults";
import { LibraryStore, type NewEntry } from "../storage/library-store";
import type { Shared } from "../threads/shared";
import { readLibraryFile } from "./read-file";
import { type Reading, readingOf } from "./read-text";

export const NO_ENTRY = refuse("not-found", "That is no longer in the library.");
const FULL = refuse(
  "limit",
  `The library holds at most ${LIBRARY_LIMITS.entries.toLocaleString("en")} entries. Delete some first.`,
);

/** Among a table's readers, stands for all of its GMs. Any other reader is the digest of a seat's key. */
const EVERY_GM = "*";

async function digestOfBundle({ bundle, files }: Packed): Promise<string> {
  const names = new Map<string, string>();
  for (const { id, path } of files) {
    const hash = createHash("sha256");
    for await (const chunk of createReadStream(path)) hash.update(chunk);
    names.set(id, hash.digest("hex"));
  }
  let count = 0;
  const { kind, name, game, records, gameFile } = renamed(
    withFreshIds(bundle, () => `#${count++}`),
    names,
  );
  return digestOf(JSON.stringify([kind, name, game, records, gameFile]));
}

/** What the host keeps for all of their tables. It shares nothing with them: what comes in or goes out is a copy. */
export class Library {
  private opened?: LibraryStore;

  constructor(
    private readonly folder: DataFolder,
    private readonly pictures: PictureStore,
    private readonly inTurn: Shared["inTurn"],
  ) {}

  /** Opened on first use, so that a damaged library stops no table. */
  private get store(): LibraryStore {
    try {
      this.opened ??= new LibraryStore(this.folder.libraryFile);
      return this.opened;
    } catch (error) {
      if (!isDamage(error)) throw error;
      throw new StoredDataError("The library's file is damaged. The host can copy library.sqlite from a backup.");
    }
  }

  /** By name. */
  list(): LibraryEntry[] {
    const { compare } = new Intl.Collator("en", { numeric: true });
    return this.store.entries().sort((a, b) => compare(a.name, b.name) || a.savedAt - b.savedAt);
  }

  bytesOf(id: string): number {
    return this.store.bytesOf(id);
  }

  /** Under the name that the entry has now. */
  async packed(id: string): Promise<Packed | Refusal> {
    const [entry, stored] = [this.store.entry(id), this.store.bundle(id)];
    if (!entry || !stored) return NO_ENTRY;
    const { name } = entry;
    const bundle = convertedBundle(stored.bundle, stored.version);
    const records = bundle.records.map(([collection, key, value], index): Bundle["records"][number] => [
      collection,
      key,
      index === 0 ? { ...(value as object), name } : value,
    ]);
    return withPictures(this.pictures, LIBRARY_PICTURES, { ...bundle, name, records });
  }

  async picture(id: string): Promise<Buffer | Refusal> {
    return this.store.entry(id)?.pictured ? readFile(this.pictures.pathOf(LIBRARY_PICTURES, id, "webp")) : NO_ENTRY;
  }

  /** From a table. */
  save(packed: Packed): Promise<Addition | Refusal> {
    return this.add([], async () => readingOf(await copyBundle(this.pictures, LIBRARY_PICTURES, packed)));
  }

  addFile(path: string, fileName: string, tags: readonly string[]): Promise<Addition | Refusal> {
    return this.add(tags, () => readLibraryFile(this.pictures, path, fileName));
  }

  change(id: string, { name, tags }: EntryChange): LibraryEntry | Refusal {
    const entry = this.store.entry(id);
    if (!entry) return NO_ENTRY;
    const changed = { ...entry, name: name ?? entry.name, tags: tags ?? entry.tags };
    this.store.save([], [changed]);
    return changed;
  }

  remove(id: string): Promise<void> {
    return this.changing(async () => this.store.remove(id));
  }

  /** Whether the GM with this key may use the library; without a key, whether all of the table's GMs may. */
  isOpenTo(tableId: string, key?: string): boolean {
    return this.store.readers(tableId).some((reader) => reader === EVERY_GM || (key && reader === digestOf(key)));
  }

  /** A seat is known by its key, so that a replaced link doesn't inherit the library. */
  openTo(tableId: string, key?: string): void {
    this.store.addReader(tableId, key ? digestOf(key) : EVERY_GM);
  }

  closeTo(tableId: string): void {
    this.store.dropReaders(tableId);
  }

  async close(): Promise<void> {
    if (this.opened) await this.inTurn(async () => this.opened?.close());
  }

  /** Ends by removing the pictures that no entry needs, which a refusal or a kill may have left. */
  private changing<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      try {
        return await work();
      } finally {
        const needed = this.store.pictures();
        for (const { id, path } of await this.pictures.list(LIBRARY_PICTURES)) if (!needed.has(id)) await rm(path);
      }
    });
  }

  /** `read` gives bundles whose pictures are the library's. One that is there already only gains the tags. */
  private add(tags: readonly string[], read: () => Promise<Reading | Refusal>): Promise<Addition | Refusal> {
    return this.changing(async () => {
      const { store } = this;
      const reading = await read();
      if (isRefusal(reading)) return reading;
      const stored = await this.pictures.list(LIBRARY_PICTURES);
      const added = new Map<string, NewEntry>();
      const known = new Map<string, LibraryEntry>();
      for (const bundle of reading.bundles) {
        const named = idsIn(bundle.records);
        const packed = { bundle, files: stored.filter(({ id }) => named.has(id)) };
        const digest = await digestOfBundle(packed);
        const entry = store.withDigest(digest);
        if (entry)
          known.set(digest, { ...entry, tags: [...new Set([...entry.tags, ...tags])].slice(0, LIBRARY_LIMITS.tags) });
        else added.set(digest, await this.newEntry(packed, digest, tags));
      }
      if (store.count() + added.size > LIBRARY_LIMITS.entries) return FULL;
      store.save([...added.values()], [...known.values()]);
      return {
        entries: [...Array.from(added.values(), ({ entry }) => entry), ...known.values()],
        remarks: reading.remarks,
      };
    });
  }

  private async newEntry({ bundle, files }: Packed, digest: string, tags: readonly string[]): Promise<NewEntry> {
    const { name, kind, game, records } = bundle;
    const id = newId();
    const own = idsIn(records.slice(0, 1));
    const shown = files.find((file) => own.has(file.id));
    const pictured = shown !== undefined && (await this.pictures.addThumbnail(LIBRARY_PICTURES, id, shown.path)).ok;
    const icon = (records[0]?.[2] as { look?: Look } | undefined)?.look?.icon;
    const entry = { id, name, kind, game, tags, savedAt: Date.now(), pictured, icon };
    return { entry, bundle, digest, pictures: [id, ...files.map((file) => file.id)] };
  }
}
