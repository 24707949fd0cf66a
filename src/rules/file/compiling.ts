import { capitalized } from "../../words";
import { type Amount, typedAmount } from "../formula/chance";
import { compileFormula, constant } from "../formula/compile";
import { FormulaFault } from "../formula/parse";
import { amountIn, asText, type Group, numberIn, type Term } from "../formula/terms";
import { Work } from "../formula/work";
import type { Frame } from "./frame";
import { FILE_LIMITS } from "./limits";
import type { Formula, Tags } from "./schema";

export type Path = readonly (string | number)[];
export type Names = Group<Frame>;
export type Read<Result> = ((frame: Frame) => Result) & { readonly needs?: number };

export interface Fault {
  readonly path: Path;
  readonly message: string;
}

const MOST_FAULTS = 100;
const MOST_ROLLS_KEPT = 2000;

/** The fault has been told where it lies, and needn't be again wherever its name is used. */
export class AlreadyTold extends FormulaFault {}

/** "max_hp" as "Max hp". */
export function inWords(name: string): string {
  return capitalized(name).replaceAll("_", " ");
}

export function listed<Item>(given: Item | readonly Item[] | undefined): readonly Item[] {
  return given === undefined ? [] : ([given].flat() as Item[]);
}

/** Each tag with its test. */
function testsOf(tags: Tags | undefined): (readonly [string, Formula])[] {
  return typeof tags === "object" && !Array.isArray(tags)
    ? Object.entries(tags)
    : listed(tags).map((tag) => [tag, true]);
}

export function tagsIn(tags: Tags | undefined): string[] {
  return testsOf(tags).map(([tag]) => tag);
}

/** What all parts of one file share. A faulty formula is noted and stands as 0, so that one reading finds every fault. */
export class Compiling {
  readonly faults: Fault[] = [];
  readonly work = new Work();
  private parts = 0;
  private readonly rolls = new Map<string, ReturnType<typeof typedAmount>>();

  fault(path: Path, message: string): void {
    if (this.faults.length < MOST_FAULTS) this.faults.push({ path, message });
  }

  attempt<Result>(path: Path, otherwise: Result, make: () => Result): Result {
    if (this.faults.length >= MOST_FAULTS) return otherwise;
    try {
      return make();
    } catch (error) {
      if (!(error instanceof FormulaFault)) throw error;
      if (!(error instanceof AlreadyTold)) this.fault(path, error.message);
      return otherwise;
    }
  }

  term(path: Path, source: Formula, names: Names): Term<Frame> | undefined {
    if (this.parts > FILE_LIMITS.parts) return undefined;
    const term = this.attempt(path, undefined, () => compileFormula(source, names, this.work));
    this.parts += term?.parts ?? 0;
    if (term && this.parts > FILE_LIMITS.parts) {
      this.fault(path, `By here, the file's formulas have over ${FILE_LIMITS.parts} parts in all.`);
    }
    return term;
  }

  /** A formula with no dice in it. As a test, it holds unless it is 0. */
  number(path: Path, source: Formula, names: Names): Read<number> {
    return this.checked(path, source, names, numberIn);
  }

  amount(path: Path, source: Formula, names: Names): Read<Amount> {
    return this.checked(path, source, names, amountIn);
  }

  /** One of some words, written as it is, or else a formula that gives one. */
  word(path: Path, source: Formula, words: readonly string[], names: Names): Term<Frame> {
    const word = words.find((each) => each === String(source).toLowerCase());
    return (word ? constant(word) : this.term(path, source, names)) ?? constant(words[0] ?? "");
  }

  /** Text with formulas in braces. */
  text(path: Path, source: string, names: Names): Read<string> {
    if (!source.includes("{")) return () => source;
    const pieces = source
      .split(/\{([^{}]*)\}/)
      .map((piece, i) => (i % 2 ? this.term(path, piece, names) : constant(piece)));
    return (frame) =>
      pieces
        .map((term) => (term ? (term.shown?.(frame) ?? asText(term.run(frame))) : ""))
        .join("")
        .slice(0, 200);
  }

  /** Formulas under labels, such as reasons or refusals. */
  labelled<Result>(
    path: Path,
    given: Readonly<Record<string, Formula>> | undefined,
    names: Names,
    compile: (path: Path, source: Formula, names: Names) => Read<Result>,
  ): { label: Read<string>; value: Read<Result> }[] {
    return Object.entries(given ?? {}).map(([label, source]) => ({
      label: this.text([...path, label], label, names),
      value: compile.call(this, [...path, label], source, names),
    }));
  }

  tags(path: Path, given: Tags | undefined, names: Names): Map<string, Read<number>> {
    return new Map(testsOf(given).map(([tag, test]) => [tag, this.number([...path, tag], test, names)]));
  }

  /** A roll that someone has typed. */
  typed(text: string): ReturnType<typeof typedAmount> {
    let amount = this.rolls.get(text);
    if (amount === undefined) {
      if (this.rolls.size >= MOST_ROLLS_KEPT) this.rolls.clear();
      amount = typedAmount(text);
      this.rolls.set(text, amount);
    }
    return amount;
  }

  private checked<Result>(
    path: Path,
    source: Formula,
    names: Names,
    as: (term: Term<Frame>) => (frame: Frame) => Result,
  ): Read<Result | 0> {
    const term = this.term(path, source, names);
    const run = term && this.attempt(path, undefined, () => as(term));
    return run ? Object.assign((frame: Frame) => run(frame), { needs: term.needs }) : () => 0;
  }
}
