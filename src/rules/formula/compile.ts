import type jsep from "jsep";
import { type Amount, combine, negated, operandText, plus, tame, thrown, times } from "./chance";
import { type Argument, FUNCTIONS } from "./functions";
import { FORMULA_LIMITS, FormulaFault, type Node, parseFormula } from "./parse";
import { amountIn, asText, eitherOf, type Group, type Named, needsOf, same, suggestion, type Term } from "./terms";
import type { Work } from "./work";

const LONGEST_TEXT = 200;
/** What building or joining dice costs, beside a step of plain arithmetic. */
const STEPS_WITH_DICE = 10;

const SPELLINGS: Readonly<Record<string, string>> = { "==": "=", "!=": "<>", "&&": "and", "||": "or" };
const TESTS: Readonly<Record<string, (a: number, b: number) => number>> = {
  "=": (a, b) => Number(a === b),
  "<>": (a, b) => Number(a !== b),
  "<": (a, b) => Number(a < b),
  "<=": (a, b) => Number(a <= b),
  ">": (a, b) => Number(a > b),
  ">=": (a, b) => Number(a >= b),
  and: (a, b) => Number(a !== 0 && b !== 0),
  or: (a, b) => Number(a !== 0 || b !== 0),
};
const SUMS: Readonly<Record<string, (a: Amount, b: Amount) => Amount>> = {
  "+": plus,
  "-": (a, b) => plus(a, negated(b)),
  "*": (a, b) => times(a, b, "×"),
  "/": (a, b) => times(a, b, "÷"),
};

function textsCompared<Scope>(equal: boolean, left: Term<Scope>, right: Term<Scope>): Term<Scope> {
  if (left.kind !== right.kind) throw new FormulaFault("This compares text with a number.");
  const [these, those] = [left.among, right.among];
  const needs = needsOf([left, right]);
  if (these && those && !these.some((each) => those.some((other) => same(each, other)))) {
    const [[word], choices] = these.length === 1 ? [these, those] : [those, these];
    throw new FormulaFault(`This is never "${word}". It is one of: ${choices.slice(0, 20).join(", ")}.`);
  }
  return { kind: "number", needs, run: (scope) => Number(same(left.run(scope), right.run(scope)) === equal) };
}

function binary<Scope>(sign: string, left: Term<Scope>, right: Term<Scope>): Term<Scope> {
  const needs = needsOf([left, right]);
  if (sign === "&") {
    const run = (scope: Scope): string => (asText(left.run(scope)) + asText(right.run(scope))).slice(0, LONGEST_TEXT);
    return { kind: "text", needs, run };
  }
  if ((sign === "=" || sign === "<>") && (left.kind === "text" || right.kind === "text")) {
    return textsCompared(sign === "=", left, right);
  }
  const [first, second, either] = [amountIn(left), amountIn(right), eitherOf([left, right])];
  const [add, test] = [SUMS[sign], TESTS[sign]];
  if (add) return { ...either, run: (scope) => add(first(scope), second(scope)) };
  return {
    ...either,
    run(scope) {
      const a = first(scope);
      // What is already settled throws no dice.
      if (typeof a === "number" && sign === (a === 0 ? "and" : "or")) return Number(a !== 0);
      const b = second(scope);
      if (typeof a === "number" && typeof b === "number") return test(a, b);
      return combine([a, b], test, () => `${operandText(a)} ${sign} ${operandText(b)}`);
    },
  };
}

/** Turns one formula's tree into closures. It can reach nothing but `names`, and no text of it is ever run. */
class Compiler<Scope> {
  steps = 0;
  parts = 0;

  constructor(
    private readonly names: Group<Scope>,
    private readonly work: Work,
  ) {}

  term(node: jsep.Expression, depth: number): Term<Scope> {
    const found = this.argument(node, depth);
    if ("cells" in found) throw new FormulaFault(`"${written(node)}" is a whole column. Try sum(), or max().`);
    return found;
  }

  private argument(node: jsep.Expression, depth: number): Argument<Scope> {
    const found = this.named(node as Node, depth + 1);
    if ("member" in found) {
      const [example = "name"] = found.names();
      throw new FormulaFault(`Say which part of "${written(node)}", as in ${written(node)}.${example}.`);
    }
    this.steps += found.kind === "dice" ? STEPS_WITH_DICE : 1;
    return found;
  }

