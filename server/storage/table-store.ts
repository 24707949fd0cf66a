import type { Role } from "../../src/sync/http";
import type { LogEntry } from "../../src/table/log";
import type { TableWrite } from "../../src/table/table";
import { Database, type Mode } from "./database";
import { StoredDataError } from "./faults";
import { migrate, versionOf } from "./migrations";

const LOG_PAGE = 100;

/** What a key opens. Without `seat`, it is a link that hands out seats of that role. */
export interface Grant {
  readonly key: string;
  readonly role: Role;
  readonly seat?: string;
  /** The holder reads the seat's private log lines only from this `order` on. */
  readonly readsFrom: number;
}

function parsed<Value>(json: string): Value {
  try {
    return JSON.parse(json);
  } catch {
    throw new StoredDataError("This table's file is damaged. The host can restore a snapshot.");
  }
}

/** One table's file. */
export class TableStore {
  readonly database: Database;

  /** With `read`, nothing is migrated or changed. With `create`, all is in the one file, ready to be moved. */
  constructor(path: string, mode: Mode) {
    this.database = new Database(path, mode);
    try {
      if (versionOf(this.database) === 0 && mode !== "create") {
        throw new StoredDataError("This table's file is empty. The host can restore a snapshot.");
      }
      if (mode === "read") return;
      this.database.exec(`
        PRAGMA file.journal_mode = ${mode === "create" ? "MEMORY" : "WAL"};
        PRAGMA file.synchronous = FULL;
        PRAGMA file.cache_size = -128;
        PRAGMA file.journal_size_limit = 4194304;
      `);
      migrate(this.database);
    } catch (error) {
      this.database.close();
      throw error;
    }
  }

  /** Play and sight, or just one collection of them. The layout is a document. */
  records(collection?: string): TableWrite[] {
    const rows = collection
      ? this.database.rows<[string, string]>(
          "SELECT * FROM records WHERE name GLOB ? ORDER BY rowid",
          `${collection}/*`,
        )
      : this.database.rows<[string, string]>("SELECT * FROM records ORDER BY rowid");
    return rows.map(([name, value]) => {
      const slash = name.indexOf("/");
      return { collection: name.slice(0, slash), id: name.slice(slash + 1), after: parsed(value) } as TableWrite;
    });
  }

  saveRecord({ collection, id, after }: TableWrite): void {
    const name = `${collection}/${id}`;
    // An upsert keeps the row's place, so records come back in the order in which they were made.
    const upsert = "INSERT INTO records VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value";
    if (after === undefined) this.database.run("DELETE FROM records WHERE name = ?", name);
    else this.database.run(upsert, name, JSON.stringify(after));
  }

  updates(document: string): Uint8Array[] {
    const rows = this.database.rows<[Uint8Array]>(
      "SELECT bytes FROM updates WHERE document = ? ORDER BY rowid",
      document,
    );
    return rows.map(([bytes]) => bytes);
  }

  addUpdate(document: string, update: Uint8Array): void {
    this.database.run("INSERT INTO updates VALUES (?, ?)", document, update);
  }

  dropUpdates(document: string): void {
    this.database.run("DELETE FROM updates WHERE document = ?", document);
  }

  addLogEntry(entry: LogEntry): void {
    const forPlayers = entry.versions.some(({ audience }) => audience.seats === "all" || audience.seats.length > 0);
    this.database.run("INSERT INTO log VALUES (?, ?, ?)", entry.order, Number(forPlayers), JSON.stringify(entry));
  }

  /** Newest first, read as far as it is followed. `forPlayers` skips what is plainly for GMs alone. */
  *logBefore(before: number, forPlayers = false): Generator<LogEntry> {
    const sql = `SELECT entry FROM log ${forPlayers ? "INDEXED BY log_for_players WHERE for_players AND" : "WHERE"}
      position < ? ORDER BY position DESC LIMIT ${LOG_PAGE}`;
    for (let from = before; ; ) {
      const page = this.database.rows<[string]>(sql, from).map(([entry]) => parsed<LogEntry>(entry));
      yield* page;
      if (page.length < LOG_PAGE) return;
      from = page[LOG_PAGE - 1].order;
    }
  }

  /** In milliseconds: no stored command or log entry is later. */
  latestTime(): number {
    const command = this.database.value<number | null>("SELECT max(at) FROM commands") ?? 0;
    const entry = this.database.value<number | null>("SELECT max(position) FROM log") ?? 0;
    return Math.max(command, Math.floor(entry / 1000));
  }

  /** Drops the commands of removed seats, and the drawings of deleted scenes that no undo can bring back. */
  tidy(scenes: Iterable<string>): void {
    this.database.run("DELETE FROM commands WHERE 'seats/' || seat NOT IN (SELECT name FROM records)");
    const live = new Set(scenes);
    for (const [document] of this.database.rows<[string]>("SELECT DISTINCT document FROM updates")) {
      const [, scene] = document.split("/");
      if (scene === undefined || live.has(scene)) continue;
      if (!this.database.value("SELECT 1 FROM commands WHERE instr(deed, ?) LIMIT 1", scene))
        this.dropUpdates(document);
    }
  }

  /** Goes up with every write since the file was opened. */
  changeCount(): number {
    return this.database.value<number>("SELECT total_changes()") ?? 0;
  }

  grants(): Grant[] {
    const rows = this.database.rows<[string, Role, string | null, number]>("SELECT * FROM keys");
    return rows.map(([key, role, seat, readsFrom]) => ({ key, role, seat: seat ?? undefined, readsFrom }));
  }

  addGrant({ key, role, seat, readsFrom }: Grant): void {
    this.database.run("INSERT INTO keys VALUES (?, ?, ?, ?)", key, role, seat ?? null, readsFrom);
  }

  dropGrant({ key }: Grant): void {
    this.database.run("DELETE FROM keys WHERE key = ?", key);
  }

  close(): void {
    this.database.close();
  }
}
