import fc from "fast-check";
import { expect, test } from "vitest";
import { areaSpaces } from "../los/area";
import { caughtIn, placeArea } from "./caught";
import { anyPoint, foe, groundWith, piece, wall } from "./scene.testkit";

const caster = piece("caster", [3, 3]);
const small = (more) => groundWith({ columns: 7, rows: 7, ...more });
const spacesOf = (ground, shape, feet, aim) => areaSpaces(ground, placeArea(ground.grid, caster, { shape, feet }, aim));

function drawn(ground, shape, feet, aim) {
  const rows = Array.from({ length: 7 }, () => [..."......."]);
  for (const [column, row] of spacesOf(ground, shape, feet, aim)) rows[row][column] = "#";
  return rows.map((row) => row.join(""));
}

test("a radius is the spaces within that distance of where it lands", () => {
  expect(spacesOf(small(), "radius", 5, [3.5, 3.5])).toHaveLength(9);
  expect(spacesOf(small({ kind: "hex-flat" }), "radius", 10, [3.2, 4])).toHaveLength(19);
  expect(spacesOf(small({ feet: 10 }), "radius", 15, [3.5, 3.5])).toHaveLength(9);
});

test.each([100, 75, 70.4])("a burst covers the same spaces at %d pixels a space", (pixels) => {
  const clicked = Math.round(3.5 * pixels) / pixels;
  expect(spacesOf(small(), "radius", 5, [clicked, clicked])).toEqual(spacesOf(small(), "radius", 5, [3.5, 3.5]));
});

test("a line is the spaces that it passes through, up to its length, and not those whose corners it clips", () => {
  expect(spacesOf(small(), "line", 10, [4.5, 4.5])).toEqual([
    [4, 4],
    [5, 5],
  ]);
  expect(spacesOf(small(), "line", 15, [5.5, 4.5])).toEqual([
    [4, 3],
    [4, 4],
    [5, 4],
    [6, 4],
    [6, 5],
  ]);
});

test("a line along the edge between two hexes takes both", () => {
  const ground = small({ kind: "hex-pointy" });
  expect(spacesOf(ground, "line", 10, ground.grid.centre([3, 5]))).toEqual([
    [3, 4],
    [4, 4],
    [3, 5],
  ]);
});

test("a cone is the spaces within 45° of the aim, or 30° on hexes", () => {
  // biome-ignore format: a map
  expect(drawn(small(), "cone", 10, [9, 3.5])).toEqual([
    ".......",
    ".....#.",
    "....##.",
    "....##.",
    "....##.",
    ".....#.",
    ".......",
  ]);
  const hexes = small({ kind: "hex-pointy" });
  expect(spacesOf(hexes, "cone", 10, hexes.grid.centre([6, 3]))).toEqual([
    [5, 2],
    [4, 3],
    [5, 3],
    [5, 4],
  ]);
});

test.each(["cone", "line"])("a mirrored %s covers mirrored spaces", (shape) => {
  fc.assert(
    fc.property(anyPoint, ([x, y]) => {
      const mirrored = drawn(small(), shape, 15, [7 - x, y]).map((row) => [...row].reverse().join(""));
      expect(drawn(small(), shape, 15, [x, y])).toEqual(mirrored);
    }),
  );
});

test.each([
  ["wall", 6],
  ["curtain", 6],
  ["window", 9],
  ["fence", 9],
  ["barrier", 9],
])("beside a %s, a burst covers %i spaces", (kind, count) => {
  expect(spacesOf(small({ walls: [wall([4, 0], [4, 7], kind)] }), "radius", 5, [3.5, 3.5])).toHaveLength(count);
});

test.each(["square", "none"])(
  "on %s, tokens shelter nobody, a large one is caught by its edge, and height counts",
  (kind) => {
    const ground = groundWith({ kind });
    const tokens = [
      caster,
      foe("near", [4, 3]),
      foe("behind", [5, 3]),
      foe("ogre", [6, 2], { size: 3 }),
      foe("high", [5, 3], { elevation: 4 }),
      foe("aside", [3, 5]),
      foe("far", [7, 3]),
    ];
    for (const shape of ["line", "cone"]) {
      const area = placeArea(ground.grid, caster, { shape, feet: 15 }, [9, 3.5]);
      expect(caughtIn(ground, area, tokens).map(({ id }) => id)).toEqual(["near", "behind", "ogre"]);
    }
  },
);

test("a large caster's cone starts from its space nearest to the aim", () => {
  const dragon = piece("dragon", [1, 1], { size: 3 });
  expect(placeArea(small().grid, dragon, { shape: "cone", feet: 15 }, [6, 2.5]).origin).toEqual([3, 2]);
});
