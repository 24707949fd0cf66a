import { existsSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Snapshot } from "../../src/sync/http";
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
export function snapshotsIn(folder: string): StoredSnapshot[] {
  return (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((name) => {
      const [, takenAt, upTo = takenAt] = SNAPSHOT_FILE.exec(name) ?? [];
      const path = join(folder, name);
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

/** Moves a finished copy in among a table's snapshots, and thins them out. */
export async function keepSnapshot(copy: string, folder: string, tableTime: number): Promise<void> {
  const kept = snapshotsIn(folder);
  let takenAt = Date.now();
  while (kept.some((other) => other.takenAt === takenAt)) takenAt++;
  const upTo = Math.max(tableTime, (kept[0]?.upTo ?? 0) + 1);
  await putInPlace(copy, join(folder, `${takenAt}-${upTo}.sqlite`));
  for (const { path } of surplus(snapshotsIn(folder))) await rm(path, { force: true });
}
