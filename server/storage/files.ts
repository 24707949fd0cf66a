import { closeSync, fdatasync, openSync, statSync } from "node:fs";
import { mkdir, open, rename } from "node:fs/promises";
import { dirname } from "node:path";
import { promisify } from "node:util";

/** Zero for a file that isn't there. */
export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** Waits off the main thread until all that has been written to a file is on disk. */
export async function flushFile(path: string): Promise<void> {
  // Opened here and now, so that the disk is at work while the caller goes on with its own.
  const file = openSync(path, "r+");
  await promisify(fdatasync)(file).finally(() => closeSync(file));
}

/** Likewise for the names in a folder. */
export async function flushFolder(path: string): Promise<void> {
  // Windows can't open a folder, and needs no such step.
  if (process.platform === "win32") return;
  const folder = await open(path, "r");
  await folder.sync().finally(() => folder.close());
}

/** Makes a folder, and any above it, so that they outlive a power cut. */
export async function makeFolder(path: string): Promise<void> {
  const outermost = await mkdir(path, { recursive: true, mode: 0o700 });
  if (!outermost) return;
  for (let made = path; made.length >= outermost.length; made = dirname(made)) await flushFolder(dirname(made));
}

/** Gives a finished file its real name, so that after a power cut it is there whole or not at all. */
export async function putInPlace(finished: string, path: string): Promise<void> {
  await flushFile(finished);
  await makeFolder(dirname(path));
  await rename(finished, path);
  await flushFolder(dirname(path));
}
