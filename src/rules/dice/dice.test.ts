import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { distributionOf } from "./distribution";
import { readRoll } from "./formula";
import { rollFormula, rollTerm } from "./roll";
import { readTerm } from "./term";

function roll(text, faces = [4, 2, 5]) {
  const read = readRoll(text);
  const left = [...faces];
  return read.ok === false ? read : { ...read, ...rollFormula(read, { roll: () => left.shift() ?? 1 }) };
}
const diceOf = ({ parts }) => parts.filter(({ kind }) => kind === "die");
const termOf = (text) => readTerm(text).term;

describe("a typed roll, with the dice showing 4, 2, 5", () => {
  test.each([
    ["1d20 [attack] + 5", 9, 1],
    ["1d8 [fire] + 1d6 [cold]", 6, 2],
    ["1d8[fire]", 4, 1],
    ["1d8+1[+1 sword]", 5, 1],
    ["1d20 ＋5", 9, 1],
    ["1d20\u00a0+\u202f5\u200b", 9, 1],
    ["1d20 adv", 4, 2],
    ["1d20+5 dis", 7, 2],
    ["d20 with advantage + d4 Stealth", 9, 3],
    ["1d20+-1", 3, 1],
    ["1d6 + -1", 3, 1],
    ["-1d6", -4, 1],
    ["2d6r1", 6, 2],
    ["2d6r2", 9, 3],
    ["3d6>4", 1, 3],
    ["3d6cs>=4", 2, 3],
    ["3d6k2", 9, 3],
    ["3d6d1", 9, 3],
    ["3d6dh", 6, 3],
    ["2d4!kh1", 5, 3],
    ["2d4!!kh1", 6, 3],
    ["d% - 2 - 1", 1, 1],
    ["1 + 2 × ( d6 - 1 ) ÷ 9", 1.67, 1],
  ])("%s is %d, of %d dice", (text, total, dice) => {
    expect(roll(text).total).toBe(total);
    expect(diceOf(roll(text))).toHaveLength(dice);
  });

  test.each([
    ...["2d6 fire + 1d4 cold", "2d6 fire 1d4", "d20 attack -1", "d20 attack ➕ 5", "2d6 fire x2", "2d6 fire / 2"],
    ...["d20 plus 5", "d20 Stealth adv", "4d6 drop lowest", "2d6 r1", "3d6 >4", "1d2 0", "1d6²", "d20+5>15"],
    ...["1d8 [fire + 1d6 cold]", "1d8 [fire", "d20 [[1d4]]", "(d20", "d20)", "d20 adv dis", "2d6 adv", "d20+2d"],
    ...["3d6kh4", "3d6dh4", "3d6kh0", "4d6khkl", "0d6", "d0", "d6r<7", "2d6>=7", "d6/0", "1/(1/0)", "d6*1e9"],
  ])("%s is refused", (text) => expect(roll(text).code).toBe("bad-formula"));

  test.each(["Goblin 2", "2nd attack", "half-orc's axe!", "(Stealth)", "DC 15", "disarm", "room-12-trap"])(
    "%s is a label",
    (label) => expect(roll(`d20 ${label}`)).toMatchObject({ label, total: 4 }),
  );

  test("the line says what a comparison meant, and what each die is for", () => {
    expect(roll("3d6>4[hits]").parts.slice(3)).toEqual([
      { kind: "text", text: "(counting dice above 4)" },
      { kind: "text", text: "hits" },
      { kind: "total", value: 1 },
    ]);
  });

  test("dice that never stop still end", () => {
    expect(roll("d6!", Array(99).fill(6)).total).toBe(126);
    expect(roll("d6r<6", []).total).toBe(6);
    expect(roll("20d6!", Array(999).fill(6)).code).toBe("too-many-dice");
    expect(roll("150d6+51d4").code).toBe("too-many-dice");
    expect(roll(`d6${"+1".repeat(50)}`).code).toBe("long-formula");
    expect(roll("(".repeat(100_000)).code).toBe("bad-formula");
  });
});

