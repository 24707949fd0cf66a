import fc from "fast-check";
import { expect, test } from "vitest";
import { eachTotal, rollAmount, textOf } from "./chance";
import { compileFormula, constant } from "./compile";
import { FormulaFault } from "./parse";
import { groupOf } from "./terms";
import { Work } from "./work";

const names = groupOf(
  new Map([
    ["level", constant(3)],
    ["kind", { kind: "text", among: ["bow", "axe"], run: () => "axe" }],
    ["gear", groupOf(new Map([["cost", { kind: "number", cells: () => [1, 0, 4] }]]))],
  ]),
);

function evaluate(source, use = (value, _work) => value) {
  const work = new Work();
  const { run } = compileFormula(source, names, work);
  return work.within(500_000, () => use(run(undefined), work), "too much");
}

const oddsOf = (source) =>
  evaluate(source, (amount, work) => {
    const odds = new Map();
    eachTotal(amount, work, (total, chance) => odds.set(total, chance));
    return odds;
  });

test.each([
  ["=1 + 2 * level", 7],
  ["floor((9 - 10) / 2)", -1],
  ["1 / 0", 0],
  ["not level > 5", 1],
  ["IF(level >= 3 AND NOT false, 1, 2)", 1],
  ["level <> 3 or level == 3", 1],
  ['kind = "AXE"', 1],
  ['"a " & kind', "a axe"],
  ["sum(gear.cost) + count(gear.cost) + max(gear.cost, 2)", 11],
  ['has("fire, nonmagical slashing", "slashing")', 0],
  ["highest(2d6 + 1) − 3 × 2", 7],
  ["false and d6 > 3", 0],
])("%s is %s", (source, value) => expect(evaluate(source)).toBe(value));

test.each([
  ["levle", 'Nothing here is called "levle". Did you mean "level"?'],
  ["max(level 2)", 'A sign or a comma is missing between "level" and "2".'],
  ['kind = "sword"', 'This is never "sword". It is one of: bow, axe.'],
  ["kind + 1", "A number is needed here"],
  ["gear.cost + 1", "is a whole column"],
  ["level ? 1 : 2", "if(test, then, otherwise)"],
  ["2d6>=7", "can't show"],
  ["constructor", "Nothing here is called"],
  ["level.constructor", "has no parts"],
  ['gear["__proto__"]', "has no"],
  ["eval(1)", "There is no function"],
  [`${"-".repeat(99)}1`, "nested too deeply"],
  ["1+".repeat(300), "at most 500 characters"],
])("%s is refused: %s", (source, cause) => expect(() => evaluate(source)).toThrow(cause));

test("dice are shown as they would be written", () => {
  expect(
    ["d8 + level - 1", "repeat(level, d6)", "d6 - d4", "dice_in(2d6 + 3)"].map((source) => textOf(evaluate(source))),
  ).toEqual(["d8+2", "3d6", "d6−d4", "2d6"]);
});

test("too many dice or outcomes are given up on", () => {
  expect([evaluate("repeat(200, repeat(200, d6))"), oddsOf("d1000 * d1000"), oddsOf("200d1000kh100")]).toEqual(
    Array(3).fill("too much"),
  );
});

test("the odds of any formula are those of throwing every face", () => {
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom("d4", "d3", "2", "level", "2d2kh1"),
      fc
        .tuple(tie("formula"), fc.constantFrom("+", "-", "*", "/", ">=", "=", "and", "or"), tie("formula"))
        .map((parts) => `(${parts.join(" ")})`),
      fc
        .tuple(fc.constantFrom("max(#, 2)", "repeat(2, #)", "if(d2 = 1, #, 0)", "-#"), tie("formula"))
        .map(([form, inner]) => form.replace("#", inner)),
    ),
  }));
  fc.assert(
    fc.property(formula, (source) => {
      const [amount, thrown] = [evaluate(source), new Map()];
      const walk = (faces, chance) => {
        const asked = [];
        const total = rollAmount(amount, { roll: (sides) => faces[asked.push(sides) - 1] ?? 1 }, []);
        const sides = asked[faces.length];
        if (!sides) thrown.set(total, (thrown.get(total) ?? 0) + chance);
        for (let face = 1; face <= sides; face++) walk([...faces, face], chance / sides);
      };
      walk([], 1);
      const odds = oddsOf(source);
      expect(odds.size).toBe(thrown.size);
      for (const [total, chance] of thrown) expect(odds.get(total)).toBeCloseTo(chance, 12);
    }),
  );
});

test("a mangled formula is refused with a reason, or gives a finite value", () => {
  const pieces =
    `level kind gear gear.cost d6 4d6kh3 999999999999 0 .5 1e999 " "axe" ' ( ) [ ] , . + - * / & = < ! ? : ; and not if( max( sum( repeat( highest( lookup( has( this __proto__`.split(
      " ",
    );
  const mangled = fc
    .array(fc.constantFrom(...pieces, " ", "(1)", "level)"), { maxLength: 6 })
    .map((all) => all.join(""));
  let ran = 0;
  fc.assert(
    fc.property(mangled, (source) => {
      let value;
      try {
        value = evaluate(source, (result) =>
          typeof result === "object" ? rollAmount(result, { roll: () => 1 }, []) : result,
        );
      } catch (error) {
        return void expect(error).toBeInstanceOf(FormulaFault);
      }
      ran++;
      expect(typeof value === "string" || Number.isFinite(value)).toBe(true);
    }),
    { numRuns: 3000 },
  );
  expect(ran).toBeGreaterThan(30);
});
