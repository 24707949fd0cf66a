import { MB } from "../../src/numbers";
import type { Role } from "../../src/sync/http";
import { type LogEntry, orderAt, timeOf } from "../../src/table/log";
import type { TableWrite } from "../../src/table/table";
import type { Step } from "../../src/table/undo-journal/step";
import { BACKGROUND } from "./background";
import { CommandHistory } from "./command-history";
import { Database, isCutShort, type Mode } from "./database";
import { codeOf, DAMAGED, StoredDataError } from "./faults";
import { flushFile, sizeOf } from "./files";
import { FlushGate } from "./flush-gate";
import { migrate, versionOf } from "./migrations";
import { StoredUndoJournal } from "./undo-journal";

const LOG_PAGE = 100;
/** All of a large import would be too long for one string. */
const RECORDS_AT_ONCE = 1_000;
const WAL_BYTES = 4 * MB;
const LEAST_RECORD_BYTES = 40;

/** An upsert keeps the row's place, so records come back in the order in which they were made. */
const UPSERT = `INSERT INTO records SELECT key, value FROM json_each(?) WHERE true
  ON CONFLICT (name) DO UPDATE SET value = excluded.value`;
const REMOVE = "DELETE FROM records WHERE name IN (SELECT value FROM json_each(?))";

/** Stands for every GM among an entry's readers. No seat has such an id. */
const GMS = "*";
const ADD_READERS = "INSERT OR IGNORE INTO log_readers SELECT value, ? FROM json_each(?)";
const STRIKE = "UPDATE log SET entry = json_patch(entry, ?) WHERE position >= ? AND position < ? RETURNING entry";
const PAGE = `position < ?1 ORDER BY position DESC LIMIT ${LOG_PAGE}`;
const READERS_PAGE = `SELECT entry FROM log WHERE position IN (
  SELECT * FROM (SELECT position FROM log INDEXED BY log_for_players WHERE for_players AND ${PAGE})
  UNION ALL SELECT * FROM (SELECT position FROM log_readers WHERE reader = ?2 AND position >= ?3 AND ${PAGE})
  UNION ALL SELECT * FROM (SELECT position FROM log_readers WHERE reader = ?4 AND ${PAGE})
) ORDER BY position DESC LIMIT ${LOG_PAGE}`;

/** Few enough to be read in some milliseconds. */
const STRETCH_START = "SELECT position FROM log WHERE position < ? ORDER BY position DESC LIMIT 1 OFFSET 999";
const STRETCH = `SELECT entry FROM log WHERE position < ? AND position >= ?
  AND entry LIKE ? AND (entry GLOB ? OR entry GLOB ?) ORDER BY position DESC`;

/**
 * LIKE is quick, but knows the case of no letter beyond ASCII. For a word with others, GLOB is told both cases, in a
 * pattern for each case of the first letter, which it can then skip to.
 */
function patternsFor(word: string): [like: string, lower: string, upper: string] {
  const letters = [...JSON.stringify(word).slice(1, -1)];
  const upper = (letter: string): string => [...letter.toUpperCase()][0];
  if (letters.every((letter) => letter <= "~" || letter === upper(letter))) return [`%${letters.join("")}%`, "*", "*"];
  const [first, ...rest] = letters.slice(letters.findIndex((letter) => letter !== upper(letter)));
  const tail = rest.map((letter) => (letter === upper(letter) ? "?" : `[${letter}${upper(letter)}]`)).join("");
  return ["%", `*${first}${tail}*`, `*${upper(first)}${tail}*`];
}

/** Whose private log entries to look at. */
export interface LogReach {
  readonly seat: string;
  readonly gm: boolean;
  readonly readsFrom: number;
}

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
    throw new StoredDataError(DAMAGED);
  }
}

/** One table's file. */
export class TableStore {
  private readonly database: Database;
  readonly journal: StoredUndoJournal;
  readonly gate: FlushGate;
  /** While this is pending, a write would hold up the whole server until it ends, so writers wait for it. */
  checkpoint?: Promise<void>;
  private measured?: number;

