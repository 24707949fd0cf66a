import ThreadedLibsql from "libsql/promise";
import { FULL_FLUSHES, isCutShort, LOCK_WAIT_MS, type Mode, sqliteUri } from "./database";
import { DAMAGED, StoredDataError } from "./faults";

async function run(path: string, mode: Mode, sql: string): Promise<void> {
  const connection = new ThreadedLibsql(sqliteUri(path, mode), {});
  try {
    await connection.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; ${FULL_FLUSHES}; ${sql}`);
  } finally {
    connection.close();
  }
}

/** Slow work on a file, which libsql does on a thread of its own. It aborts the process if the asker has ended, so only the main thread may ask. */
export const BACKGROUND = {
  /** A compact copy of a database as it stands at one moment, made while it is in use. */
  async copyDatabase(from: string, to: string): Promise<void> {
    if (isCutShort(from)) throw new StoredDataError(DAMAGED);
    await run(from, "read", `VACUUM INTO '${to.replaceAll("'", "''")}'`);
  },

  /** Moves the write-ahead log into the file, and leaves closing it nothing to flush. */
  emptyLog(path: string): Promise<void> {
    return run(path, "write", "PRAGMA synchronous = NORMAL; PRAGMA wal_checkpoint(TRUNCATE)");
  },

  /** Moves the write-ahead log into the file, and makes the next write too, since that one flushes the log's header. */
  restartLog(path: string, logBytes: number): Promise<void> {
    const settings = `PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = ${logBytes}`;
    return run(path, "write", `${settings}; PRAGMA wal_checkpoint(PASSIVE); PRAGMA application_id = 0`);
  },
};
