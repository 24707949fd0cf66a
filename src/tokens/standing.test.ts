import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createGrid } from "../map/grid";
import { Ground } from "../map/ground";
import { areAdjacent, tokenDistance } from "./distance";
import { anchorAt, coversPoint, footprint, isOnMap, tokenCentre } from "./footprint";
import { cheapestRoute } from "./route";
import { anyPoint, anySpace, foe, GRIDS, groundWith, piece, wall } from "./scene.testkit";
import { isEnemy } from "./sides";
import { Floor, freeToStop, nearestFreeSpace, occupant } from "./standing";

const gridOf = (kind) => createGrid({ kind, columns: 12, rows: 12, feet: 5 });
const spacesOf = (kind, at, size) => footprint(gridOf(kind), { at, size }).map(String).sort();

describe("footprints", () => {
  test("a square token is n by n from its top-left space", () => {
    expect(spacesOf("square", [1, 2], 2)).toEqual(["1,2", "1,3", "2,2", "2,3"]);
  });

  test("size 2 on hexes is the anchor and its two neighbours in the next row or column", () => {
    expect(spacesOf("hex-pointy", [2, 2], 2)).toEqual(["1,3", "2,2", "2,3"]);
    expect(spacesOf("hex-pointy", [2, 1], 2)).toEqual(["2,1", "2,2", "3,2"]);
    expect(spacesOf("hex-flat", [2, 2], 2)).toEqual(["2,2", "3,1", "3,2"]);
  });

  test("size 3 on hexes is the anchor and its six neighbours, and larger sizes add rings", () => {
    const around = gridOf("hex-flat").neighbours([3, 3]);
    expect(spacesOf("hex-flat", [3, 3], 3)).toEqual([[3, 3], ...around].map(String).sort());
    expect([4, 5, 6].map((size) => spacesOf("hex-flat", [5, 5], size).length)).toEqual([12, 19, 27]);
  });

  test.each(["hex-pointy", "hex-flat"])(
    "a size-2 token steps every way on %s, on whole hexes, and comes home",
    (kind) => {
      const ground = groundWith({ kind });
      const { grid } = ground;
      for (const home of [
        [4, 4],
        [5, 5],
      ]) {
        for (const direction of grid.directions.keys()) {
          const at = grid.step(home, direction);
          const [a, b, c] = footprint(grid, { at, size: 2 });
          expect([grid.distance(a, b), grid.distance(b, c), grid.distance(a, c)]).toEqual([1, 1, 1]);
          expect(cheapestRoute(ground, piece("a", home, { size: 2 }), at).path).toEqual([at]);
          expect(grid.step(at, (direction + 3) % 6)).toEqual(home);
        }
      }
    },
  );

  test.each([...GRIDS, "none"])(
    "a token dropped anywhere lands wholly on a %s map, and can be picked up again",
    (kind) => {
      const grid = gridOf(kind);
      const far = anyPoint.map(([x, y]) => [x * 2 - 3, y * 2 - 3]);
      fc.assert(
        fc.property(far, fc.integer({ min: 1, max: 8 }), (point, size) => {
          const stand = { at: anchorAt(grid, size, point), size };
          expect(isOnMap(grid, stand)).toBe(true);
          expect(anchorAt(grid, size, tokenCentre(grid, stand))).toEqual(stand.at);
          expect(coversPoint(grid, stand, tokenCentre(grid, stand))).toBe(true);
        }),
        { numRuns: 300 },
      );
    },
  );
});

describe("distance", () => {
  test("is between the nearest spaces, or the difference in height if that is larger", () => {
    const ogre = foe("b", [0, 0], { size: 3 });
    expect(tokenDistance(new Ground(gridOf("square")), piece("a", [5, 1], { elevation: 2 }), ogre)).toBe(3);
    expect(tokenDistance(new Ground(gridOf("square")), piece("a", [5, 1], { elevation: 4 }), ogre)).toBe(4);
  });

  test("by ruler is the gap plus 1, and melee reaches 1.5", () => {
    const ogre = foe("b", [0, 0], { size: 3 });
    expect(tokenDistance(new Ground(gridOf("none")), piece("a", [5, 1]), ogre)).toBe(3);
    expect([3.5, 3.51].map((x) => areAdjacent(new Ground(gridOf("none")), piece("a", [x, 1]), ogre))).toEqual([
      true,
      false,
    ]);
  });
});

test("enemies are those of any other side but neutral", () => {
  const sides = ["party", "monsters", "neutral"].map((side) => ({ side }));
  expect(sides.map((other) => isEnemy({ side: "party" }, other))).toEqual([false, true, false]);
  expect(sides.map((other) => isEnemy({ side: "neutral" }, other))).toEqual([true, true, false]);
});

test.each(GRIDS)("on %s, a place is taken just when two footprints share a space", (kind) => {
  const grid = gridOf(kind);
  const size = fc.integer({ min: 1, max: 4 });
  fc.assert(
    fc.property(anySpace, size, anySpace, size, (at, mine, otherAt, theirs) => {
      const [a, b] = [piece("a", at, { size: mine }), foe("b", otherAt, { size: theirs })];
      fc.pre(isOnMap(grid, a));
      const shared = spacesOf(kind, at, mine).some((space) => spacesOf(kind, otherAt, theirs).includes(space));
      expect(occupant(grid, a, [a, b])).toBe(shared ? b : undefined);
      expect(freeToStop(grid, a, [a, b])(at)).toBe(!shared);
    }),
  );
});

describe.each(["square", "none"])("the nearest free space on %s", (kind) => {
  const closet = groundWith({ kind, walls: [wall([1, 0], [1, 3]), wall([0, 3], [1, 3])] });
  const held = (...spaces) => spaces.map((at, index) => foe(`f${index}`, at));

  test("is the wanted one if it is free", () => {
    expect(nearestFreeSpace(closet, piece("a", [5, 5]), [])).toEqual([5, 5]);
  });

  test("is not through a wall, however near", () => {
    expect(nearestFreeSpace(closet, piece("a", [0, 0]), held([0, 0], [0, 1]))).toEqual([0, 2]);
    expect(nearestFreeSpace(closet, piece("a", [0, 0]), held([0, 0], [0, 1], [0, 2]))).toBeUndefined();
  });

  test("is on the map, and off any wall", () => {
    expect(nearestFreeSpace(closet, piece("a", [99, 99], { size: 2 }), [])).toEqual([28, 10]);
    const split = groundWith({ kind, walls: [wall([5.5, 0], [5.5, 12])] });
    expect([
      [4, 5],
      [6, 5],
    ]).toContainEqual(nearestFreeSpace(split, piece("a", [5, 5]), []));
  });
});

test.each([...GRIDS, "none"])("a floor gives each of many tokens the space that it would find alone, on %s", (kind) => {
  const ground = groundWith({ kind, walls: [wall([9, 0], [9, 12]), wall([4, 3], [4, 8])] });
  const standing = [foe("first", [3, 4])];
  const floor = new Floor(ground, standing);
  for (let i = 0; i < 60; i++) {
    const next = piece(`p${i}`, [3, 4 + (i % 2)], { size: 1 + (i % 3), elevation: Number(i % 7 === 0) });
    const at = nearestFreeSpace(ground, next, standing);
    expect(floor.take(next)).toEqual(at);
    if (at) standing.push({ ...next, at });
  }
  expect(standing.length).toBeGreaterThan(20);
  expect(standing.length).toBeLessThan(60);
});
