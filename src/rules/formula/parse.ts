import jsep from "jsep";
import { type DiceTerm, readTerm } from "../dice/term";

/** `docs/reference/limits.md` states these. */
export const FORMULA_LIMITS = { length: 500, depth: 40 } as const;

/** What is wrong with a formula, in words for its author. */
export class FormulaFault extends Error {}

export interface DiceNode extends jsep.Expression {
  readonly type: "Dice";
  readonly term: DiceTerm;
  readonly text: string;
}

export type Node = jsep.CoreExpression | DiceNode;

/** By precedence. Both the spreadsheet's spelling and the programmer's are read. */
const OPERATORS = [
  ["or", "OR", "||"],
  ["and", "AND", "&&"],
  ["=", "==", "<>", "!=", "<", "<=", ">", ">="],
  ["&"],
  ["+", "-"],
  ["*", "/"],
];

// jsep has one grammar for the whole process, and this is its only user.
jsep.removeAllBinaryOps();
jsep.removeAllUnaryOps();
jsep.removeAllLiterals();
for (const [level, names] of OPERATORS.entries()) for (const name of names) jsep.addBinaryOp(name, level + 1);
for (const name of ["-", "+", "not", "NOT"]) jsep.addUnaryOp(name);
for (const name of ["true", "TRUE", "false", "FALSE"]) jsep.addLiteral(name, name.toLowerCase() === "true");
jsep.hooks.add("gobble-token", function readDice(this: jsep.HookScope, found) {
  const read = readTerm(this.expr, this.index);
  if (!read) return;
  if (!read.ok) throw new FormulaFault(read.message);
  found.node = { type: "Dice", term: read.term, text: this.expr.slice(this.index, read.end) };
  this.index = read.end;
});

/** With the signs and quotes that a word processor puts for the keyboard's, and without a spreadsheet's first `=`. */
function plain(source: string): string {
  return source
    .replace(/^\s*=/, "")
    .replace(/[“”]/g, '"')
    .replace(/[−–]/g, "-")
    .replaceAll("×", "*")
    .replaceAll("÷", "/")
    .replaceAll("≥", ">=")
    .replaceAll("≤", "<=")
    .replaceAll("≠", "<>")
    .replace(/\s/g, " ");
}

export function parseFormula(source: string): Node {
  if (source.length > FORMULA_LIMITS.length) {
    throw new FormulaFault(`A formula has at most ${FORMULA_LIMITS.length} characters. Give a part of it a name.`);
  }
  const text = plain(source);
  // jsep reads `max(a b)` as two arguments, which would hide a missing sign.
  const gap = /\b(?!(?:and|or|not)\b)(\w+) +(?!(?:and|or)\b)(\w+)/i.exec(text.replace(/"[^"]*"|'[^']*'/g, '""'));
  if (gap) throw new FormulaFault(`A sign or a comma is missing between "${gap[1]}" and "${gap[2]}".`);
  try {
    return jsep(text) as Node;
  } catch (error) {
    if (error instanceof FormulaFault) throw error;
    const cause = (error as Error).message.replace(/ at character \d+$/, "");
    const cut = text.split("(").length > text.split(")").length && !text.includes(",");
    const advice = cut ? " Inside { } or [ ], put quotes round a formula that has a comma." : "";
    throw new FormulaFault(`${cause} in "${text.slice(0, 60)}".${advice}`);
  }
}
