import type { Dice } from "../dice/term";
import type { Overrides } from "../fields";
import { type Amount, type Chance, combine, diceIn, flatOf, plus, rollAmount, textOf } from "../formula/chance";
import { joined, needsOf } from "../formula/terms";
import type { Modifier, Part, ReportPart } from "../report";
import type { Rolled } from "../rolls";
import { GM_MODIFIER, modifier, totalOf, withModifiers } from "../rolls";
import type { Names, Path, Read } from "./compiling";
import type { Frame } from "./frame";
import { isAmong, type Model } from "./model";
import { MAP_FACTS, seenConditions } from "./names";
import type { Formula } from "./schema";

type Tests = ReadonlyMap<string, Read<number>>;
type Rows = Readonly<Record<string, Formula>>;
type Edge = (typeof EDGES)[number];
export const EDGES = ["advantage", "disadvantage"] as const;

/** What one condition does to rolls. Each map is by tag. */
export interface Bearing extends Record<Edge, Tests> {
  readonly key: string;
  readonly label: string;
  holds(frame: Frame): boolean;
  isOnTarget(frame: Frame): boolean;
  readonly modifier: ReadonlyMap<string, Read<Amount>>;
  readonly gives: Record<Edge, Tests>;
}

export function bearingsOf(model: Model): Bearing[] {
  const { file } = model;
  const [own, seen] = [joined(model.own, MAP_FACTS), joined(seenConditions(model), MAP_FACTS, model.common)];
  return model.conditions.map((condition) => {
    const { key, label, data } = condition;
    const path = ["conditions", key];
    const tests = (part: `${"gives_" | ""}${Edge}`, names: Names): Tests =>
      file.tags([...path, part], data[part], names);
    const holds = file.attempt(path, undefined, () => model.holds(condition));
    const modifiers = Object.entries(data.modifier ?? {});
    return {
      key,
      label,
      holds: ({ me }) => Boolean(holds?.read(me.now, 0)),
      isOnTarget: ({ situation }) => isAmong(condition, situation.targetConditions),
      modifier: new Map(modifiers.map(([tag, source]) => [tag, file.amount([...path, "modifier", tag], source, own)])),
      advantage: tests("advantage", own),
      disadvantage: tests("disadvantage", own),
      gives: { advantage: tests("gives_advantage", seen), disadvantage: tests("gives_disadvantage", seen) },
    };
  });
}

/** One side of a roll, as it stands before the dice. */
export interface Throw {
  /** Of the first row that has any: they give `natural`, and are what advantage throws twice. */
  readonly first: Amount;
  readonly otherDice: Amount;
  readonly modifiers: readonly Modifier[];
  readonly notes: readonly string[];
  /** The label of its first row. */
  readonly label: string;
}

function withEdge(dice: Chance, edge: Edge): Chance {
  const better = edge === "advantage" ? Math.max : Math.min;
  return {
    ...(combine([dice, dice], better, () => dice.text) as Chance),
    roll(source, parts) {
      const shown: Part[][] = [[], []];
      const totals = shown.map((each) => dice.roll(source, each));
      const kept = totals.indexOf(better(...totals));
      for (const [i, each] of shown.entries())
        parts.push(...each.map((part) => (i !== kept && part.kind === "die" ? { ...part, dropped: true } : part)));
      return totals[kept];
    },
  };
}

export interface SideData extends Partial<Record<Edge, Rows>> {
  readonly rows?: Rows;
  readonly tags?: Tests;
}

/** Labelled rows that are added up: an action's roll, what opposes it, or its amount. */
export class Side {
  readonly needs: number;
  readonly isEmpty: boolean;
  private readonly twiceThrown = {
    advantage: new WeakMap<Chance["odds"], Chance>(),
    disadvantage: new WeakMap<Chance["odds"], Chance>(),
  };
  private readonly rows;
  private readonly reasons;
  private readonly tags: Tests;
  private readonly bearings: readonly Bearing[];

