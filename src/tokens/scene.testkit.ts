import fc from "fast-check";
import { spacesWithin } from "../map/grid";
import { Ground } from "../map/ground";
import { MINIATURES_RULES } from "../map/rules";
import { TERRAIN_KINDS, WALL_KINDS } from "../map/scene";

export const GRIDS = ["square", "hex-pointy", "hex-flat"];

export function piece(id, at, more = {}) {
  const plain = { side: "party", size: 1, elevation: 0, rateBonus: 0 };
  return { id, at, ...plain, small: false, heavyArmor: false, flying: false, down: false, hidden: false, ...more };
}

export const foe = (id, at, more = {}) => piece(id, at, { side: "monsters", ...more });

export const wall = (from, to, kind = "wall", more = {}) => ({ from, to, kind, ...more });

/** Walls get the ids w0, w1, …; `terrain` maps a kind to its spaces; `heights` pairs a space with its own. */
export function groundWith({
  kind = "square",
  columns = 30,
  rows = 12,
  feet = 5,
  walls = [],
  terrain = {},
  heights = [],
  rules = {},
} = {}) {
  const ground = new Ground({ kind, columns, rows, feet }, { ...MINIATURES_RULES, ...rules });
  for (const [at, height] of heights) ground.setHeight(at, height);
  for (const [index, each] of walls.entries()) ground.setWall(`w${index}`, each);
  for (const [name, spaces] of Object.entries(terrain)) for (const at of spaces) ground.setTerrain(at, name);
  return ground;
}

export const allSpaces = (grid) => spacesWithin(grid, [0, 0], Infinity);

const [COLUMNS, ROWS] = [9, 8];
export const anySpace = fc.tuple(fc.nat(COLUMNS - 1), fc.nat(ROWS - 1));

/** Often on a corner or a centre, where the hard cases are, and sometimes off the map. */
const coordinate = fc.oneof(
  fc.integer({ min: -2, max: 20 }).map((halves) => halves / 2),
  fc.integer({ min: -100, max: 1000 }).map((hundredths) => hundredths / 100),
);
export const anyPoint = fc.tuple(coordinate, coordinate);
export const anyWall = fc.record({
  from: anyPoint,
  to: anyPoint,
  kind: fc.constantFrom(...WALL_KINDS),
  open: fc.boolean(),
});

/** Arguments for `groundWith`. */
export const anyScene = fc.record({
  kind: fc.constantFrom(...GRIDS),
  columns: fc.constant(COLUMNS),
  rows: fc.constant(ROWS),
  walls: fc.array(anyWall, { maxLength: 6 }),
  terrain: fc.dictionary(fc.constantFrom(...TERRAIN_KINDS), fc.array(anySpace, { maxLength: 12 })),
});
