import { constants, existsSync, readdirSync } from "node:fs";
import { chmod, copyFile, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { LIBRARY_PICTURES, pictureFolder } from "../pictures/store";
import { BACKGROUND } from "./background";
import { DataFolder } from "./data-folder";
import { codeOf, isDamage } from "./faults";
import { makeFolder, putInPlace } from "./files";

/** The copy can be written to, whatever the original allows. */
async function copyWritable(from: string, to: string): Promise<void> {
  await copyFile(from, to, constants.COPYFILE_FICLONE);
  await chmod(to, 0o600);
}

async function copyFolder(from: string, to: DataFolder, folder: string): Promise<void> {
  for (const name of existsSync(from) ? await readdir(from) : []) {
    if (name.startsWith(".")) continue;
    const copy = to.unfinishedFile();
    await copyWritable(join(from, name), copy);
    await putInPlace(copy, join(folder, name));
  }
}

/** With its log, which holds its latest changes if a server was killed. */
async function copyAsFound(from: string, to: string): Promise<void> {
  await copyWritable(from, to);
  if (existsSync(`${from}-wal`)) await copyWritable(`${from}-wal`, `${to}-wal`);
}

/** SQLite must write an index beside a file to read it. Where it can't, no server is running, so a plain copy is safe. */
async function copyTable(file: string, copy: string, to: DataFolder): Promise<void> {
  try {
    await BACKGROUND.copyDatabase(file, copy);
  } catch (error) {
    if (!/^SQLITE_(READONLY|CANTOPEN)|unable to open/i.test(`${codeOf(error)} ${error}`)) throw error;
    const writable = to.unfinishedFile();
    await copyAsFound(file, writable);
    await rm(copy, { force: true });
    await BACKGROUND.copyDatabase(writable, copy);
    for (const suffix of ["", "-wal", "-shm"]) await rm(writable + suffix, { force: true });
  }
}

/** Returns whether the table's file could be read as a database. If not, it is copied as it is, with its snapshots. */
async function backUpTable(from: DataFolder, to: DataFolder, id: string): Promise<boolean> {
  const copy = to.unfinishedFile();
  let sound = true;
  try {
    await copyTable(from.tableFile(id), copy, to);
  } catch (error) {
    if (!from.hasTable(id)) return true;
    if (!isDamage(error)) throw error;
    sound = false;
    await copyAsFound(from.tableFile(id), copy);
    if (existsSync(`${copy}-wal`)) await putInPlace(`${copy}-wal`, `${to.tableFile(id)}-wal`);
    await copyFolder(from.snapshotFolder(id), to, to.snapshotFolder(id));
  }
  // After the table, so that every picture it names is there already.
  await copyFolder(pictureFolder(from.path, id), to, pictureFolder(to.path, id));
  await putInPlace(copy, to.tableFile(id));
  return sound;
}

/** One that is damaged is copied as it is. */
async function backUpLibrary(from: DataFolder, to: DataFolder): Promise<void> {
  if (!existsSync(from.libraryFile)) return;
  const copy = to.unfinishedFile();
  await copyTable(from.libraryFile, copy, to).catch((error) => {
    if (!isDamage(error)) throw error;
    return copyWritable(from.libraryFile, copy);
  });
  await copyFolder(pictureFolder(from.path, LIBRARY_PICTURES), to, pictureFolder(to.path, LIBRARY_PICTURES));
  await putInPlace(copy, to.libraryFile);
}

/** Copies a data folder, which may be in use or read-only, to a new one that `--data` can serve. */
export async function backUp(
  data: string,
  destination: string,
): Promise<{ path: string; tables: number; damaged: string[] }> {
  const [from, to] = [new DataFolder(data), new DataFolder(destination)];
  if (!existsSync(from.tablesFolder))
    throw new Error(`${from.path} holds no Sightline data. Name the folder with --data.`);
  if (existsSync(to.path) && readdirSync(to.path).length > 0)
    throw new Error(`${to.path} isn't empty. Name a new folder.`);

  for (const folder of [to.tablesFolder, to.unfinishedFolder]) {
    await makeFolder(folder).catch((error) => {
      if (!/^(EACCES|EPERM|EROFS)$/.test(codeOf(error))) throw error;
      throw new Error(`This user can't write to ${to.path}. Name another folder for the backup.`);
    });
  }
  if (existsSync(from.hostKeyFile)) {
    const copy = to.unfinishedFile();
    await copyWritable(from.hostKeyFile, copy);
    await putInPlace(copy, to.hostKeyFile);
  }
  const damaged: string[] = [];
  for (const id of from.tableIds()) if (!(await backUpTable(from, to, id))) damaged.push(id);
  await backUpLibrary(from, to);
  await rm(to.unfinishedFolder, { recursive: true });
  return { path: to.path, tables: to.tableIds().length, damaged };
}
