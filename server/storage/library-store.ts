import type { LibraryEntry } from "../../src/sync/library";
import type { Bundle } from "../../src/table/bundles/bundle";
import { Database } from "./database";
import { FORMAT_VERSION, type Migration, migrate } from "./migrations";

const MIGRATIONS: readonly Migration[] = [
  (database) =>
    database.exec(`
      CREATE TABLE file.entries (
        id TEXT PRIMARY KEY, entry TEXT NOT NULL, digest TEXT NOT NULL, pictures TEXT NOT NULL,
        version INTEGER NOT NULL, bundle TEXT NOT NULL
      );
      CREATE INDEX file.entries_by_digest ON entries (digest);
      CREATE TABLE file.readers (table_id TEXT, reader TEXT, PRIMARY KEY (table_id, reader)) WITHOUT ROWID;
    `),
];

export interface NewEntry {
  readonly entry: LibraryEntry;
  readonly bundle: Bundle;
  /** The same for bundles that differ only in their ids. */
  readonly digest: string;
  /** The ids of the library's pictures that it needs. */
  readonly pictures: readonly string[];
}

/** The file of the host's library. A change is on disk once its call returns. */
export class LibraryStore {
  private readonly database: Database;

  constructor(path: string) {
    this.database = new Database(path, "create");
    try {
      this.database.exec("PRAGMA file.journal_mode = WAL; PRAGMA file.synchronous = FULL");
      migrate(this.database, MIGRATIONS);
    } catch (error) {
      this.database.close();
      throw error;
    }
  }

  entries(): LibraryEntry[] {
    return this.database.rows<[string]>("SELECT entry FROM entries").map(([entry]) => JSON.parse(entry));
  }

  count(): number {
    return this.database.value<number>("SELECT count(*) FROM entries") ?? 0;
  }

  entry(id: string): LibraryEntry | undefined {
    return this.parsed("SELECT entry FROM entries WHERE id = ?", id);
  }

  withDigest(digest: string): LibraryEntry | undefined {
    return this.parsed("SELECT entry FROM entries WHERE digest = ?", digest);
  }

  /** As it was saved, by that format version. */
  bundle(id: string): { bundle: Bundle; version: number } | undefined {
    const [row] = this.database.rows<[string, number]>("SELECT bundle, version FROM entries WHERE id = ?", id);
    return row && { bundle: JSON.parse(row[0]), version: row[1] };
  }

  bytesOf(id: string): number {
    return this.database.value<number>("SELECT octet_length(bundle) FROM entries WHERE id = ?", id) ?? 0;
  }

  pictures(): Set<string> {
    return new Set(this.database.rows<[string]>("SELECT value FROM entries, json_each(pictures)").flat());
  }

  /** All of it, or none. */
  save(added: readonly NewEntry[], changed: readonly LibraryEntry[]): void {
    const { database } = this;
    database.transaction(() => {
      for (const { entry, bundle, digest, pictures } of added) {
        const values = [entry.id, JSON.stringify(entry), digest, JSON.stringify(pictures), FORMAT_VERSION];
        database.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", ...values, JSON.stringify(bundle));
      }
      for (const entry of changed)
        database.run("UPDATE entries SET entry = ? WHERE id = ?", JSON.stringify(entry), entry.id);
    });
  }

  remove(id: string): void {
    this.database.run("DELETE FROM entries WHERE id = ?", id);
  }

  readers(tableId: string): string[] {
    return this.database.rows<[string]>("SELECT reader FROM readers WHERE table_id = ?", tableId).flat();
  }

  addReader(tableId: string, reader: string): void {
    this.database.run("INSERT OR IGNORE INTO readers VALUES (?, ?)", tableId, reader);
  }

  dropReaders(tableId: string): void {
    this.database.run("DELETE FROM readers WHERE table_id = ?", tableId);
  }

  close(): void {
    this.database.close();
  }

  private parsed(sql: string, value: string): LibraryEntry | undefined {
    const entry = this.database.value<string>(sql, value);
    return entry === undefined ? undefined : JSON.parse(entry);
  }
}
