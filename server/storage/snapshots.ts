import { existsSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Snapshot } from "../../src/sync/http";
import type { DataFolder } from "./data-folder";
import { copyDatabase } from "./database";
import { putInPlace, sizeOf } from "./files";

const DAY_MS = 86_400_000;
const LATEST_KEPT = 8;
const DAYS_KEPT = 10;
const SNAPSHOT_FILE = /^([1-9]\d*)(?:-(\d+))?\.sqlite$/;

export interface StoredSnapshot extends Snapshot {
  /** The table's own clock when it was taken. It orders snapshots, since it never goes back as the machine's may. */
  readonly upTo: number;
  readonly path: string;
}

/** Newest first. */
export function listSnapshots(folder: DataFolder, tableId: string): StoredSnapshot[] {
  const inside = folder.snapshotFolder(tableId);
  return (existsSync(inside) ? readdirSync(inside) : [])
    .flatMap((name) => {
      const [, takenAt, upTo = takenAt] = SNAPSHOT_FILE.exec(name) ?? [];
      const path = join(inside, name);
      return takenAt ? { takenAt: Number(takenAt), upTo: Number(upTo), path, bytes: sizeOf(path) } : [];
    })
    .sort((a, b) => b.upTo - a.upTo);
}

/** All but the latest few, and the last of each of the latest days of play before those. */
export function surplus<Kept extends Snapshot>(snapshots: readonly Kept[]): Kept[] {
  const older = snapshots.slice(LATEST_KEPT);
  const day = ({ takenAt }: Snapshot): number => Math.floor(takenAt / DAY_MS);
  const daily = older.filter((snapshot, i) => i === 0 || day(snapshot) !== day(older[i - 1])).slice(0, DAYS_KEPT);
  return older.filter((snapshot) => !daily.includes(snapshot));
}

export async function takeSnapshot(folder: DataFolder, tableId: string, tableTime: number): Promise<void> {
  const copy = folder.unfinishedFile();
  try {
    await copyDatabase(folder.tableFile(tableId), copy);
    if (!folder.hasTable(tableId)) return;
    const kept = listSnapshots(folder, tableId);
    let takenAt = Date.now();
    while (kept.some((other) => other.takenAt === takenAt)) takenAt++;
    const upTo = Math.max(tableTime, (kept[0]?.upTo ?? 0) + 1);
    await putInPlace(copy, join(folder.snapshotFolder(tableId), `${takenAt}-${upTo}.sqlite`));
  } finally {
    await rm(copy, { force: true });
  }
  if (!folder.hasTable(tableId)) await rm(folder.snapshotFolder(tableId), { recursive: true, force: true });
  for (const { path } of surplus(listSnapshots(folder, tableId))) await rm(path, { force: true });
}
