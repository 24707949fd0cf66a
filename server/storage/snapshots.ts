import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Snapshot } from "../../src/sync/http";
import type { DataFolder } from "./data-folder";
import { copyDatabase, flushFile, putInPlace } from "./files";

const DAY_MS = 86_400_000;
const LATEST_KEPT = 8;
const DAYS_KEPT = 10;

export function snapshotFile(folder: DataFolder, tableId: string, takenAt: number): string {
  return join(folder.snapshotFolder(tableId), `${takenAt}.sqlite`);
}

/** Newest first. */
export function listSnapshots(folder: DataFolder, tableId: string): Snapshot[] {
  if (!existsSync(folder.snapshotFolder(tableId))) return [];
  return readdirSync(folder.snapshotFolder(tableId))
    .filter((name) => /^[1-9]\d*\.sqlite$/.test(name))
    .map((name) => Number.parseInt(name, 10))
    .sort((a, b) => b - a)
    .map((takenAt) => ({ takenAt, bytes: statSync(snapshotFile(folder, tableId, takenAt)).size }));
}

/** All but the latest few, and the last of each of the latest days of play before those. */
export function surplus(snapshots: readonly Snapshot[]): Snapshot[] {
  const older = snapshots.slice(LATEST_KEPT);
  const day = ({ takenAt }: Snapshot): number => Math.floor(takenAt / DAY_MS);
  const daily = older.filter((snapshot, i) => i === 0 || day(snapshot) !== day(older[i - 1])).slice(0, DAYS_KEPT);
  return older.filter((snapshot) => !daily.includes(snapshot));
}

export async function takeSnapshot(folder: DataFolder, tableId: string): Promise<void> {
  const copy = folder.unfinishedFile();
  try {
    await copyDatabase(folder.tableFile(tableId), copy);
    // Leaves `putInPlace`, which holds up every table, next to nothing to wait for.
    await flushFile(copy);
    if (!folder.hasTable(tableId)) return;
    mkdirSync(folder.snapshotFolder(tableId), { recursive: true, mode: 0o700 });
    putInPlace(copy, snapshotFile(folder, tableId, Date.now()));
  } finally {
    rmSync(copy, { force: true });
  }
  for (const { takenAt } of surplus(listSnapshots(folder, tableId))) rmSync(snapshotFile(folder, tableId, takenAt));
}
