import { type Amount, combine, diceIn, eachTotal, plus, repeated, textOf } from "./chance";
import { FormulaFault } from "./parse";
import { amountIn, asText, type Column, eitherOf, needsOf, numberIn, same, type Term, type Value } from "./terms";
import type { Work } from "./work";

export type Argument<Scope> = Term<Scope> | Column<Scope>;

interface Definition {
  /** How it is written, for a message. */
  readonly form: string;
  readonly takes: readonly [least: number, most: number];
  build<Scope>(given: readonly Argument<Scope>[], work: Work): Term<Scope>;
}

function single<Scope>(given: Argument<Scope>): Term<Scope> {
  if ("cells" in given) throw new FormulaFault("One value is needed here, and this is a column. Try sum(), or max().");
  return given;
}

function column<Scope>(given: Argument<Scope>, work: Work): Column<Scope>["cells"] {
  if (!("cells" in given)) throw new FormulaFault("A column of a list is needed here, such as weapons.name.");
  return (scope) => {
    const cells = given.cells(scope);
    work.spend(cells.length);
    return cells;
  };
}

/** A function of any number of amounts, in which a column stands for all of its cells. */
function overAll(form: string, most: number, of: (amounts: Amount[]) => Amount): Definition {
  return {
    form,
    takes: [1, most],
    build<Scope>(given: readonly Argument<Scope>[], work: Work): Term<Scope> {
      if (given.some(({ kind }) => kind === "text")) throw new FormulaFault(`${form} takes numbers, not text.`);
      const readers = given.map((each): ((scope: Scope) => Value | readonly Value[]) =>
        "cells" in each && most > 1 ? column(each, work) : single(each).run,
      );
      return { ...eitherOf(given), run: (scope) => of(readers.flatMap((read) => read(scope)) as Amount[]) };
    },
  };
}

function arithmetic(name: string, of: (...totals: number[]) => number, most = 1): [string, Definition] {
  const form = `${name}(${most === 1 ? "number" : "a, b, …"})`;
  return [name, overAll(form, most, (amounts) => combine(amounts, of, () => `${name}(${amounts.map(textOf)})`))];
}

const conditional: Definition = {
  form: "if(test, then, otherwise)",
  takes: [3, 3],
  build(given) {
    const [test, yes, no] = given.map(single);
    const [holds, either] = [amountIn(test), { ...eitherOf([yes, no]), needs: needsOf(given) }];
    if (test.kind === "number") return { ...either, run: (scope) => (holds(scope) ? yes : no).run(scope) };
    const readers = [holds, amountIn(yes), amountIn(no)];
    return {
      ...either,
      kind: "dice",
      run(scope) {
        const amounts = readers.map((read) => read(scope));
        const text = (): string => `if(${amounts.map(textOf)})`;
        return combine(amounts, (passed, then, otherwise) => (passed ? then : otherwise), text);
      },
    };
  },
};

const lookup: Definition = {
  form: "lookup(key, column to search, column to give, otherwise)",
  takes: [4, 4],
  build([key, keys, values, otherwise], work) {
    const wanted = single(key);
    const [searched, found] = [keys, values].map((given) => column(given, work));
    const fallback = single(otherwise);
    return {
      ...eitherOf([values, fallback]),
      needs: needsOf([key, otherwise]),
      run(scope) {
        const sought = wanted.run(scope);
        return found(scope)[searched(scope).findIndex((cell) => same(cell, sought))] ?? fallback.run(scope);
      },
    };
  },
};

const has: Definition = {
  form: "has(words with commas, word)",
  takes: [2, 2],
  build([list, item], work) {
    const cells = "cells" in list ? column(list, work) : undefined;
    const sought = single(item);
    return {
      kind: "number",
      needs: needsOf([list, item]),
      run(scope) {
        const all = cells?.(scope) ?? asText(single(list).run(scope)).split(/[,;\n]/);
        work.spend(all.length);
        const word = sought.run(scope);
        return Number(word !== "" && all.some((each) => same(each, word)));
      },
    };
  },
};

const count: Definition = {
  form: "count(column)",
  takes: [1, 1],
  build([given], work) {
    const cells = column(given, work);
    return { kind: "number", run: (scope) => cells(scope).filter(Boolean).length };
  },
};

const repeat: Definition = {
  form: "repeat(times, dice)",
  takes: [2, 2],
  build(given, work) {
    const [times, dice] = [numberIn(single(given[0])), amountIn(single(given[1]))];
    return {
      ...eitherOf(given),
      run(scope) {
        const throws = Math.floor(times(scope));
        work.spend(10 * Math.max(0, throws));
        return repeated(throws, dice(scope));
      },
    };
  },
};

const highest: Definition = {
  form: "highest(dice)",
  takes: [1, 1],
  build([given], work) {
    const dice = amountIn(single(given));
    return {
      kind: "number",
      needs: given.needs,
      run(scope) {
        let most = Number.NEGATIVE_INFINITY;
        eachTotal(dice(scope), work, (total) => {
          most = Math.max(most, total);
        });
        return most;
      },
    };
  },
};

export const FUNCTIONS: ReadonlyMap<string, Definition> = new Map([
  ["if", conditional],
  arithmetic("min", Math.min, 20),
  arithmetic("max", Math.max, 20),
  arithmetic("floor", Math.floor),
  arithmetic("ceil", Math.ceil),
  arithmetic("round", Math.round),
  arithmetic("abs", Math.abs),
  ["sum", overAll("sum(a, b, …)", 20, (amounts) => amounts.reduce(plus, 0))],
  ["count", count],
  ["lookup", lookup],
  ["has", has],
  ["repeat", repeat],
  ["dice_in", overAll("dice_in(roll)", 1, ([amount]) => diceIn(amount))],
  ["highest", highest],
]);
