import { pathToFileURL } from "node:url";
import Libsql from "libsql";
import { sizeOf } from "./files";

/** No booleans: libsql aborts the process on one. Text is cut at a NUL, so users' text is stored as JSON. */
type Value = string | number | Uint8Array | null;

/** `create` makes the file if it is missing. */
export type Mode = "read" | "write" | "create";

const URI_MODES: Record<Mode, string> = { read: "ro", write: "rw", create: "rwc" };

const PAGE_BYTES = 4_096;
/** Even a reader is locked out for a moment, as another thread opens or closes the file. */
export const LOCK_WAIT_MS = 5_000;
/** On macOS, a plain flush stops at the drive's cache. */
export const FULL_FLUSHES = "PRAGMA checkpoint_fullfsync = ON; PRAGMA fullfsync = ON";

export function sqliteUri(path: string, mode: Mode): string {
  return `${pathToFileURL(path).href}?mode=${URI_MODES[mode]}`;
}

/** SQLite notices a missing page, but reads the missing part of one as zeros. */
export function isCutShort(path: string): boolean {
  return sizeOf(path) % PAGE_BYTES !== 0;
}

/**
 * One SQLite file, as the schema `file`. It is attached to a connection in memory because libsql's own `close` leaves
 * the file open, and locked, until the garbage collector has taken every statement.
 */
export class Database {
  private readonly connection = new Libsql(":memory:");
  private readonly statements = new Map<string, Libsql.Statement>();
  private open = true;

  constructor(path: string, mode: Mode, lockWaitMs = LOCK_WAIT_MS) {
    this.exec(`PRAGMA busy_timeout = ${lockWaitMs}`);
    this.run("ATTACH ? AS file", sqliteUri(path, mode));
    this.exec(FULL_FLUSHES);
  }

  /** Any number of statements, without values. */
  exec(sql: string): void {
    this.connection.exec(sql);
  }

  run(sql: string, ...values: Value[]): void {
    this.prepared(sql).run(values);
  }

  rows<Row extends Value[]>(sql: string, ...values: Value[]): Row[] {
    return this.prepared(sql).raw().all(values) as Row[];
  }

  /** The first column of the first row. */
  value<Result extends Value>(sql: string, ...values: Value[]): Result | undefined {
    return this.rows<[Result]>(sql, ...values)[0]?.[0];
  }

  transaction(work: () => void): void {
    this.exec("BEGIN IMMEDIATE");
    try {
      work();
      this.exec("COMMIT");
    } finally {
      this.rollBack();
    }
  }

  close(): void {
    if (!this.open) return;
    this.open = false;
    this.rollBack();
    this.exec("DETACH file");
    this.statements.clear();
    this.connection.close();
  }

  /** After some errors, such as a full disk, SQLite has rolled back already. */
  private rollBack(): void {
    if (this.connection.inTransaction) this.exec("ROLLBACK");
  }

  private prepared(sql: string): Libsql.Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.connection.prepare(sql);
      this.statements.set(sql, statement);
    }
    return statement;
  }
}
