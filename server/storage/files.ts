import { closeSync, fdatasync, fsyncSync, openSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";
import Libsql from "libsql/promise";
import { sqliteUri } from "./database";

const syncData = promisify(fdatasync);

function sync(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Waits off the main thread until all that has been written to a file is on disk. */
export async function flushFile(path: string): Promise<void> {
  const descriptor = openSync(path, "r+");
  await syncData(descriptor).finally(() => closeSync(descriptor));
}

/** Gives a finished file its real name, so that after a power cut it is there whole or not at all. */
export function putInPlace(finished: string, path: string): void {
  sync(finished, "r+");
  renameSync(finished, path);
  // Windows can't open a folder, and needs no such step.
  if (process.platform !== "win32") sync(dirname(path), "r");
}

/** A compact copy of a database as it stands at one moment, made off the main thread while it is in use. */
export async function copyDatabase(from: string, to: string): Promise<void> {
  const connection = new Libsql(sqliteUri(from, "read"), { timeout: 5_000 });
  try {
    await connection.exec(`VACUUM INTO '${to.replaceAll("'", "''")}'`);
  } finally {
    connection.close();
  }
}
