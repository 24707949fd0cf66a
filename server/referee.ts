import { basename, dirname, resolve } from "node:path";
import type { MapFile } from "../src/formats/map-file";
import { readMap } from "../src/formats/read-map";
import { readInquiry } from "../src/formats/scenario/answer";
import type { Refusal } from "../src/refusal";
import type { Imported } from "../src/sync/pictures";
import { accepted, bytesOf } from "./importing/named-file";

/** One line of JSON for each scenario. A bad file throws an error whose one line names it and the cause. */
export async function* refereeFiles(paths: readonly string[]): AsyncGenerator<string> {
  for (const path of paths) {
    const inquiry = accepted(path, readInquiry(await bytesOf(path)));
    const mapPath = inquiry.map && resolve(dirname(path), inquiry.map);
    const map = mapPath ? accepted(mapPath, await mapIn(mapPath)) : undefined;
    yield JSON.stringify({ answers: accepted(path, inquiry.answer(map)) });
  }
}

async function mapIn(path: string): Promise<MapFile | Imported | Refusal> {
  const map = readMap(await bytesOf(path), basename(path));
  // It may be a plain picture. Only then are the decoders loaded.
  return map.ok ? map : (await import("./inspect")).inspectFile(path);
}
