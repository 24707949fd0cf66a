import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { newKey, randomId } from "../random";
import { Database } from "./database";
import { codeOf } from "./faults";
import { sizeOf } from "./files";

const TABLE_FILE = /^([0-9a-f]{16})\.sqlite$/;

/** Where everything is kept. `docs/storage.md` draws it. */
export class DataFolder {
  readonly path: string;

  constructor(path: string) {
    this.path = resolve(path);
  }

  get hostKeyFile(): string {
    return join(this.path, "host-key");
  }

  get tablesFolder(): string {
    return join(this.path, "tables");
  }

  get unfinishedFolder(): string {
    return join(this.path, "unfinished");
  }

  get crashesFile(): string {
    return join(this.path, "crashes");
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
    return [ctimeMs, size, sizeOf(`${this.tableFile(id)}-wal`)].join();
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

  /** The snapshots go first, so that whatever a kill leaves of the rest is cleared at the next start. */
  async deleteTable(id: string): Promise<void> {
    const snapshots = this.unfinishedFile();
    if (existsSync(this.snapshotFolder(id))) renameSync(this.snapshotFolder(id), snapshots);
    for (const suffix of ["", "-wal", "-shm"]) rmSync(this.tableFile(id) + suffix, { force: true });
    await rm(snapshots, { recursive: true, force: true });
  }

  /** Makes the folder this process's alone, until it calls what is returned or ends in any way. */
  claim(): () => void {
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    let lock: Database | undefined;
    try {
      // The lock is SQLite's, and so the operating system's: a killed server leaves none behind.
      lock = new Database(join(this.path, "lock"), "create");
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
  hostKey(): string {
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
