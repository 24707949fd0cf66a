import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { type Refusal, refuse } from "../src/map/refusal";
import type { ImportSummary } from "../src/sync/pictures";
import { readFileAsScene } from "./importing/import-file";
import { PictureStore } from "./pictures/store";

/** Imports the file for real, into a folder that is then thrown away, so the summary is the one that a GM sees. */
export async function inspectFile(path: string): Promise<{ ok: true; summary: ImportSummary } | Refusal> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) return refuse("not-found", found ? "This is a folder, not a file." : "There is no such file.");
  const folder = await mkdtemp(join(tmpdir(), "sightline-inspect-"));
  const pictures = new PictureStore(folder, console);
  try {
    return await readFileAsScene(pictures, { tableId: "inspected", path, fileName: basename(path) });
  } finally {
    await pictures.close();
    await rm(folder, { recursive: true, force: true });
  }
}
