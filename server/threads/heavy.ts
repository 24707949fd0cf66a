import type { Table } from "../../src/table/table";

/** Below all of these, a table's work takes so little time that it can share a thread. `docs/architecture.md` says how they were set. */
export const HEAVY = {
  /** Of one message or file. */
  bytes: 128 * 1024,
  /** Of a table's records and documents, in its file. */
  storedBytes: 768 * 1024,
  records: 6_000,
  /** On one scene. */
  spaces: 150 * 150,
  tokens: 200,
  lights: 100,
  /** In one move. */
  steps: 100,
  /** For whatever the rest didn't foresee. */
  ms: 500,
} as const;

export function isHeavyTable(table: Table): boolean {
  if (table.size > HEAVY.records) return true;
  for (const { id, grid } of table.all("scenes").values()) {
    if (grid.columns * grid.rows > HEAVY.spaces) return true;
    if (table.on("tokens", id).size > HEAVY.tokens || table.on("lights", id).size > HEAVY.lights) return true;
  }
  return false;
}

/** It has not been checked against its schema yet. */
export function isHeavyCommand(command: unknown): boolean {
  const { path } = Object(command);
  return Array.isArray(path) && path.length > HEAVY.steps;
}
