import { type Refusal, refuse } from "../../refusal";

export interface Dice {
  /** A whole number from 1 to `sides`. */
  roll(sides: number): number;
}

/** `docs/reference/limits.md` states these. */
export const DICE_LIMITS = {
  dice: 200,
  sides: 1_000_000,
  /** Of one die. The last throw stands, whatever it shows. */
  explosions: 20,
  /** Labels aside. */
  formulaLength: 100,
} as const;

export const TOO_MANY_DICE = refuse(
  "too-many-dice",
  `One roll throws at most ${DICE_LIMITS.dice} dice, exploded and rerolled ones included.`,
);

/** A test of a die's value, such as `>=5`. */
export interface Comparison {
  readonly sign: "<" | "<=" | "=" | ">=" | ">";
  readonly value: number;
}

/** Dice of one kind, such as `4d6r1kh3`. Its rules apply in the order of these fields, however they were written. */
export interface DiceTerm {
  readonly count: number;
  readonly sides: number;
  /** Its three faces are −1, 0 and 1. */
  readonly fudge?: boolean;
  readonly reroll?: { readonly on: Comparison; readonly once: boolean };
  /** A further throw is one more die or, if `compound`, is added to the die that exploded. */
  readonly explode?: { readonly on: Comparison; readonly compound: boolean };
  readonly select?: { readonly keep: boolean; readonly highest: boolean; readonly count: number };
  /** The term is worth the number of dice that pass, in place of their sum. */
  readonly success?: Comparison;
}

/** The least and the greatest whole number of a run. It is empty if they cross. */
export type Range = readonly [number, number];

export function facesOf({ fudge, sides }: DiceTerm): Range {
  return fudge ? [-1, 1] : [1, sides];
}

/** The part of a range that passes. */
export function passing({ sign, value }: Comparison, [low, high]: Range): Range {
  const from = sign[0] === "<" ? low : sign === ">" ? value + 1 : value;
  const to = sign[0] === ">" ? high : sign === "<" ? value - 1 : value;
  return [Math.max(low, from), Math.min(high, to)];
}

export function sizeOf([low, high]: Range): number {
  return Math.max(0, high - low + 1);
}

export function passes(test: Comparison, value: number): boolean {
  return sizeOf(passing(test, [value, value])) > 0;
}

/** What a die that is kept adds to the term. */
export function worth({ success }: DiceTerm, value: number): number {
  return success ? Number(passes(success, value)) : value;
}

const DIE = /(\d*)d(\d+|%|f)/iy;
const SUFFIX = /(kh|kl|k|dh|dl|d(?=\d))(\d*)|(ro|rr|r|!!|!|(?:cs)?(?=[<>=]))(?:([<>]=?|=)?(\d+))?/iy;
const WORD_GOES_ON = /[\p{L}\p{N}_]|\.\d/uy;

/** What a sticky pattern matches at one position. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  const sticky = new RegExp(pattern);
  sticky.lastIndex = at;
  return sticky.exec(text);
}

function suffixOf(match: RegExpExecArray, highest: number): Partial<DiceTerm> | undefined {
  const [, select, count, word, sign = "=", digits] = match.map((part) => part?.toLowerCase());
  if (select) {
    const keep = select[0] === "k";
    return { select: { keep, highest: select === "k" || select[1] === "h", count: Number(count || 1) } };
  }
  const on = { sign: sign as Comparison["sign"], value: Number(digits ?? highest) };
  if (word[0] === "!") return { explode: { on, compound: word === "!!" } };
  if (!digits) return undefined;
  return word[0] === "r" ? { reroll: { on, once: word === "ro" } } : { success: on };
}

function faultIn(term: DiceTerm): string | undefined {
  const { count, sides, reroll, explode, select, success } = term;
  if (count < 1) return "throws no dice";
  if (sides < 1 || sides > DICE_LIMITS.sides) return "needs dice of one to a million sides";
  const faces = (test: Comparison): number => sizeOf(passing(test, facesOf(term)));
  if (select && select.count > count) return `${select.keep ? "keeps" : "drops"} more dice than it throws`;
  if (select?.count === (select?.keep ? 0 : count)) return "keeps no dice";
  const tests = [reroll?.on, explode?.on, explode?.compound ? undefined : success];
  if (tests.some((test) => test && faces(test) === 0)) return "tests each die for a number that it can't show";
  return reroll && !reroll.once && faces(reroll.on) === sides ? "would reroll for ever" : undefined;
}

/**
 * Reads the dice that start at `at`, and says where they end. There is no answer if something else starts there,
 * such as a number or the name `d20bonus`. A term holds no space: `3d6>4` counts dice, and `3d6 > 4` ends at the 6.
 */
export function readTerm(text: string, at = 0): { ok: true; term: DiceTerm; end: number } | Refusal | undefined {
  const die = matchAt(DIE, text, at);
  if (!die) return undefined;
  const count = Number(die[1] || 1);
  const sides = die[2] === "%" ? 100 : Number(die[2]);
  let term: DiceTerm = Number.isNaN(sides) ? { count, sides: 3, fudge: true } : { count, sides };
  let end = at + die[0].length;
  let repeated = false;
  for (;;) {
    const match = matchAt(SUFFIX, text, end);
    const suffix = match && suffixOf(match, facesOf(term)[1]);
    if (!suffix) break;
    repeated ||= Object.keys(suffix)[0] in term;
    term = { ...term, ...suffix };
    end += match[0].length;
  }
  if (matchAt(WORD_GOES_ON, text, end)) return undefined;

  if (count > DICE_LIMITS.dice) return TOO_MANY_DICE;
  const written = `"${text.slice(at, end).slice(0, 30)}"`;
  const fault = repeated ? "has two rules of one kind" : faultIn(term);
  if (fault) return refuse("bad-formula", `${written} ${fault}.`);
  if (term.explode && sizeOf(passing(term.explode.on, facesOf(term))) === term.sides) {
    return refuse("too-many-dice", `${written} would explode for ever.`);
  }
  return { ok: true, term, end };
}
