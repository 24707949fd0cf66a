import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Refusal } from "../src/refusal";
import type { Imported } from "../src/sync/pictures";
import { readFileAsScene } from "./importing/import-file";
import { refuseFile } from "./importing/named-file";
import { PictureStore } from "./pictures/store";

/** Imports the file for real, into a folder that is then thrown away, so the summary is the one that a GM sees. */
export async function inspectFile(path: string): Promise<Imported | Refusal> {
  const unreadable = await refuseFile(path);
  if (unreadable) return unreadable;
  const folder = await mkdtemp(join(tmpdir(), "sightline-inspect-"));
  const pictures = new PictureStore(folder, console);
  try {
    return await readFileAsScene(pictures, { tableId: "inspected", path, fileName: basename(path) });
  } finally {
    await pictures.close();
    await rm(folder, { recursive: true, force: true });
  }
}
