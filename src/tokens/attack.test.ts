import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { attackLine } from "./attack";
import { bandAt, bandRange } from "./distance";
import { anyScene, anySpace, foe, groundWith, piece, wall } from "./scene.testkit";

const archer = piece("archer", [0, 2]);
const target = foe("target", [6, 2]);
const across = (x, kind, more) => wall([x, 0], [x, 12], kind, more);
const through = (...walls) => attackLine(groundWith({ walls }), archer, target, [], 25);
const past = (others, from = archer, to = target, kind = "square") =>
  attackLine(groundWith({ kind }), from, to, others, 25);

describe("bands", () => {
  test.each([5, 6, 10])("are 1, 10 and 25 spaces at %i feet", (feet) => {
    const bands = [1, 2, 10, 11, 25, 26].map((distance) => bandAt({ kind: "square", feet }, distance));
    expect(bands).toEqual(["melee", "short", "short", "long", "long", undefined]);
  });

  test("may be counted in feet", () => {
    expect(["melee", "short", "long"].map((band) => bandRange({ kind: "square", feet: 10 }, band, "feet"))).toEqual([
      1, 5, 12,
    ]);
  });

  test("count height", () => {
    const above = foe("b", [1, 2], { elevation: 2 });
    expect(attackLine(groundWith(), archer, above, [], 1)).toMatchObject({ result: "out-of-range", distance: 2 });
  });
});

describe("walls", () => {
  test.each([
    ["wall", false, "blocked"],
    ["door", false, "blocked"],
    ["secret-door", false, "blocked"],
    ["curtain", false, "blocked"],
    ["window", false, "partial"],
    ["fence", false, "partial"],
    ["barrier", false, "clear"],
    ["door", true, "clear"],
    ["window", true, "clear"],
  ])("a line through a %s (open: %s) is %s", (kind, open, result) => {
    expect(through(across(3, kind, { open })).result).toBe(result);
  });

  test("the first thing that blocks is named, with where", () => {
    const { obstacle } = through(across(5, "wall"), across(2, "fence"), across(4, "door"));
    expect(obstacle).toEqual({ kind: "door", id: "w2", at: [4, expect.closeTo(2.5, 2)] });
  });

  test("partial obstacles cost 1, once, however many", () => {
    expect(through(across(2, "fence"), across(4, "window")).cover).toBe(1);
  });

  test("with graded cover, the largest counts", () => {
    const line = through(across(2, "fence", { cover: 2 }), across(4, "window", { cover: 4 }), across(5, "fence"));
    expect(line).toMatchObject({ cover: 4, obstacle: { kind: "window" } });
  });
});

describe("grazing", () => {
  const corner = [piece("a", [0, 0]), foe("b", [2, 2])];

  test("a line that brushes a wall's tip passes, and one through a joint doesn't", () => {
    expect(through(wall([3, 0], [3, 2.5])).result).toBe("clear");
    expect(through(wall([3, 0], [3, 2.5]), wall([3, 2.5], [3, 5])).result).toBe("blocked");
    expect(through(wall([3, 0], [3, 2.5]), wall([3, 2.5], [3, 5], "fence")).result).toBe("partial");
  });

  test("a line that brushes an enemy's corner passes, and one between two that touch doesn't", () => {
    expect(past([foe("c", [1, 0])], ...corner).result).toBe("clear");
    expect(past([foe("c", [1, 0]), foe("d", [0, 1])], ...corner).result).toBe("blocked");
  });

  test("a line along the edge between two hexes needs one of them free", () => {
    const ends = [piece("a", [2, 0]), foe("b", [2, 2]), "hex-pointy"];
    expect(past([foe("c", [1, 1])], ...ends).result).toBe("clear");
    expect(past([foe("c", [1, 1]), foe("d", [2, 1])], ...ends).result).toBe("blocked");
  });
});

describe("tokens in the way", () => {
  test("an enemy blocks, and is named", () => {
    expect(past([foe("guard", [3, 2])])).toMatchObject({ result: "blocked", obstacle: { kind: "token", id: "guard" } });
  });

  test.each([{ side: "party" }, { side: "neutral" }, { down: true }, { hidden: true }, { elevation: 1 }])(
    "%o doesn't",
    (traits) => {
      expect(past([foe("guard", [3, 2], traits)]).result).toBe("clear");
    },
  );

  test("a rising line is blocked only where it is at the enemy's height", () => {
    const flyer = foe("b", [6, 2], { elevation: 3 });
    const guardAt = (column, elevation) => past([foe("guard", [column, 2], { elevation })], archer, flyer).result;
    expect([guardAt(1, 0), guardAt(2, 0), guardAt(2, 1), guardAt(4, 1), guardAt(4, 2)]).toEqual([
      "blocked",
      "clear",
      "blocked",
      "clear",
      "blocked",
    ]);
  });

  test("none blocks an attack on an adjacent space", () => {
    expect(past([foe("c", [1, 0]), foe("d", [0, 1])], piece("a", [0, 0]), foe("b", [1, 1])).result).toBe("clear");
  });

  test("by ruler, a token is its circle", () => {
    expect(past([foe("guard", [3, 2.49])], archer, target, "none").result).toBe("blocked");
    expect(past([foe("guard", [3, 2.5])], archer, target, "none").result).toBe("clear");
  });
});

test("with a large token, the best line counts, among the spaces in range", () => {
  const ground = groundWith({ walls: [wall([5.9, 2], [5.9, 4.2])] });
  const ogre = foe("ogre", [6, 2], { size: 2 });
  const shooter = piece("a", [4, 0]);
  const screened = groundWith({ walls: [wall([5.9, 1.7], [5.9, 4.2])] });
  expect(attackLine(ground, shooter, ogre, [], 2).result).toBe("clear");
  expect(attackLine(screened, shooter, ogre, [], 2).result).toBe("blocked");
  expect(attackLine(screened, shooter, ogre, [], 3)).toMatchObject({ result: "clear", distance: 2, to: [7.5, 2.5] });
});

test("walls give the same shot both ways", () => {
  const size = fc.constantFrom(1, 2);
  fc.assert(
    fc.property(anyScene, anySpace, size, anySpace, size, (scene, at, mine, otherAt, theirs) => {
      const ground = groundWith(scene);
      const [a, b] = [piece("a", at, { size: mine }), foe("b", otherAt, { size: theirs })];
      const { result, cover, distance } = attackLine(ground, a, b, [a, b], 6);
      expect(attackLine(ground, b, a, [a, b], 6)).toMatchObject({ result, cover, distance });
    }),
    { numRuns: 300 },
  );
});
