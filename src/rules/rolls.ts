import { clamp, sum } from "../numbers";
import type { Dice } from "./dice/term";
import type { Overrides } from "./fields";
import type { Track } from "./game";
import type { Modifier, ReportPart } from "./report";

/** The id of the modifier that the GM adds to a roll. */
export const GM_MODIFIER = "gm";

export function modifier(id: string, label: string, value: number): Modifier {
  // Adding 0 turns -0 into 0.
  return { id, label, value: value + 0 };
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** The number that people read off a track. */
export function countOf({ taken, of, countsDown }: Track): number {
  return countsDown && of !== undefined ? of - taken : taken;
}

export function totalOf(modifiers: readonly Modifier[]): number {
  let total = 0;
  for (const { value } of modifiers) total += value;
  return total;
}

export function overridden(modifiers: readonly Modifier[], overrides: Overrides): Modifier[] {
  return modifiers.map((each) => (overrides[each.id] === undefined ? each : { ...each, value: overrides[each.id] }));
}

/** An action as it stands against one target, with the GM's changes for that target on top of the others. */
export function facing<Action extends { readonly overrides: Overrides }>(
  action: Action,
  target?: { readonly overrides?: Overrides },
): Action {
  const theirs = target?.overrides ?? {};
  return Object.keys(theirs).length === 0 ? action : { ...action, overrides: { ...action.overrides, ...theirs } };
}

/** A d20 roll's modifiers as the GM has changed them, and the GM's own. */
export function adjusted(modifiers: readonly Modifier[], overrides: Overrides): Modifier[] {
  const own = overrides[GM_MODIFIER] ?? 0;
  const all = overridden(modifiers, overrides);
  if (own !== 0) all.push(modifier(GM_MODIFIER, "GM", own));
  return all;
}

export function modifierIf(applies: boolean, id: string, label: string, value: number): Modifier[] {
  return applies ? [modifier(id, label, value)] : [];
}

/** A modifier on the target's side of a roll, where the attacker may have one of the same id. */
export function defending({ id, label, value }: Modifier): Modifier {
  return { id: `defence-${id}`, label, value };
}

export function coverModifiers(cover = 0): Modifier[] {
  return modifierIf(cover > 0, "cover", "Cover", -cover);
}

export interface Rolled {
  readonly total: number;
  readonly parts: readonly ReportPart[];
}

/** Rolls dice, given by their sides. Their faces are public. */
export function rollDice(pool: readonly number[], dice: Dice): Rolled {
  const parts: ReportPart[] = [];
  let total = 0;
  for (const sides of pool) {
    const value = dice.roll(sides);
    parts.push({ kind: "die", sides, value });
    total += value;
  }
  return { total, parts };
}

/** Adds a character's modifiers to a roll. They and the total are that character's secret. */
export function withModifiers(rolled: Rolled, modifiers: readonly Modifier[], secretOf: string): Rolled {
  const total = rolled.total + totalOf(modifiers);
  const parts = rolled.parts.slice();
  for (const { label, value } of modifiers) if (value !== 0) parts.push({ kind: "modifier", label, value, secretOf });
  parts.push({ kind: "total", value: total, secretOf });
  return { total, parts };
}

export function against(label: string, value: number, secretOf?: string): ReportPart {
  return secretOf === undefined ? { kind: "against", label, value } : { kind: "against", label, value, secretOf };
}

export function verdict(success: boolean, yes = "Success", no = "Failure"): ReportPart {
  return { kind: "result", text: success ? yes : no, tone: success ? "hit" : "miss" };
}

/** What came of it, such as "1 wound". */
export function consequence(text: string, secretOf?: string): ReportPart {
  return secretOf === undefined
    ? { kind: "result", text, tone: "plain" }
    : { kind: "result", text, tone: "plain", secretOf };
}

/** Those of the things that may have come of it which did. */
export function consequences(...texts: readonly (string | false)[]): ReportPart[] {
  return texts.flatMap((text) => (text ? consequence(text) : []));
}

/** The exact mean of some function of the total of the `plus` dice, less the `minus` dice. */
export function meanOf(
  worth: (total: number) => number,
  plus: readonly number[],
  minus: readonly number[] = [],
): number {
  let ways = new Map([[0, 1]]);
  for (const die of [...plus, ...minus.map((sides) => -sides)]) {
    const next = new Map<number, number>();
    for (const [total, count] of ways) {
      for (let face = 1; face <= Math.abs(die); face++) {
        const reached = total + face * Math.sign(die);
        next.set(reached, (next.get(reached) ?? 0) + count);
      }
    }
    ways = next;
  }
  return sum([...ways].map(([total, count]) => worth(total) * count)) / sum([...ways.values()]);
}

/** The exact chance that the `plus` dice, less the `minus` dice, come to `needed` or more. */
export function chanceOf(needed: number, plus: readonly number[] = [20], minus: readonly number[] = []): number {
  if (plus.length === 1 && minus.length === 0) return clamp(plus[0] - Math.ceil(needed) + 1, 0, plus[0]) / plus[0];
  return meanOf((total) => Number(total >= needed), plus, minus);
}
