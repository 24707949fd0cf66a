import type { Room } from "../rooms/room";

/** Below all of these, a table's work is short enough to share a thread. The benchmark `neighbours` plays a table just short of them. */
export const HEAVY = {
  /** Of one message or file. */
  bytes: 128 * 1024,
  /** Of a table's records and documents, in its file. */
  storedBytes: 512 * 1024,
  records: 4_000,
  /** A rewind or an export may read all of it. */
  journalBytes: 3 * 1024 * 1024,
  /** On one scene. */
  spaces: 100 * 100,
  tokens: 100,
  /** The squares of its lights' radii, added up. */
  light: 10_000,
  /** In one move. */
  steps: 40,
  /** For whatever the rest didn't foresee. */
  ms: 1_000,
} as const;

export function isHeavyTable({ table, store }: Room): boolean {
  if (table.size > HEAVY.records || store.journal.bytes > HEAVY.journalBytes) return true;
  for (const { id, grid } of table.all("scenes").values()) {
    if (grid.columns * grid.rows > HEAVY.spaces || table.on("tokens", id).size > HEAVY.tokens) return true;
    let light = 0;
    for (const { radius } of table.on("lights", id).values()) light += radius ** 2;
    if (light > HEAVY.light) return true;
  }
  return false;
}

/** It has not been checked against its schema yet. */
export function isHeavyCommand(command: unknown): boolean {
  const { path } = Object(command);
  return Array.isArray(path) && path.length > HEAVY.steps;
}
