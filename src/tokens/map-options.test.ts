import { describe, expect, test } from "vitest";
import { formatLength, toFeet } from "../map/scale";
import { attackLine } from "./attack";
import { judgeBudget, rateOf, UNMOVED } from "./budget";
import { areAdjacent, tokenDistance } from "./distance";
import { walkPath } from "./path";
import { answerQuestion } from "./referee";
import { foe, groundWith, piece } from "./scene.testkit";

const hero = piece("hero", [0, 0]);
const move = (ground, to, mover = hero) => answerQuestion(ground, [mover], { ask: "move", token: mover.id, to });

describe("diagonals", () => {
  test.each([
    ["one", 5],
    ["alternating", 6],
    ["two", 8],
  ])("%s: five along and three down is %i, to walk and to shoot", (diagonals, spaces) => {
    const ground = groundWith({ rules: { diagonals } });
    expect(move(ground, [5, 3]).cost).toBe(spaces);
    expect(tokenDistance(ground, hero, foe("foe", [5, 3]))).toBe(spaces);
  });

  test("they alternate across the drags of a turn", () => {
    const ground = groundWith({ rules: { diagonals: "alternating" } });
    const { used } = judgeBudget(6, UNMOVED, walkPath(ground, hero, [[1, 1]]));
    expect(walkPath(ground, { ...hero, at: [1, 1] }, [[2, 2]], used).cost).toBe(2);
  });

  test("a diagonal neighbour is adjacent and a free step, though the way round is cheaper", () => {
    const ground = groundWith({ rules: { diagonals: "two" }, terrain: { rubble: [[1, 1]] } });
    expect(areAdjacent(ground, hero, foe("foe", [1, 1]))).toBe(true);
    expect(move(ground, [1, 1])).toEqual({ cost: 3, result: "free-step" });
  });

  test("hexes have none", () => {
    expect(move(groundWith({ kind: "hex-pointy", rules: { diagonals: "two" } }), [2, 4]).cost).toBe(4);
  });
});

describe.each(["square", "hex-pointy", "hex-flat", "none"])("heights on the grid %s", (kind) => {
  const ridge = (height) => groundWith({ kind, heights: Array.from({ length: 12 }, (_, row) => [[3, row], height]) });

  test("a step up or down costs the difference", () => {
    expect(move(ridge(3), [4, 0]).cost).toBe(8);
  });

  test("a climb of more than one space is no free step", () => {
    const foot = piece("hero", [2, 0]);
    expect([1, 2].map((height) => move(ridge(height), [3, 0], foot).result)).toEqual(["free-step", "allowed"]);
  });

  test("a ridge blocks a line below its top, and not one from it", () => {
    const far = foe("foe", [8, 4]);
    expect(attackLine(ridge(2), piece("hero", [0, 4]), far, [], 25)).toMatchObject({
      result: "blocked",
      obstacle: { kind: "ground" },
    });
    expect(attackLine(ridge(2), piece("archer", [3, 4]), far, [], 25).result).toBe("clear");
  });

  test("a ledge of one space is in melee reach from its foot, and one of two isn't", () => {
    const [foot, top] = [piece("hero", [2, 0]), foe("foe", [3, 0])];
    expect([1, 2].map((height) => attackLine(ridge(height), foot, top, [], 1).result)).toEqual([
      "clear",
      "out-of-range",
    ]);
  });
});

test("where tokens give cover and block nothing, a friend or a foe in the line is a partial obstacle", () => {
  const ground = groundWith({ rules: { linesBlockedBy: "nobody", tokensGiveCover: true } });
  for (const between of [piece("friend", [2, 0]), foe("guard", [2, 0])]) {
    const line = attackLine(ground, hero, foe("foe", [4, 0]), [hero, between], 25);
    expect(line).toMatchObject({ result: "partial", cover: 1, obstacle: { id: between.id } });
  }
});

test("a speed and a scale give the rate, in any unit", () => {
  const metric = { feet: toFeet(1.5, "metres"), unit: "metres" };
  expect(rateOf(metric, { ...hero, speed: 40 })).toBe(8);
  expect(rateOf({ feet: toFeet(3, "metres") }, hero)).toBe(3);
  expect(formatLength(metric, 30)).toBe("9 m");
});