  private named(node: Node, depth: number): Named<Scope> {
    this.parts++;
    if (depth > FORMULA_LIMITS.depth) throw new FormulaFault("This is nested too deeply. Give a part of it a name.");
    switch (node.type) {
      case "Dice": {
        const dice = thrown(node.term, node.text);
        return { kind: "dice", run: () => dice };
      }
      case "Literal":
        return constant(node.value as string | number | boolean);
      case "Identifier":
        return memberOf(this.names, node.name, "Nothing here is called");
      case "MemberExpression": {
        const group = this.named(node.object as Node, depth + 1);
        if (!("member" in group)) throw new FormulaFault(`"${written(node.object)}" has no parts.`);
        if (node.computed) return this.picked(group, this.term(node.property, depth), written(node.object));
        return memberOf(group, written(node.property), `"${written(node.object)}" has no`);
      }
      case "UnaryExpression":
        return this.unary(node.operator.toLowerCase(), this.term(node.argument, depth));
      case "BinaryExpression": {
        const sign = SPELLINGS[node.operator] ?? node.operator.toLowerCase();
        const left = node.left as Node;
        // jsep binds `not` tightest, and nobody who writes `not hp > 3` means that.
        if (/[<=>]/.test(sign) && left.type === "UnaryExpression" && left.operator.toLowerCase() === "not") {
          return this.unary("not", this.term({ ...node, left: left.argument }, depth));
        }
        return binary(sign, this.term(node.left, depth), this.term(node.right, depth));
      }
      case "CallExpression":
        return this.call(written(node.callee).toLowerCase(), node.arguments, depth);
      case "ConditionalExpression":
        throw new FormulaFault("Write a choice as if(test, then, otherwise).");
      default:
        throw new FormulaFault("This isn't one formula. Is it empty, or is a sign missing?");
    }
  }

  private unary(sign: string, operand: Term<Scope>): Term<Scope> {
    if (sign === "not") return binary("=", operand, constant(0));
    const amount = amountIn(operand);
    return sign === "-" ? { ...operand, run: (scope) => negated(amount(scope)) } : operand;
  }

  private call(name: string, nodes: readonly jsep.Expression[], depth: number): Term<Scope> {
    const definition = FUNCTIONS.get(name);
    if (!definition) {
      const advice = name === "and" || name === "or" ? ` Write: a ${name} b.` : suggestion(name, FUNCTIONS.keys());
      throw new FormulaFault(`There is no function called "${name}".${advice}`);
    }
    const [least, most] = definition.takes;
    if (nodes.length < least || nodes.length > most) throw new FormulaFault(`Write this as ${definition.form}.`);
    return definition.build(
      nodes.map((node) => this.argument(node, depth)),
      this.work,
    );
  }

  /** `group[key]`. A number finds a table's last entry that it reaches, and a choice the member of its name. */
  private picked(group: Group<Scope>, key: Term<Scope>, groupName: string): Term<Scope> {
    const { entries } = group;
    if (key.kind === "number" && entries?.every(([from]) => Number.isFinite(Number(from)))) {
      const rungs = entries.map(([from, term]) => ({ from: Number(from), term })).sort((a, b) => b.from - a.from);
      this.steps += rungs.length;
      return {
        ...eitherOf(rungs.map(({ term }) => term)),
        needs: key.needs,
        run(scope) {
          const reached = key.run(scope) as number;
          return (rungs.find(({ from }) => from <= reached) ?? rungs[rungs.length - 1]).term.run(scope);
        },
      };
    }
    if (!key.among)
      throw new FormulaFault(`What is inside ${groupName}[ ] must be a choice, or a number for a table of numbers.`);
    this.parts += key.among.length;
    const members = key.among.map((name): [string, Term<Scope>] => {
      const member = memberOf(group, name, `"${groupName}" has no`);
      if (!("run" in member)) throw new FormulaFault(`"${groupName}.${name}" isn't one value.`);
      return [name, member];
    });
    const [byName, terms] = [new Map(members), members.map(([, term]) => term)];
    return {
      ...eitherOf(terms),
      needs: needsOf([key, ...terms]),
      run: (scope) => (byName.get(key.run(scope) as string) ?? terms[0]).run(scope),
    };
  }
}

function written(node: jsep.Expression): string {
  const each = node as Node;
  if (each.type === "MemberExpression") return `${written(each.object)}.${written(each.property)}`;
  return each.type === "Identifier" ? each.name : "…";
}

function memberOf<Scope>(group: Group<Scope>, name: string, lack: string): Named<Scope> {
  const found = group.member(name.toLowerCase());
  if (!found) throw new FormulaFault(`${lack} "${name}".${suggestion(name.toLowerCase(), group.names())}`);
  return found;
}

export function constant(value: string | number | boolean): Term<unknown> {
  if (typeof value === "string") return { kind: "text", among: [value], run: () => value };
  const number = tame(Number(value));
  return { kind: "number", run: () => number };
}

/**
 * Compiles a formula once, to be run any number of times. `parts` is how much there was to compile.
 * It throws a `FormulaFault` if it can't.
 */
export function compileFormula<Scope>(
  source: string | number | boolean,
  names: Group<Scope>,
  work: Work,
): Term<Scope> & { readonly parts: number } {
  if (typeof source !== "string") return { ...constant(source), parts: 1 };
  const compiler = new Compiler(names, work);
  const term = compiler.term(parseFormula(source), 0);
  const { steps, parts } = compiler;
  const { run } = term;
  return {
    ...term,
    parts,
    run(scope) {
      work.spend(steps);
      return run(scope);
    },
  };
}
