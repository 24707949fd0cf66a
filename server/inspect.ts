import { mkdtemp, readFile, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { NO_STAT_BLOCK, readStatBlocks } from "../src/formats/stat-blocks/read";
import { STAT_BLOCK_LIMITS, type Stats } from "../src/formats/stat-blocks/stats";
import type { Refusal } from "../src/refusal";
import type { Imported } from "../src/sync/pictures";
import { TABLE_LIMITS } from "../src/table/limits";
import { readFileAsScene } from "./importing/import-file";
import { refuseFile } from "./importing/named-file";
import { kindAt } from "./pictures/probe";
import { PictureLanes, PictureStore } from "./pictures/store";

interface Monsters {
  readonly ok: true;
  readonly summary: { format: "monsters"; monsters: readonly Stats[]; notes: readonly string[] };
}

/** Nothing, for a file that holds no stat blocks. */
export async function inspectMonsters(path: string): Promise<Monsters | Refusal | undefined> {
  if (await refuseFile(path)) return undefined;
  const told = await kindAt(path, basename(path));
  if (!told.ok || told.kind !== "text" || (await stat(path)).size > STAT_BLOCK_LIMITS.bytes) return undefined;
  const read = readStatBlocks(await readFile(path));
  if (!read.ok) return read === NO_STAT_BLOCK ? undefined : read;
  return { ok: true, summary: { format: "monsters", monsters: read.monsters, notes: read.remarks } };
}

/** Imports the file for real, into a folder that is then thrown away, so the summary is the one that a GM sees. */
export async function inspectFile(path: string): Promise<Imported | Refusal> {
  const unreadable = await refuseFile(path);
  if (unreadable) return unreadable;
  const folder = await mkdtemp(join(tmpdir(), "sightline-inspect-"));
  const lanes = new PictureLanes(folder, console);
  const pictures = new PictureStore(folder, lanes);
  try {
    const file = { tableId: "inspected", path, fileName: basename(path) };
    const first = await readFileAsScene(pictures, file);
    if (!first.ok || !first.otherLevels) return first;
    const otherLevels = [];
    for (const name of first.otherLevels.slice(0, TABLE_LIMITS.scenes)) {
      const level = await readFileAsScene(pictures, { ...file, scene: name });
      if (!level.ok) return level;
      otherLevels.push({ name, ...level.summary });
    }
    const summary = { name: first.plan.name, ...first.summary, otherLevels };
    return { ...first, summary };
  } finally {
    await lanes.close();
    await rm(folder, { recursive: true, force: true });
  }
}