  /** With `read`, nothing is migrated or changed. With `create`, all is in the one file, ready to be moved. */
  constructor(
    private readonly path: string,
    private readonly mode: Mode,
    flushFailed: (error: unknown) => void = () => {},
    private readonly background = BACKGROUND,
  ) {
    this.gate = new FlushGate(() => this.flush(), flushFailed);
    // Only a checkpoint that was interrupted leaves part of a page, and then the log holds the whole of it.
    if (isCutShort(path) && sizeOf(`${path}-wal`) === 0) throw new StoredDataError(DAMAGED);
    this.database = new Database(path, mode);
    this.journal = new StoredUndoJournal(this.database);
    try {
      if (versionOf(this.database) === 0 && mode !== "create") {
        throw new StoredDataError("This table's file is empty. The host can restore a snapshot.");
      }
      if (isCutShort(path) && this.database.value("PRAGMA file.quick_check") !== "ok") {
        throw new StoredDataError(DAMAGED);
      }
      if (mode === "read") return;
      this.database.exec(`
        PRAGMA file.journal_mode = ${mode === "create" ? "MEMORY" : "WAL"};
        PRAGMA file.synchronous = ${mode === "create" ? "OFF" : "NORMAL"};
        PRAGMA file.cache_size = -128;
        PRAGMA file.journal_size_limit = ${WAL_BYTES};
        PRAGMA wal_autocheckpoint = 0;
        PRAGMA busy_timeout = 30000;
      `);
      if (isCutShort(path)) this.database.exec("PRAGMA file.wal_checkpoint(TRUNCATE)");
      migrate(this.database);
    } catch (error) {
      this.database.close();
      throw error;
    }
  }

  /** One transaction, which has outlived a kill once this returns, and a power cut once `gate` lets anything pass. */
  commit(work: () => void): void {
    this.database.transaction(work);
    if (this.mode === "write") this.gate.shut();
  }

