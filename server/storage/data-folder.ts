import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { BACKGROUND } from "./background";
import { Database } from "./database";
import { codeOf } from "./faults";
import { putInPlace } from "./files";
import { keepSnapshot, type StoredSnapshot, snapshotsIn } from "./snapshots";
import { TableStore } from "./table-store";

const TABLE_FILE = /^([0-9a-f]{16})\.sqlite$/;

/** Safe as a file's name, even where names ignore case. */
export function randomId(): string {
  return randomBytes(8).toString("hex");
}

/** The way into storage: the rest of the server gets its `TableStore`s here. `docs/reference/storage.md` draws the folder. */
export class DataFolder {
  readonly path: string;
  /** So that a snapshot that was under way goes too. A file that is merely missing keeps its snapshots. */
  private readonly deleted = new Set<string>();

  constructor(
    path: string,
    private readonly background = BACKGROUND,
  ) {
    this.path = resolve(path);
  }

  get hostKeyFile(): string {
    return join(this.path, "host-key");
  }

  get libraryFile(): string {
    return join(this.path, "library.sqlite");
  }

  get tablesFolder(): string {
    return join(this.path, "tables");
  }

  get unfinishedFolder(): string {
    return join(this.path, "unfinished");
  }

  crashesFile(id: string): string {
    return join(this.path, "cache", "crashes", id);
  }

  tableFile(id: string): string {
    return join(this.tablesFolder, `${id}.sqlite`);
  }

  modifiedAt(id: string): number {
    return Math.floor(statSync(this.tableFile(id)).mtimeMs);
  }

  /** Differs once the table's file has been written to. */
  stampOf(id: string): string {
    const { ctimeMs, size } = statSync(this.tableFile(id));
    const log = statSync(`${this.tableFile(id)}-wal`, { throwIfNoEntry: false });
    return [ctimeMs, size, log?.size ? log.mtimeMs : 0].join();
  }

  snapshotFolder(id: string): string {
    return join(this.path, "snapshots", id);
  }

  tableIds(): string[] {
    return readdirSync(this.tablesFolder).flatMap((name) => TABLE_FILE.exec(name)?.[1] ?? []);
  }

  /** Takes any text, such as a part of a URL. */
  hasTable(id: string): boolean {
    return TABLE_FILE.test(`${id}.sqlite`) && existsSync(this.tableFile(id));
  }

  /** A new path on the same disk. The caller removes the file; a start removes what a crash left. */
  unfinishedFile(): string {
    return join(this.unfinishedFolder, randomId());
  }

  /** One store may write, and `flushFailed` tells it to close. Any number may read meanwhile. */
  openTable(id: string, mode: "read" | "write", flushFailed?: (error: unknown) => void): TableStore {
    return new TableStore(this.tableFile(id), mode, flushFailed, this.background);
  }

  reading<Result>(id: string, read: (store: TableStore) => Result): Result {
    const store = this.openTable(id, "read");
    try {
      return read(store);
    } finally {
      store.close();
    }
  }

  /** Starts empty, or as a snapshot without its keys. The table exists only once `fill` has ended with no refusal. */
  async createTable<Refusal>(
    id: string,
    from: StoredSnapshot | undefined,
    fill: (store: TableStore) => Promise<Refusal | undefined>,
  ): Promise<Refusal | undefined> {
    const file = this.unfinishedFile();
    let store: TableStore | undefined;
    try {
      if (from) await copyFile(from.path, file);
      store = new TableStore(file, "create");
      store.eraseGrants();
      const refusal = await fill(store);
      store.close();
      if (!refusal) await putInPlace(file, this.tableFile(id));
      return refusal;
    } finally {
      store?.close();
      await rm(file, { force: true });
    }
  }

  /** Newest first. */
  snapshots(id: string): StoredSnapshot[] {
    return snapshotsIn(this.snapshotFolder(id));
  }

  async takeSnapshot(id: string, tableTime: number): Promise<void> {
    const copy = this.unfinishedFile();
    try {
      await this.background.copyDatabase(this.tableFile(id), copy);
      await keepSnapshot(copy, this.snapshotFolder(id), tableTime);
    } finally {
      await rm(copy, { force: true });
    }
    if (this.deleted.has(id)) await rm(this.snapshotFolder(id), { recursive: true, force: true });
  }

  /** The snapshots go first, so that whatever a kill leaves of the rest is cleared at the next start. */
  async deleteTable(id: string): Promise<void> {
    this.deleted.add(id);
    const snapshots = this.unfinishedFile();
    if (existsSync(this.snapshotFolder(id))) renameSync(this.snapshotFolder(id), snapshots);
    for (const suffix of ["", "-wal", "-shm"]) rmSync(this.tableFile(id) + suffix, { force: true });
    for (const path of [snapshots, this.crashesFile(id)]) await rm(path, { recursive: true, force: true });
  }

  /** Makes the folder this process's alone, until it calls what is returned or ends in any way. */
  claim(): () => void {
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    let lock: Database | undefined;
    try {
      // The lock is SQLite's, and so the operating system's: a killed server leaves none behind.
      lock = new Database(join(this.path, "lock"), "create", 0);
      lock.exec("PRAGMA file.journal_mode = OFF; BEGIN EXCLUSIVE");
    } catch (error) {
      lock?.close();
      if (codeOf(error) !== "SQLITE_BUSY") throw error;
      throw new Error(`Another Sightline server is using ${this.path}. Stop it, or give another folder with --data.`);
    }
    const unfinished = this.unfinishedFolder;
    rmSync(unfinished, { recursive: true, force: true });
    for (const folder of [unfinished, this.tablesFolder]) mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.clearOrphans();
    return () => lock.close();
  }

  /** Made on first use. */
  hostKey(newKey: () => string): string {
    const kept = existsSync(this.hostKeyFile) ? readFileSync(this.hostKeyFile, "utf8").trim() : "";
    if (kept) return kept;
    const [key, file] = [newKey(), this.unfinishedFile()];
    writeFileSync(file, `${key}\n`, { mode: 0o600, flush: true });
    renameSync(file, this.hostKeyFile);
    return key;
  }

  /** A kill while a table is made or deleted leaves its pictures. Those of a table that has snapshots are still needed. */
  private clearOrphans(): void {
    for (const parent of [join(this.path, "pictures"), join(this.path, "cache", "tiles")]) {
      for (const id of existsSync(parent) ? readdirSync(parent) : []) {
        if (!TABLE_FILE.test(`${id}.sqlite`) || this.hasTable(id) || existsSync(this.snapshotFolder(id))) continue;
        rmSync(join(parent, id), { recursive: true, force: true });
      }
    }
  }
}