test("a term is read where it stands, and names and comparisons are left alone", () => {
  expect(readTerm("str + 2d6>=ac", 6)).toEqual({ ok: true, term: { count: 2, sides: 6 }, end: 9 });
  expect(readTerm("2d6 >= 7").end).toBe(3);
  for (const text of ["d20bonus", "dex", "12", "dfence"]) expect(readTerm(text)).toBeUndefined();
});

describe("mangled text", () => {
  const operand = fc.oneof(
    fc.record({ count: fc.integer({ min: 1, max: 4 }), sides: fc.constantFrom(4, 6, 20) }),
    fc.record({ count: fc.integer({ min: 1, max: 30 }) }),
  );
  const gap = fc.constantFrom("", " ", "  ", "\u00a0", "\t", "\u200b");
  const note = fc.constantFrom("", "", "[fire]", " [cold iron]", " fire", " (to hit)", " [", "]", ",", " é ", " 🔥");
  const sign = fc.constantFrom(["+", 1], ["＋", 1], ["➕", 1], ["-", -1], ["−", -1], ["–", -1], ["+-", -1]);

  test("is refused, or rolled whole", () => {
    let rolled = 0;
    const piece = fc.tuple(sign, gap, operand, fc.constantFrom("d", "D", "ｄ"), note, gap);
    fc.assert(
      fc.property(fc.array(piece, { minLength: 1, maxLength: 4 }), (pieces) => {
        let [text, total] = ["d8 ", 1];
        for (const [[written, factor], before, { count, sides }, d, label, after] of pieces) {
          text += `${written}${before}${count}${sides ? d + sides : ""}${label}${after}`;
          total += factor * count;
        }
        const result = roll(text, []);
        if (result.ok === false) return;
        rolled++;
        expect(result.total, text).toBe(total);
      }),
      { numRuns: 3000 },
    );
    expect(rolled).toBeGreaterThan(500);
  });

  test("never throws, and every die that it names is thrown", () => {
    const bits = fc.constantFrom(..."d d 1 2 6 20 d6 2d4 kh l r o ! > = + - * / ( ) [ ] . % adv x".split(" "), " ");
    fc.assert(
      fc.property(fc.array(bits, { maxLength: 8 }), (pieces) => {
        const result = roll(`d6${pieces.join("")}`, []);
        if (result.ok === false) return;
        expect(result.total).not.toBeNaN();
        expect(result.label).not.toMatch(/d\d|\+/);
        expect(diceOf(result).length).toBeGreaterThanOrEqual(result.dice);
      }),
      { numRuns: 3000 },
    );
  });
});

describe("a term's distribution", () => {
  /** Rolls it with every run of faces, down to those too unlikely to matter. */
  function byRolling(term, faces = [], chance = 1, totals = new Map()) {
    let [used, wanted] = [0, 0];
    const dice = {
      roll(sides) {
        if (used === faces.length) wanted = sides;
        return faces[used++] ?? 2;
      },
    };
    const { total } = rollTerm(term, dice);
    if (!wanted) totals.set(total, (totals.get(total) ?? 0) + chance);
    for (let face = 1; face <= wanted && chance > 1e-9; face++)
      byRolling(term, [...faces, face], chance / wanted, totals);
    return totals;
  }

  test.each(
    "2d6 4d6kh3 2d20kl 5d4dh2 5d3kl4 4dF 2d6r1 2d6ro<3 4d6>4 4d4kh2>=3 2d4! 2d4!kh2 2d4!dl 2d4!!kh 2d4!!cs>5 2d4!>=4>2".split(
      " ",
    ),
  )("%s is what rolling gives", (text) => {
    const [exact, rolled] = [distributionOf(termOf(text)), byRolling(termOf(text))];
    for (const total of new Set([...exact.keys(), ...rolled.keys()])) {
      expect(exact.get(total)).toBeCloseTo(rolled.get(total) ?? 0, 6);
    }
  });

  test.each(["40d10", "10d10kh5", "10d10!"])("%s adds up to 1", (text) => {
    expect([...distributionOf(termOf(text)).values()].reduce((a, b) => a + b)).toBeCloseTo(1, 10);
  });

  test.each(["200d1000", "40d20kh20", "d1000000"])("%s is refused", (text) => {
    expect(distributionOf(termOf(text)).code).toBe("too-many-outcomes");
  });
});