  /** `id` is the side's key in the file, and starts the id of each of its modifiers. */
  constructor(
    { file }: Model,
    path: Path,
    private readonly id: "roll" | "against" | "amount" | "initiative",
    data: SideData,
    names: Names,
    bearings: readonly Bearing[] = [],
  ) {
    this.rows = file.labelled([...path, id], data.rows, names, file.amount);
    this.reasons = EDGES.map((edge) => file.labelled([...path, edge], data[edge], names, file.number));
    this.tags = data.tags ?? new Map();
    const tagged = (tests: ReadonlyMap<string, unknown>): boolean =>
      [...tests.keys()].some((tag) => this.tags.has(tag));
    this.bearings = bearings.filter((each) =>
      [each.modifier, each.advantage, each.disadvantage, each.gives.advantage, each.gives.disadvantage].some(tagged),
    );
    this.needs = needsOf([...this.rows, ...this.reasons.flat()].map(({ value }) => value));
    this.isEmpty = this.rows.length === 0;
  }

  hasTag(tag: string, frame: Frame): boolean {
    return Boolean(this.tags.get(tag)?.(frame));
  }

  /** `roller` is the frame of whoever throws this side, for its conditions. */
  at(frame: Frame, overrides: Overrides, roller = frame): Throw {
    const { id } = this;
    const rows = this.rows.map(({ label, value }, i) => ({
      id: `${id}-${i}`,
      label: label(frame),
      amount: value(frame),
    }));
    const reasons = this.reasons.map((all) => all.filter(({ value }) => value(frame)).map(({ label }) => label(frame)));
    const passes = (tests: Tests): boolean => {
      for (const [tag, test] of tests) if (this.hasTag(tag, frame) && test(roller)) return true;
      return false;
    };
    for (const bearing of this.bearings) {
      const [mine, theirs] = [bearing.holds(roller), id === "roll" && bearing.isOnTarget(frame)];
      if (!mine && !theirs) continue;
      const [, amount] = (mine && [...bearing.modifier].find(([tag]) => this.hasTag(tag, frame))) || [];
      if (amount) rows.push({ id: `${id}-${bearing.key}`, label: bearing.label, amount: amount(roller) });
      for (const [i, edge] of EDGES.entries()) {
        if (mine && passes(bearing[edge])) reasons[i].push(bearing.label);
        if (theirs && passes(bearing.gives[edge])) reasons[i].push(`Target is ${bearing.label.toLowerCase()}`);
      }
    }

    let [first, otherDice]: Amount[] = [0, 0];
    const modifiers: Modifier[] = [];
    for (const { id: rowId, label, amount } of rows) {
      if (first === 0) first = diceIn(amount);
      else otherDice = plus(otherDice, diceIn(amount));
      // Bare dice have nothing to change, but an amount always offers the GM a number.
      if (typeof amount === "number" || amount.flat !== 0 || id === "amount") {
        modifiers.push(modifier(rowId, label, overrides[rowId] ?? Math.floor(flatOf(amount))));
      }
    }
    const own = id === "roll" && rows.length > 0 ? overrides[GM_MODIFIER] : undefined;
    if (own) modifiers.push(modifier(GM_MODIFIER, "GM", own));
    const label = rows[0]?.label ?? "";
    const [better, worse] = reasons;
    if (typeof first === "number" || better.length + worse.length === 0)
      return { first, otherDice, modifiers, notes: [], label };
    const notes = [
      better.length > 0 && `Advantage: ${better.join(", ")}`,
      worse.length > 0 && `Disadvantage: ${worse.join(", ")}`,
    ].filter((note) => note !== false);
    if (notes.length > 1) return { first, otherDice, modifiers, notes, label };
    const edge = better.length > 0 ? "advantage" : "disadvantage";
    const twice = this.twiceThrown[edge].get(first.odds) ?? withEdge(first, edge);
    this.twiceThrown[edge].set(first.odds, twice);
    return { first: twice, otherDice, modifiers, notes, label };
  }
}

export function diceText({ first, otherDice }: Throw): string {
  return first === 0 ? "" : textOf(plus(first, otherDice));
}

/** The whole side as one amount. */
export function sumOf({ first, otherDice, modifiers }: Throw): Amount {
  return plus(plus(first, otherDice), totalOf(modifiers));
}

export function throwSide(
  { first, otherDice, modifiers, notes }: Throw,
  roller: string,
  dice: Dice,
): Rolled & { natural: number } {
  const parts: ReportPart[] = notes.map((text) => ({ kind: "text", text, seenWith: roller }));
  const natural = rollAmount(first, dice, parts);
  const total = natural + rollAmount(otherDice, dice, parts);
  return { natural, ...withModifiers({ total, parts }, modifiers, roller) };
}
