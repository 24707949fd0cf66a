import { sum } from "../../numbers";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import { DICE_LIMITS, type DiceTerm, matchAt, readTerm, TOO_MANY_DICE } from "./term";

type Operator = "+" | "-" | "*" | "/";

interface LabelledTerm {
  term: DiceTerm;
  readonly label: string;
}

export type Expression =
  number | LabelledTerm | { readonly operator: Operator; readonly left: Expression; readonly right: Expression };

/** A roll as someone typed it, such as `1d8[fire] + 2 Flame tongue`. */
export interface TypedRoll {
  /** As typed, with plain signs. */
  readonly formula: string;
  /** The words after the formula. */
  readonly label: string;
  readonly expression: Expression;
  /** How many are thrown before any explodes. */
  readonly dice: number;
}

const NOT_A_ROLL = refuse("bad-formula", "That isn't a roll. Try 2d6+3, 1d8[fire]+2, d20 adv or 4d6dl.");
const DEEPEST = 20;
const ADVANTAGE = /(?:with\s+)?(adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![\p{L}\p{N}])/iuy;

const WORD_START = String.raw`(?<![\p{L}\p{N}])`;
const WORD_END = String.raw`(?![\p{L}\p{N}])`;
/** Dice, arithmetic, or a rule for dice. A dash between words, as in `half-orc` or `room-12-trap`, is none. */
const PART_OF_A_FORMULA = new RegExp(
  [
    String.raw`\dd[\d%f]|d\d|${WORD_START}d(?:%|f${WORD_END})`,
    String.raw`[+*]|[/^<>=][\s(]*\.?\d|-[\s(]*\.?\d(?!\d*-\p{L})`,
    String.raw`${WORD_START}(?:x|plus|minus|times|keep|drop|reroll)\s*(?:the\s+)?(?:\d|high|low)`,
    String.raw`${WORD_START}(?:[kd][hl]\d*|(?:k|r[or]?)\d+|adv(?:antage)?|dis(?:adv(?:antage)?)?)${WORD_END}`,
  ].join("|"),
  "iu",
);
/** What can only be more of a formula when it comes straight after one, as in `d6 !` or `1d2 0`. */
const FORMULA_GOES_ON = /^(?:[-/!)[\]%^<>=]|[(.,\s]*\d(?!\d*(?:st|nd|rd|th)\b))/i;

/** With the signs that a phone or a word processor puts for the keyboard's. Every character keeps its place. */
function plainSigns(text: string): string {
  return text
    .replace(/[！-～﹢]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−‐-―﹣➖]/g, "-")
    .replace(/[×✕✖∗]/g, "*")
    .replace(/[÷∕➗]/g, "/")
    .replaceAll("➕", "+")
    .replace(/\s/g, " ");
}

function hidesFormula(label: string): boolean {
  return PART_OF_A_FORMULA.test(plainSigns(label.normalize("NFKC")));
}

function unclear(label: string): Refusal {
  const advice = "Label dice as in 2d6[fire] + 1d4[cold], or put # before a label at the end.";
  return refuse("bad-formula", `"${label.slice(0, 40)}" may be part of the roll, so nothing was rolled. ${advice}`);
}

/** Reads as much of a text as is a formula. */
class FormulaReader {
  at = 0;
  labelsLength = 0;
  readonly terms: LabelledTerm[] = [];
  readonly advantages: string[] = [];
  readonly plain: string;

  constructor(private readonly typed: string) {
    this.plain = plainSigns(typed);
  }

  sum(depth = 0): Expression | Refusal {
    return this.chain(/[-+]/y, () => this.chain(/[*/]/y, () => this.operand(depth)));
  }

  private next(): number {
    let at = this.at;
    while (this.plain[at] === " ") at++;
    return at;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    const match = matchAt(pattern, this.plain, this.next());
    if (match) this.at = match.index + match[0].length;
    return match;
  }

  private chain(operators: RegExp, operand: () => Expression | Refusal): Expression | Refusal {
    let left = operand();
    while (!isRefusal(left)) {
      const operator = this.take(operators)?.[0] as Operator | undefined;
      if (!operator) break;
      const right = operand();
      left = isRefusal(right) ? right : { operator, left, right };
    }
    return left;
  }

