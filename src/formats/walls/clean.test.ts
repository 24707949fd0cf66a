import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chain, circle, distanceTo, lengthOf } from "../../map/segments";
import { described } from "../formats.testkit";
import { cleanWalls } from "./clean";
import { isWithin } from "./clip";

const FRAME = { origin: [0, 0], size: [8, 5] };
const make = (kind) => (x1, y1, x2, y2) => ({ from: [x1, y1], to: [x2, y2], kind });
const [wall, door] = [make("wall"), make("door")];
const cleaned = (walls, portals = []) => described(cleanWalls(walls, portals, FRAME).walls);

describe("clipping", () => {
  test("a wall that crosses the picture is kept, though both its ends are outside", () => {
    expect(cleaned([wall(4, -20, 4, 40), wall(9, 0, 9, 5), wall(2, 2, 2, 2)])).toEqual(["wall 4,0 4,5"]);
  });

  test("a wall on the edge stays, even when rounded to just beyond it", () => {
    expect(cleaned([wall(8.000001, 1, 8.000001, 4), wall(1, 0, 3, 0)])).toEqual(["wall 1,0 3,0", "wall 8,1 8,4"]);
  });
});

describe("cutting", () => {
  test("a wall is cut under each portal that runs along it", () => {
    expect(cleaned([wall(4, 0, 4, 5)], [door(4, 2, 4, 1), door(4, 3, 4, 4)])).toEqual([
      "door 4,1 4,2",
      "door 4,3 4,4",
      "wall 4,0 4,1",
      "wall 4,2 4,3",
      "wall 4,4 4,5",
    ]);
  });

  test("a portal a hair off the wall is cut in and joined to it", () => {
    expect(cleaned([wall(4, 0, 4, 5)], [door(4.015, 2, 4.015, 3)])).toEqual([
      "door 4.015,2 4.015,3",
      "wall 4,0 4,2",
      "wall 4,2 4.015,2",
      "wall 4,3 4,5",
      "wall 4,3 4.015,3",
    ]);
  });

  test("a wall that crosses a portal, or runs further off, stays whole", () => {
    expect(cleaned([wall(3, 2.5, 5, 2.6)], [door(4, 2, 4, 3)])).toContain("wall 3,2.5 5,2.6");
    expect(cleaned([wall(4.03, 0, 4.03, 5)], [door(4, 2, 4, 3)])).toContain("wall 4.03,0 4.03,5");
  });
});

describe("bridging", () => {
  test("a crack gets one bridge, and a wider gap none", () => {
    expect(cleaned([wall(4, 0, 4, 2.45), wall(4, 2.55, 4, 5)])).toEqual([
      "wall 4,0 4,2.45",
      "wall 4,2.45 4,2.55",
      "wall 4,2.55 4,5",
    ]);
    expect(cleaned([wall(4, 0, 4, 2.44), wall(4, 2.55, 4, 5)])).toHaveLength(2);
  });

  test("an end is bridged to the nearest point of a wall that it falls short of", () => {
    expect(cleaned([wall(4, 0, 4, 5), wall(1, 2, 3.95, 2)])).toContain("wall 3.95,2 4,2");
  });

  test("an overshoot needs no bridge", () => {
    expect(cleaned([wall(4, 0, 4, 5), wall(1, 2, 4.05, 2)])).toHaveLength(2);
  });

  test("an outline of tiny pieces is closed, not bridged back onto itself", () => {
    const points = circle([4, 2], 0.3, 400).slice(0, -3);
    const { walls } = cleanWalls(
      chain(points).map((piece) => ({ ...piece, kind: "wall" })),
      [],
      FRAME,
    );
    expect(described(walls.slice(points.length - 1))).toEqual(described([wall(...points[0], ...points.at(-1))]));
  });
});

test("thousands of walls piled on one spot are refused", () => {
  const pile = Array.from({ length: 3000 }, (_, i) => wall(4 + i / 1e5, 2, 4 + i / 1e5, 2.05));
  expect(() => cleanWalls(pile, [], FRAME)).toThrow("too tangled");
});

test("whatever is drawn, all that comes out has length, lies on the picture and keeps near the drawing", () => {
  const coordinate = fc.integer({ min: -40, max: 200 }).map((step) => step / 20);
  const some = (kind) =>
    fc.array(fc.tuple(coordinate, coordinate, coordinate, coordinate).map((ends) => make(kind)(...ends)));
  fc.assert(
    fc.property(some("wall"), some("door"), (walls, portals) => {
      for (const out of cleanWalls(walls, portals, FRAME).walls) {
        expect(lengthOf(out)).toBeGreaterThan(1e-6);
        for (const end of [out.from, out.to]) {
          expect(isWithin(FRAME, end)).toBe(true);
          expect(Math.min(...[...walls, ...portals].map((drawn) => distanceTo(drawn, end)))).toBeLessThan(0.002);
        }
      }
    }),
  );
});
