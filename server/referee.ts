import { readFile, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { readMap } from "../src/formats/read-map";
import { readInquiry } from "../src/formats/scenario/answer";
import { isRefusal, type Refusal } from "../src/map/refusal";
import { UPLOAD_LIMITS } from "../src/sync/pictures";

const CAUSES: Readonly<Record<string, string>> = { ENOENT: "There is no such file.", EACCES: "Permission denied." };

/** One line of JSON for each scenario. A bad file throws an error whose one line names it and the cause. */
export async function* refereeFiles(paths: readonly string[]): AsyncGenerator<string> {
  for (const path of paths) {
    const inquiry = accepted(path, readInquiry(await bytesOf(path)));
    const mapPath = inquiry.map && resolve(dirname(path), inquiry.map);
    const map = mapPath ? accepted(mapPath, readMap(await bytesOf(mapPath), basename(mapPath))) : undefined;
    yield JSON.stringify({ answers: accepted(path, inquiry.answer(map)) });
  }
}

function accepted<Result>(path: string, result: Result | Refusal): Result {
  if (isRefusal(result)) throw new Error(`${path}: ${result.message}`);
  return result;
}

async function bytesOf(path: string): Promise<Uint8Array> {
  try {
    const file = await stat(path);
    if (!file.isFile()) throw new Error("This isn't a file.");
    const most = UPLOAD_LIMITS.mapFileBytes;
    if (file.size > most) throw new Error(`A map file is at most ${most / 2 ** 20} MB.`);
    return await readFile(path);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new Error(`${path}: ${CAUSES[code] ?? message}`);
  }
}
