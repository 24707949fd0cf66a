import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createGrid, spacesWithin } from "./grid";
import { Lattice } from "./lattice";
import { lengthBetween, stretchInPolygon } from "./plane";
import { feetToSpaces, formatSpaces, formatSpacesLeft } from "./scale";

const gridOf = (kind, columns = 9, rows = 8) => createGrid({ kind, columns, rows, feet: 5 });
const anySpace = fc.tuple(fc.nat(8), fc.nat(7));
const near = (point) => point.map((value) => expect.closeTo(value, 9));

test("centres lie where scenarios say", () => {
  expect(gridOf("square").centre([2, 3])).toEqual([2.5, 3.5]);
  expect(gridOf("hex-pointy").centre([2, 3])).toEqual(near([3, 1 / Math.sqrt(3) + 1.5 * Math.sqrt(3)]));
  expect(gridOf("hex-flat").centre([3, 2])).toEqual(near([1 / Math.sqrt(3) + 1.5 * Math.sqrt(3), 3]));
});

test("a diagonal is 1 on squares, and its true length by ruler", () => {
  expect(gridOf("square").distance([0, 0], [3, 4])).toBe(4);
  expect(gridOf("none").distance([0, 0], [3, 4])).toBe(5);
});

test("feet become whole spaces, rounded down, at least 1", () => {
  expect([5, 6, 10].map((feet) => feetToSpaces({ feet }, 15))).toEqual([3, 2, 1]);
  expect(feetToSpaces({ feet: 10 }, 5)).toBe(1);
});

test("a length just over a whole number is never shown as that number", () => {
  expect([0, 6, 6.000000001, 6.01, 0.1 + 0.2].map(formatSpaces)).toEqual(["0", "6", "6", "6.1", "0.3"]);
});

test("what is left is never shown as more than it is", () => {
  expect([0, 3.75, 6 - 5.7, 1.999999999].map(formatSpacesLeft)).toEqual(["0", "3.7", "0.3", "2"]);
});

describe.each(["square", "hex-pointy", "hex-flat"])("%s", (kind) => {
  const grid = gridOf(kind);
  const spaces = spacesWithin(grid, [0, 0], Infinity);

  test("holds only whole spaces within its columns and rows", () => {
    expect(spaces).toHaveLength(72);
    expect(
      [
        [8, 7],
        [9, 0],
        [0, -1],
        [0.5, 0],
      ].map(grid.contains),
    ).toEqual([true, false, false, false]);
  });

  test("a point belongs to the space with the nearest centre, and lies within its corners", () => {
    const inland = fc.double({ min: 1, max: 6, noNaN: true });
    fc.assert(
      fc.property(inland, inland, (x, y) => {
        const space = grid.spaceAt([x, y]);
        const nearest = Math.min(...spaces.map((each) => lengthBetween([x, y], grid.centre(each))));
        expect(lengthBetween([x, y], grid.centre(space))).toBeCloseTo(nearest, 9);
        expect(stretchInPolygon(grid.centre(space), [x, y], grid.corners(space))).toEqual(near([0, 1]));
      }),
    );
  });

  test("distance is the fewest steps between neighbours", () => {
    fc.assert(
      fc.property(anySpace, anySpace, (from, to) => {
        const nearer = grid.neighbours(from).map((space) => grid.distance(space, to));
        expect(grid.distance(from, to)).toBe(String(from) === String(to) ? 0 : 1 + Math.min(...nearer));
      }),
    );
  });

  test("the bounds just hold every corner", () => {
    const corners = spaces.flatMap(grid.corners);
    const extent = (pick) => [0, 1].map((axis) => pick(...corners.map((corner) => corner[axis])));
    expect(extent(Math.min)).toEqual(near([0, 0]));
    expect(extent(Math.max)).toEqual(near([grid.bounds.width, grid.bounds.height]));
  });

  test.each([
    [9, 8],
    [1, 40],
    [40, 1],
  ])("the lattice of a %i by %i grid numbers spaces and steps alike", (columns, rows) => {
    const shaped = gridOf(kind, columns, rows);
    const lattice = new Lattice(shaped);
    for (const space of spacesWithin(shaped, [0, 0], Infinity)) {
      const cell = lattice.cellOf(space);
      const around = shaped.directions.map((_, direction) => lattice.cellOf(shaped.step(space, direction)));
      expect(lattice.spaceOf(cell)).toEqual(space);
      expect(around).toEqual([...lattice.cellSteps].map((step) => cell + step));
      expect(around.every((next) => next >= 0 && next < lattice.cells)).toBe(true);
    }
  });
});
