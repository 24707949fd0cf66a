import { existsSync } from "node:fs";
import { access, constants, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { LEVEL_DB } from "../../src/formats/file-kind";
import { isRefusal, type Refusal, refuse } from "../../src/refusal";
import { refuseMapSize } from "../../src/sync/pictures";

const CAUSES: Readonly<Record<string, string>> = { ENOENT: "There is no such file.", EACCES: "Permission denied." };

/** The result, or for a refusal an error that names the file. */
export function accepted<Result>(path: string, result: Result | Refusal): Result {
  if (isRefusal(result)) throw new Error(`${path}: ${result.message}`);
  return result;
}

/** Why a path from the command line can't be read as a map file, if it can't. */
export async function refuseFile(path: string): Promise<Refusal | undefined> {
  try {
    await access(path, constants.R_OK);
    const file = await stat(path);
    if (file.isFile()) return refuseMapSize(file.size);
    if (existsSync(join(path, "CURRENT"))) return LEVEL_DB;
    const cause = file.isDirectory()
      ? "This is a folder, not a file."
      : "This is a pipe or a device. Save it as a file.";
    return refuse("not-found", cause);
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    return refuse("not-found", CAUSES[code] ?? "This file can't be opened. Check its path.");
  }
}

export async function bytesOf(path: string): Promise<Uint8Array> {
  accepted(path, await refuseFile(path));
  return readFile(path);
}
