import { sum } from "../../numbers";
import { isRefusal } from "../../refusal";
import { type Distribution, distributionOf } from "../dice/distribution";
import { type Expression, readRoll } from "../dice/formula";
import { rollTerm } from "../dice/roll";
import { DICE_LIMITS, type Dice, type DiceTerm } from "../dice/term";
import type { Part } from "../report";
import { TooMuchWork, type Work } from "./work";

/** Dice that have yet to be thrown, and the sums on them. One value can be shown, rolled, and asked for its odds. */
export interface Chance {
  /** A number added to the dice. The other members leave it out, since the log shows it as a modifier. */
  readonly flat: number;
  readonly text: string;
  /** How many dice it throws, or operations it takes if that is more. */
  readonly size: number;
  /** Adds each die to `parts`. */
  roll(dice: Dice, parts: Part[]): number;
  odds(work: Work): Distribution;
}

/** A number, or dice that will give one. */
export type Amount = number | Chance;

const LARGEST = 1e9;
const LONGEST_TEXT = 200;

/** Keeps every result a finite number. Dividing by zero gives 0. */
export function tame(value: number): number {
  return Number.isFinite(value) ? Math.max(-LARGEST, Math.min(LARGEST, value)) + 0 : 0;
}

function chance(text: string, size: number, roll: Chance["roll"], odds: Chance["odds"]): Chance {
  if (size > DICE_LIMITS.dice) throw new TooMuchWork();
  let known: Distribution | undefined;
  return { flat: 0, text: text.slice(0, LONGEST_TEXT), size, roll, odds: (work) => (known ??= odds(work)) };
}

/** Roughly what `distributionOf` will take, so that it is never begun if it can't be afforded. */
function stepsFor({ count, sides, explode, select }: DiceTerm): number {
  const selected = select ? Math.min(select.count, explode ? count : count - select.count + 1) : 0;
  return ((count * sides) ** 2 / 8) * (explode ? 20 : 1) * (selected > 1 ? (sides / 2) ** (selected - 1) : 1);
}

export function thrown(term: DiceTerm, text: string): Chance {
  return chance(
    text,
    term.count,
    (dice, parts) => {
      const rolled = rollTerm(term, dice);
      parts.push(...rolled.parts);
      return rolled.total;
    },
    (work) => {
      work.spend(stepsFor(term));
      const odds = distributionOf(term);
      if (isRefusal(odds)) throw new TooMuchWork();
      return odds;
    },
  );
}

export function textOf(amount: Amount): string {
  if (typeof amount === "number") return String(Number(amount.toFixed(2)));
  const { text, flat } = amount;
  return flat === 0 ? text : `${text}${flat < 0 ? "−" : "+"}${Math.abs(flat)}`;
}

export function rollAmount(amount: Amount, dice: Dice, parts: Part[]): number {
  return typeof amount === "number" ? amount : amount.roll(dice, parts) + amount.flat;
}

/** Visits each total that can come up, with its chance. */
export function eachTotal(amount: Amount, work: Work, visit: (total: number, chance: number) => void): void {
  if (typeof amount === "number") {
    visit(amount, 1);
    return;
  }
  const odds = amount.odds(work);
  work.spend(odds.size);
  for (const [total, share] of odds) visit(total + amount.flat, share);
}

/** Any function of amounts. With no dice among them, it is worked out at once. */
export function combine(amounts: readonly Amount[], of: (...totals: number[]) => number, text: () => string): Amount {
  if (amounts.every((each) => typeof each === "number")) return tame(of(...amounts));
  const sizes = amounts.flatMap((each) => (typeof each === "number" ? [] : [each.size]));
  return chance(
    text(),
    sum(sizes) + Number(sizes.length === 1),
    (dice, parts) => tame(of(...amounts.map((each) => rollAmount(each, dice, parts)))),
    (work) => {
      const odds = new Map<number, number>();
      const totals: number[] = [];
      const walk = (index: number, before: number): void =>
        eachTotal(amounts[index], work, (total, share) => {
          totals[index] = total;
          if (index + 1 < amounts.length) return walk(index + 1, before * share);
          const result = tame(of(...totals));
          odds.set(result, (odds.get(result) ?? 0) + before * share);
        });
      walk(0, 1);
      return odds;
    },
  );
}