  private operand(depth: number): Expression | Refusal {
    if (depth > DEEPEST) return NOT_A_ROLL;
    const sign = this.take(/[-+]/y)?.[0] as Operator | undefined;
    if (sign) {
      const right = this.operand(depth + 1);
      return isRefusal(right) ? right : { operator: sign, left: 0, right };
    }
    const dice = readTerm(this.plain, this.next());
    if (dice?.ok) this.at = dice.end;
    const value = dice ? (dice.ok ? 0 : dice) : this.numberOrBrackets(depth);
    if (isRefusal(value)) return value;
    const label = this.label();
    if (isRefusal(label)) return label;
    const advantage = this.take(ADVANTAGE);
    if (advantage) this.advantages.push(advantage[1].toLowerCase());
    if (!dice?.ok) return value;
    this.terms.push({ term: dice.term, label });
    return this.terms[this.terms.length - 1];
  }

  private numberOrBrackets(depth: number): Expression | Refusal {
    const number = this.take(/\d+(?:\.\d+)?|\.\d+/y);
    if (number) return Number(number[0]);
    if (!this.take(/\(/y)) return NOT_A_ROLL;
    const inner = this.sum(depth + 1);
    return isRefusal(inner) || this.take(/\)/y) ? inner : NOT_A_ROLL;
  }

  private label(): string | Refusal {
    const match = this.take(/\[[^[\]]*\]/y);
    if (!match) return "";
    this.labelsLength += match[0].length;
    const label = this.typed.slice(match.index + 1, this.at - 1).trim();
    // "+1 sword" is a name.
    return hidesFormula(label.replace(/^\+\d (?=\p{L})/u, "")) ? unclear(label) : label;
  }
}

/** Throws the roll's one d20, or else its only die, twice. */
function applyAdvantage({ terms, advantages }: FormulaReader): Refusal | undefined {
  if (advantages.length === 0) return undefined;
  const [die, other] = terms.length === 1 ? terms : terms.filter(({ term }) => term.sides === 20);
  if (advantages.length > 1 || other || die?.term.count !== 1 || die.term.select || die.term.explode) {
    return refuse("bad-formula", `"${advantages[0]}" needs one plain die to throw twice, as in d20+5 adv.`);
  }
  die.term = { ...die.term, count: 2, select: { keep: true, highest: advantages[0][0] === "a", count: 1 } };
  return undefined;
}

/** Reads a whole roll. What follows its formula is a label if a # sets it off, or no formula can be hiding in it. */
export function readRoll(text: string): TypedRoll | Refusal {
  const typed = text.replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, "").trim();
  const reader = new FormulaReader(typed);
  const expression = reader.sum();
  if (isRefusal(expression)) return expression;

  const formula = reader.plain.slice(0, reader.at);
  const rest = reader.plain.slice(reader.at);
  const setOff = rest.trimStart().startsWith("#");
  const label = typed.slice(reader.at).trim();
  if (rest && !setOff) {
    if (rest[0] !== " ") return NOT_A_ROLL;
    if (FORMULA_GOES_ON.test(rest.trim()) || hidesFormula(label)) return unclear(label);
  }
  if (formula.length - reader.labelsLength > DICE_LIMITS.formulaLength) {
    return refuse("long-formula", `A roll is at most ${DICE_LIMITS.formulaLength} characters long.`);
  }
  const refusal = applyAdvantage(reader);
  if (refusal) return refusal;
  const dice = sum(reader.terms.map(({ term }) => term.count));
  if (dice > DICE_LIMITS.dice) return TOO_MANY_DICE;
  return { formula, label: setOff ? label.slice(1).trim() : label, expression, dice };
}

/** The sides of each die picked, in any order. */
export type Pool = readonly number[];

/** Such as `2d6+1d4-1`. */
export function formulaOf(pool: Pool, bonus: number): string {
  const kinds = [...new Set(pool)].sort((a, b) => b - a);
  const dice = kinds.map((sides) => `${pool.filter((each) => each === sides).length}d${sides}`).join("+");
  return bonus !== 0 ? `${dice}${bonus > 0 ? "+" : ""}${bonus}` : dice;
}
