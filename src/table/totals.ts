import { sumBy } from "../numbers";
import { type Refusal, refuse } from "../refusal";
import { TABLE_LIMITS } from "./limits";
import type { Character } from "./records/play";
import type { Table, TableChange } from "./table";

/** Play lengthens a sheet by a few digits, and must go on at a table that is full. */
const PLAY_LETTERS = 1_000;

const TOO_MANY_SHEETS = refuse(
  "limit",
  `A table's sheets hold at most ${TABLE_LIMITS.allSheets} characters in all. Delete some monsters first.`,
);
export const TOO_MANY_POINTS = refuse(
  "limit",
  `A table's zones and private drawings have at most ${TABLE_LIMITS.points} spaces and points in all. Delete some first.`,
);

function lettersOf(character?: Character): number {
  return character ? JSON.stringify([character.sheet, character.otherSheets]).length : 0;
}

function lettersAdded(change: TableChange): number {
  if (change.collection !== "characters") return 0;
  const { before, after } = change;
  return before?.sheet === after?.sheet ? 0 : lettersOf(after) - lettersOf(before);
}

function addsPoints({ collection, before, after }: TableChange): boolean {
  if (collection === "zones") return (after?.spaces.length ?? 0) > (before?.spaces.length ?? 0);
  return collection === "privateDrawings" && (after?.points.length ?? 0) > (before?.points.length ?? 0);
}

/** Whether changes that are in place add to a sum that is past its limit. Each of many records may be large, but not all. */
export function passedTotal(table: Table, changes: readonly TableChange[]): Refusal | undefined {
  if (sumBy(changes, lettersAdded) > PLAY_LETTERS) {
    const letters = sumBy([...table.all("characters").keys()], (id) => table.derived("characters", id, lettersOf) ?? 0);
    if (letters > TABLE_LIMITS.allSheets) return TOO_MANY_SHEETS;
  }
  if (!changes.some(addsPoints)) return undefined;
  const spaces = sumBy([...table.all("zones").values()], (zone) => zone.spaces.length);
  const points = sumBy([...table.all("privateDrawings").values()], (drawing) => drawing.points.length);
  return spaces + points > TABLE_LIMITS.points ? TOO_MANY_POINTS : undefined;
}
