import { type Amount, type Chance, textOf } from "./chance";
import { FormulaFault } from "./parse";

/** True and false are 1 and 0. */
export type Value = number | string | Chance;

/** A compiled formula or name. `Scope` holds all that it can read. */
export interface Term<Scope> {
  /** `dice` may come to a plain number, but `number` never holds dice. */
  readonly kind: "number" | "dice" | "text";
  /** For a choice: every text that it can be. */
  readonly among?: readonly string[];
  /** Bits that its names have set, for whoever gave them. */
  readonly needs?: number;
  readonly run: (scope: Scope) => Value;
  /** How it is written in a label, where that isn't its value. */
  readonly shown?: (scope: Scope) => string;
}

/** One field of every row of a list. */
export interface Column<Scope> extends Omit<Term<Scope>, "run" | "shown"> {
  readonly cells: (scope: Scope) => readonly Value[];
}

/** What has names inside it: a sheet, a row, a list or a table. */
export interface Group<Scope> {
  /** It may throw a `FormulaFault` that says why a name can't be used here. */
  member(name: string): Named<Scope> | undefined;
  names(): Iterable<string>;
  /** For a table, in order. */
  readonly entries?: readonly (readonly [key: string, value: Term<Scope>])[];
}

export type Named<Scope> = Term<Scope> | Column<Scope> | Group<Scope>;

export function groupOf<Scope>(entries: Iterable<readonly [string, Named<Scope>]>): Group<Scope> {
  const members = new Map(entries);
  return { member: (name) => members.get(name), names: () => members.keys() };
}

export function only<Scope>(name: string, named: Named<Scope>): Group<Scope> {
  return groupOf([[name, named]]);
}

/** The first group that has a name gives it. */
export function joined<Scope>(...groups: readonly Group<Scope>[]): Group<Scope> {
  return {
    member(name) {
      for (const group of groups) {
        const found = group.member(name);
        if (found) return found;
      }
      return undefined;
    },
    names: () => groups.flatMap((group) => [...group.names()]),
  };
}

export function needsOf(terms: readonly { readonly needs?: number }[]): number {
  return terms.reduce((all, { needs = 0 }) => all | needs, 0);
}

type Type = Pick<Term<never>, "kind" | "among" | "needs">;

/** The kind of a term that gives one of these. */
export function eitherOf(terms: readonly Type[]): Type {
  const needs = needsOf(terms);
  const texts = terms.filter(({ kind }) => kind === "text");
  if (texts.length === 0) return { kind: terms.some(({ kind }) => kind === "dice") ? "dice" : "number", needs };
  if (texts.length < terms.length) throw new FormulaFault("This gives text in one case and a number in another.");
  const known = texts.every(({ among }) => among);
  return { kind: "text", needs, among: known ? [...new Set(texts.flatMap(({ among = [] }) => among))] : undefined };
}

export function amountIn<Scope>(term: Term<Scope>): (scope: Scope) => Amount {
  if (term.kind === "text") throw new FormulaFault("A number is needed here, and this is text.");
  return term.run as (scope: Scope) => Amount;
}

export function numberIn<Scope>(term: Term<Scope>): (scope: Scope) => number {
  if (term.kind === "dice") throw new FormulaFault("Dice can't be thrown here.");
  return amountIn(term) as (scope: Scope) => number;
}

export function asText(value: Value): string {
  return typeof value === "string" ? value : textOf(value);
}

/** Texts match whatever their capitals and outer spaces, as in a spreadsheet. */
export function same(a: Value, b: Value): boolean {
  return (
    a === b || (typeof a === "string" && typeof b === "string" && a.trim().toLowerCase() === b.trim().toLowerCase())
  );
}

function sharedPairs(a: string, b: string): number {
  const pairs = (word: string): string[] => [...` ${word}`].map((_, i) => ` ${word} `.slice(i, i + 2));
  const theirs = pairs(b);
  return pairs(a).filter((pair) => theirs.includes(pair)).length / (Math.max(a.length, b.length) + 1);
}

/** A sentence that offers the most alike of some names, or nothing. */
export function suggestion(wrong: string, names: Iterable<string>): string {
  let [best, likeness] = ["", 0.35];
  for (const name of names) {
    const shared = sharedPairs(wrong.slice(0, 40), name);
    if (shared > likeness && name !== wrong) [best, likeness] = [name, shared];
  }
  return best && ` Did you mean "${best}"?`;
}
