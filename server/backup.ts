import { constants, existsSync, readdirSync } from "node:fs";
import { copyFile, cp, mkdir, rm } from "node:fs/promises";
import { pictureFolder } from "./pictures/store";
import { DataFolder } from "./storage/data-folder";
import { codeOf } from "./storage/faults";
import { copyDatabase, putInPlace } from "./storage/files";

/** Returns whether the table's file could be read as a database. If not, it is copied as it is, with its snapshots. */
async function backUpTable(from: DataFolder, to: DataFolder, id: string): Promise<boolean> {
  const copy = `${to.tableFile(id)}.unfinished`;
  let sound = true;
  try {
    await copyDatabase(from.tableFile(id), copy);
  } catch (error) {
    await rm(copy, { force: true });
    if (!from.hasTable(id)) return true;
    if (!/^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error))) throw error;
    sound = false;
    await copyFile(from.tableFile(id), copy);
  }
  // After the table, so that every picture it names is there already.
  const folders = [[pictureFolder(from.path, id), pictureFolder(to.path, id)]];
  if (!sound) folders.push([from.snapshotFolder(id), to.snapshotFolder(id)]);
  for (const [source, target] of folders) {
    if (existsSync(source)) await cp(source, target, { recursive: true, mode: constants.COPYFILE_FICLONE });
  }
  putInPlace(copy, to.tableFile(id));
  return sound;
}

/** Copies a data folder, which may be in use, to a new one that `--data` can serve. */
export async function backUp(
  data: string,
  destination: string,
): Promise<{ path: string; tables: number; damaged: string[] }> {
  const [from, to] = [new DataFolder(data), new DataFolder(destination)];
  if (!existsSync(from.tablesFolder))
    throw new Error(`${from.path} holds no Sightline data. Name the folder with --data.`);
  if (existsSync(to.path) && readdirSync(to.path).length > 0)
    throw new Error(`${to.path} isn't empty. Name a new folder.`);

  await mkdir(to.tablesFolder, { recursive: true, mode: 0o700 });
  if (existsSync(from.hostKeyFile)) await copyFile(from.hostKeyFile, to.hostKeyFile);
  const damaged: string[] = [];
  for (const id of from.tableIds()) if (!(await backUpTable(from, to, id))) damaged.push(id);
  return { path: to.path, tables: to.tableIds().length, damaged };
}