export function flatOf(amount: Amount): number {
  return typeof amount === "number" ? amount : amount.flat;
}

/** The dice alone, without the number added to them. */
export function diceIn(amount: Amount): Amount {
  return typeof amount === "number" ? 0 : amount.flat === 0 ? amount : { ...amount, flat: 0 };
}

export function plus(a: Amount, b: Amount): Amount {
  const flat = tame(flatOf(a) + flatOf(b));
  if (typeof a === "number") return typeof b === "number" ? flat : { ...b, flat };
  if (typeof b === "number") return { ...a, flat };
  const text = (): string => `${a.text}${b.text.startsWith("−") ? "" : "+"}${b.text}`;
  return { ...(combine([diceIn(a), diceIn(b)], (x, y) => x + y, text) as Chance), flat };
}

/** As an operand is written: in brackets, unless it is one term. */
export function operandText(amount: Amount): string {
  const text = textOf(amount);
  return /^[\w%!.]+$/.test(text) ? text : `(${text})`;
}

export function negated(amount: Amount): Amount {
  if (typeof amount === "number") return 0 - amount;
  const dice = diceIn(amount);
  const text = (): string => `−${operandText(dice)}`;
  const opposite = combine([dice], (total) => -total, text);
  return plus(opposite, -amount.flat);
}

export function times(a: Amount, b: Amount, sign: "×" | "÷"): Amount {
  if (typeof a === "number" && typeof b === "number") return tame(sign === "×" ? a * b : a / b);
  const text = (): string => `${operandText(a)}${sign}${operandText(b)}`;
  return combine([a, b], (x, y) => (sign === "×" ? x * y : x / y), text);
}

/** The sum of so many separate throws. */
export function repeated(count: number, amount: Amount): Amount {
  if (typeof amount === "number" || count < 1) return tame(Math.max(0, count) * flatOf(amount));
  if (count > DICE_LIMITS.dice) throw new TooMuchWork();
  const one = diceIn(amount) as Chance;
  let all: Amount = one;
  for (let made = 1; made < count; made++) all = plus(all, one);
  const text = /^1?d\d+$/.test(one.text) ? one.text.replace(/^1?/, String(count)) : `${count} of ${operandText(one)}`;
  return { ...(all as Chance), text, flat: tame(count * amount.flat) };
}

/** A roll as it is typed in chat or on a sheet. Blank, it is 0. */
export function typedAmount(text: string): Amount | { readonly fault: string } {
  if (text.trim() === "") return 0;
  const roll = readRoll(text);
  if (isRefusal(roll)) return { fault: roll.message };
  const amountOf = (node: Expression): Amount => {
    if (typeof node === "number") return tame(node);
    if ("term" in node) return thrown(node.term, termText(node.term));
    const [left, right] = [amountOf(node.left), amountOf(node.right)];
    if (node.operator === "+" || node.operator === "-")
      return plus(left, node.operator === "+" ? right : negated(right));
    return times(left, right, node.operator === "*" ? "×" : "÷");
  };
  try {
    return amountOf(roll.expression);
  } catch (error) {
    if (error instanceof TooMuchWork) return { fault: "That roll is too long." };
    throw error;
  }
}

function termText({ count, sides, fudge, reroll, explode, select, success }: DiceTerm): string {
  return [
    `${count}d${fudge ? "F" : sides}`,
    reroll && `${reroll.once ? "ro" : "r"}${reroll.on.sign}${reroll.on.value}`,
    explode && (explode.compound ? "!!" : "!"),
    select && `${select.keep ? "k" : "d"}${select.highest ? "h" : "l"}${select.count}`,
    success && `${success.sign}${success.value}`,
  ].join("");
}
