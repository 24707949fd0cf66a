import equal from "fast-deep-equal";
import { FRESH_BUDGET, type Token } from "../play";
import type { Table, TableChange, TableWrite } from "../table";
import { without } from "./handling";

const CONFLICT = Symbol("conflict");

function isFields(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What `is` would be had `was` never turned into `became`. It goes field by field, at any depth. */
function takenBack(was: unknown, became: unknown, is: unknown): unknown {
  if (equal(was, became)) return is;
  if (equal(is, became)) return was;
  if (!isFields(was) || !isFields(became) || !isFields(is)) return CONFLICT;
  const [before, after, now] = [was, became, is].map((fields) => new Map(Object.entries(fields)));
  const fields = Array.from(new Set([...now.keys(), ...before.keys(), ...after.keys()]), (key) => [
    key,
    takenBack(before.get(key), after.get(key), now.get(key)),
  ]);
  if (fields.some(([, value]) => value === CONFLICT)) return CONFLICT;
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** A trail is only how the last move was shown; going back along it would be wrong. */
function trailless(token: Token | undefined): Omit<Token, "trail"> | undefined {
  return token && without(token, "trail");
}

/** Whether a change leaves anything to take back. */
export function matters({ collection, before, after }: TableChange): boolean {
  return collection === "tokens" ? !equal(trailless(before), trailless(after)) : !equal(before, after);
}

function tokenTakenBack(...states: (Token | undefined)[]): unknown {
  const [was, became, is] = states.map(trailless);
  // A new turn has refunded all that there was to refund.
  const renewed = was && became && is && equal(is.budget, FRESH_BUDGET) && !equal(became.budget, FRESH_BUDGET);
  return takenBack(renewed ? { ...was, budget: became.budget } : was, became, is);
}

/**
 * The write that takes a change back, or nothing if what it changed no longer stands. Undoing a rename spares a wound
 * that someone has dealt since, and undoing an attack spares the move that followed it.
 */
export function inverseOf(table: Table, change: TableChange): TableWrite | undefined {
  const { collection, id } = change;
  const after =
    change.collection === "tokens"
      ? tokenTakenBack(change.before, change.after, table.get("tokens", id))
      : takenBack(change.before, change.after, table.get(collection, id));
  return after === CONFLICT ? undefined : ({ collection, id, after } as TableWrite);
}
