import { sum } from "../../numbers";
import { type Refusal, refuse } from "../../refusal";
import type { Part } from "../report";
import type { Rolled } from "../rolls";
import type { Expression, TypedRoll } from "./formula";
import {
  type Comparison,
  DICE_LIMITS,
  type Dice,
  type DiceTerm,
  facesOf,
  passes,
  passing,
  sizeOf,
  TOO_MANY_DICE,
  worth,
} from "./term";

/** After so many, a reroll is made among the faces that may stand, which has the same odds and ends. */
const REROLLS_SHOWN = 20;

interface Throw {
  readonly value: number;
  dropped?: true;
}

/** Throws one die, with its rerolls, onto `shown`. It returns the throw that stands. */
function throwDie(term: DiceTerm, dice: Dice, shown: Throw[]): Throw {
  const { reroll, sides } = term;
  const faces = facesOf(term);
  const anyOf = (count: number): number => faces[0] - 1 + dice.roll(count);
  let value = anyOf(sides);
  for (let times = 0; reroll && passes(reroll.on, value) && !(reroll.once && times > 0); times++) {
    shown.push({ value, dropped: true });
    const barred = passing(reroll.on, faces);
    const skipped = times < REROLLS_SHOWN ? 0 : sizeOf(barred);
    value = anyOf(sides - skipped);
    if (value >= barred[0]) value += skipped;
  }
  shown.push({ value });
  return shown[shown.length - 1];
}

function inWords({ sign, value }: Comparison): string {
  const words = { "<": "below #", "<=": "of # or less", "=": "showing #", ">=": "of # or more", ">": "above #" };
  return `dice ${words[sign].replace("#", String(value))}`;
}

/** Tabletops disagree on whether `>4` takes in the 4, so the line says what was done. */
function explain({ reroll, explode, success }: DiceTerm): Part[] {
  const notes = [
    reroll && `rerolling ${inWords(reroll.on)}${reroll.once ? " once" : ""}`,
    explode && explode.on.sign !== "=" && `exploding ${inWords(explode.on)}`,
    success && `counting ${inWords(success)}`,
  ].filter(Boolean);
  return notes.length > 0 ? [{ kind: "text", text: `(${notes.join(", ")})` }] : [];
}

/** The parts are every die thrown, without a total. */
export function rollTerm(term: DiceTerm, dice: Dice): Rolled {
  const { explode, select, sides, fudge } = term;
  const shown: Throw[] = [];
  const pool: Throw[][] = [];
  for (let die = 0; die < term.count; die++) {
    const chain = [throwDie(term, dice, shown)];
    while (explode && chain.length <= DICE_LIMITS.explosions && passes(explode.on, chain[chain.length - 1].value)) {
      chain.push(throwDie(term, dice, shown));
    }
    pool.push(...(explode?.compound ? [chain] : chain.map((each) => [each])));
  }
  const sumOf = (die: Throw[]): number => sum(die.map(({ value }) => value));
  if (select) {
    pool.sort((a, b) => (sumOf(a) - sumOf(b)) * (select.highest ? -1 : 1));
    const dropped = select.keep ? pool.splice(select.count) : pool.splice(0, select.count);
    for (const each of dropped.flat()) each.dropped = true;
  }
  return {
    total: sum(pool.map((die) => worth(term, sumOf(die)))),
    parts: [...shown.map((each): Part => ({ kind: "die", sides, ...(fudge && { fudge }), ...each })), ...explain(term)],
  };
}

/** The parts end with the total, which is rounded to hundredths. */
export function rollFormula({ formula, expression }: TypedRoll, dice: Dice): Rolled | Refusal {
  const parts: Part[] = [];
  const evaluate = (node: Expression): number => {
    if (typeof node === "number") return node;
    if ("term" in node) {
      const rolled = rollTerm(node.term, dice);
      parts.push(...rolled.parts);
      if (node.label) parts.push({ kind: "text", text: node.label });
      return rolled.total;
    }
    const [left, right] = [evaluate(node.left), evaluate(node.right)];
    return { "+": left + right, "-": left - right, "*": left * right, "/": right ? left / right : NaN }[node.operator];
  };
  // Adding 0 turns -0 into 0.
  const total = Number(evaluate(expression).toFixed(2)) + 0;
  if (parts.filter(({ kind }) => kind === "die").length > DICE_LIMITS.dice) return TOO_MANY_DICE;
  if (Number.isNaN(total)) return refuse("bad-formula", `"${formula}" divides by zero.`);
  if (Math.abs(total) > Number.MAX_SAFE_INTEGER) return refuse("bad-formula", `"${formula}" is too large to add up.`);
  return { total, parts: [...parts, { kind: "total", value: total }] };
}