  /** Reads the index of past commands into memory, so a table's writer asks once. */
  commandHistory(): CommandHistory {
    return new CommandHistory(this.database);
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

  /** One write for each record. They go to SQLite together, since a call costs more than a row. */
  saveRecords(writes: readonly TableWrite[]): void {
    const nameOf = ({ collection, id }: TableWrite): string => `${collection}/${id}`;
    const removed = writes.filter(({ after }) => after === undefined);
    const kept = writes.filter(({ after }) => after !== undefined);
    if (removed.length > 0) this.database.run(REMOVE, JSON.stringify(removed.map(nameOf)));
    for (let first = 0; first < kept.length; first += RECORDS_AT_ONCE) {
      // As text: an object with so many new keys takes longer to make than to write.
      const entries = kept
        .slice(first, first + RECORDS_AT_ONCE)
        .map((write) => `${JSON.stringify(nameOf(write))}:${JSON.stringify(write.after)}`);
      this.database.run(UPSERT, `{${entries.join()}}`);
    }
  }

  updates(document: string): Uint8Array[] {
    const rows = this.database.rows<[Uint8Array]>(
      "SELECT bytes FROM updates WHERE document = ? ORDER BY rowid",
      document,
    );
    return rows.map(([bytes]) => bytes);
  }

  /** Of the layout, and of every scene's drawings and every page. */
  get documentBytes(): number {
    this.measured ??= this.database.value<number>("SELECT total(octet_length(bytes)) FROM updates") ?? 0;
    return this.measured;
  }

  addUpdate(document: string, update: Uint8Array): void {
    if (this.measured !== undefined) this.measured += update.length;
    this.database.run("INSERT INTO updates VALUES (?, ?)", document, update);
  }

  dropUpdates(document: string): void {
    this.measured = undefined;
    this.database.run("DELETE FROM updates WHERE document = ?", document);
  }

  addLogEntry(entry: LogEntry): void {
    const audiences = entry.versions.map(({ audience }) => audience);
    const forAll = audiences.some(({ seats }) => seats === "all");
    this.database.run("INSERT INTO log VALUES (?, ?, ?)", entry.order, Number(forAll), JSON.stringify(entry));
    if (forAll) return;
    const readers = audiences.flatMap(({ gm, seats }) => (gm ? [GMS, ...seats] : seats));
    this.database.run(ADD_READERS, entry.order, JSON.stringify(readers));
  }

  /** For a table that is being made. Gives false, and leaves the store fit only to be closed, if an entry comes twice. */
  async fillLog(entries: AsyncIterable<LogEntry>): Promise<boolean> {
    this.database.exec("BEGIN");
    try {
      for await (const entry of entries) this.addLogEntry(entry);
    } catch (error) {
      if (codeOf(error).startsWith("SQLITE_CONSTRAINT")) return false;
      throw error;
    }
    this.database.exec("COMMIT");
    return true;
  }

  /** Strikes through the entries of what the step takes back, or takes the stroke off again, and returns them. */
  addStep(step: Step, inEncounter: boolean): LogEntry[] {
    this.journal.add(step, inEncounter);
    const strike = (time: number, struck: true | null): LogEntry[] =>
      this.database
        .rows<[string]>(STRIKE, JSON.stringify({ struck }), orderAt(time), orderAt(time + 1))
        .map(([entry]) => parsed(entry));
    const { struck = [], restored = [] } = step.reversal ?? {};
    return [...struck.flatMap((time) => strike(time, true)), ...restored.flatMap((time) => strike(time, null))];
  }

  /** Newest first, read as far as it is followed. With a `reader`, others' private entries are skipped unread. */
  *logBefore(before: number, reader?: LogReach): Generator<LogEntry> {
    for (let from = before; ; ) {
      const rows = reader
        ? this.database.rows<[string]>(READERS_PAGE, from, reader.seat, reader.readsFrom, reader.gm ? GMS : null)
        : this.database.rows<[string]>(`SELECT entry FROM log WHERE ${PAGE}`, from);
      const page = rows.map(([entry]) => parsed<LogEntry>(entry));
      yield* page;
      if (page.length < LOG_PAGE) return;
      from = page[LOG_PAGE - 1].order;
    }
  }

  /**
   * The entries that may hold this word, whoever they are for, in one stretch of the log before `before`. They come
   * newest first, and are parsed as far as they are followed. `next` is where the stretch before it ends.
   */
  logStretch(before: number, word: string): { entries: Iterable<LogEntry>; next?: number } {
    const next = this.database.value<number>(STRETCH_START, before);
    const rows = this.database.rows<[string]>(STRETCH, before, next ?? 0, ...patternsFor(word));
    function* entries(): Generator<LogEntry> {
      for (const [entry] of rows) yield parsed(entry);
    }
    return { entries: entries(), next };
  }

  /** In milliseconds: no stored command or log entry is later. */
  latestTime(): number {
    const command = this.database.value<number | null>("SELECT max(at) FROM commands") ?? 0;
    const entry = this.database.value<number | null>("SELECT max(position) FROM log") ?? 0;
    return Math.max(command, timeOf(entry));
  }

  /** Drops the commands of removed seats, and the documents of deleted scenes and pages that no undo can bring back. */
  tidy(scenesAndPages: Iterable<string>): void {
    this.database.run("DELETE FROM commands WHERE 'seats/' || seat NOT IN (SELECT name FROM records)");
    const live = new Set(scenesAndPages);
    for (const [document] of this.database.rows<[string]>("SELECT DISTINCT document FROM updates")) {
      const [, id] = document.split("/");
      if (id === undefined || live.has(id)) continue;
      if (!this.database.value("SELECT 1 FROM journal WHERE instr(step, ?) LIMIT 1", id)) this.dropUpdates(document);
    }
  }

  /** Whether its records and documents take more than this. It reads no more rows than can tell. */
  holdsMoreThan(bytes: number): boolean {
    const sql = `SELECT total(size) FROM (SELECT octet_length(bytes) AS size FROM updates
      UNION ALL SELECT octet_length(name) + octet_length(value) FROM records LIMIT ?)`;
    return (this.database.value<number>(sql, Math.ceil(bytes / LEAST_RECORD_BYTES)) ?? 0) > bytes;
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

  /** Overwrites them too, or they would linger in the file's free pages. */
  eraseGrants(): void {
    this.database.exec("PRAGMA file.secure_delete = ON; DELETE FROM keys");
  }

  /** Does off the main thread what `close` would wait for the disk to do. */
  prepareToClose(): Promise<void> {
    return this.inCheckpoint(() => this.background.emptyLog(this.path));
  }

  close(): void {
    this.gate.end();
    this.database.close();
  }

  private async flush(): Promise<void> {
    const log = `${this.path}-wal`;
    await flushFile(log);
    if (sizeOf(log) > WAL_BYTES) void this.inCheckpoint(() => this.background.restartLog(this.path, WAL_BYTES));
  }

  /** One that fails, as on a full disk, loses nothing: the log is kept, and the next flush tries again. */
  private inCheckpoint(work: () => Promise<void>): Promise<void> {
    const ended = (): void => {
      this.checkpoint = undefined;
    };
    this.checkpoint ??= work().then(ended, ended);
    return this.checkpoint;
  }
}
