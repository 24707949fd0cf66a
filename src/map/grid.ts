import { lengthBetween, swap } from "./plane";
import { DIAGONALS, type Diagonals } from "./rules";
import type { GridKind, GridSpec } from "./scene";
import type { Point, Space } from "./units";

/** A gridless scene keeps unseen unit squares, for terrain and fog: only its `distance` differs from a square grid. */
export interface Grid extends GridSpec {
  readonly hex: boolean;
  readonly gridless: boolean;
  /** What two diagonal steps cost beyond two straight ones: 0, 1 where they alternate, or 2. */
  readonly diagonalExtra: number;
  /** The map runs from (0, 0) to here. */
  readonly bounds: { readonly width: number; readonly height: number };
  /** From a centre to each neighbour's, clockwise. Opposite directions are half the list apart. */
  readonly directions: readonly Point[];
  centre(space: Space): Point;
  /** The whole space under a point, which may be off the grid. */
  spaceAt(point: Point): Space;
  /** Whether this is a whole space of the grid. */
  contains(space: Space): boolean;
  /** The neighbour in one of `directions`, which may be off the grid. */
  step(space: Space, direction: number): Space;
  /** Those on the grid. */
  neighbours(space: Space): Space[];
  /** In steps, as the rule for diagonals counts them, though a neighbour is always 1 away; by ruler if gridless. */
  distance(a: Space, b: Space): number;
  /** Clockwise. */
  corners(space: Space): Point[];
}

interface Tiling extends Pick<Grid, "bounds" | "directions" | "centre" | "spaceAt" | "distance"> {
  /** A space's corners, from its centre. */
  readonly outline: readonly Point[];
}

export const HEX_RADIUS = 1 / Math.sqrt(3);
/** Between the rows of pointy hexes, or the columns of flat ones. */
export const HEX_ROW = Math.sqrt(3) / 2;

function squares(columns: number, rows: number, diagonalExtra = 0): Tiling {
  return {
    bounds: { width: columns, height: rows },
    // biome-ignore format: a compass reads best on one line
    directions: [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]],
    // biome-ignore format: as above
    outline: [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
    centre: (space) => [space[0] + 0.5, space[1] + 0.5],
    spaceAt: (point) => [Math.floor(point[0]) + 0, Math.floor(point[1]) + 0],
    distance(a, b) {
      const along = Math.abs(a[0] - b[0]);
      const down = Math.abs(a[1] - b[1]);
      const longer = Math.max(along, down);
      return longer > 1 ? longer + ((Math.min(along, down) * diagonalExtra) >> 1) : longer;
    },
  };
}

function pointyHexes(columns: number, rows: number): Tiling {
  const centre = (space: Space): Point => [space[0] + 0.5 + (space[1] & 1) / 2, HEX_RADIUS + space[1] * HEX_ROW];
  const nearestInRow = (x: number, row: number): Space => [Math.floor(x - (row & 1) / 2) + 0, row];
  const round = (radius: number, start: number): Point[] =>
    Array.from({ length: 6 }, (_, sixth) => {
      const angle = start + (sixth * Math.PI) / 3;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
  return {
    bounds: { width: columns + (rows > 1 ? 0.5 : 0), height: 2 * HEX_RADIUS + (rows - 1) * HEX_ROW },
    directions: round(1, 0),
    outline: round(HEX_RADIUS, -Math.PI / 2),
    centre,
    spaceAt(point) {
      const row = Math.floor((point[1] - HEX_RADIUS) / HEX_ROW) + 0;
      const above = nearestInRow(point[0], row);
      const below = nearestInRow(point[0], row + 1);
      return lengthBetween(point, centre(above)) <= lengthBetween(point, centre(below)) ? above : below;
    },
    distance(a, b) {
      const down = b[1] - a[1];
      const along = b[0] - (b[1] >> 1) - a[0] + (a[1] >> 1);
      return Math.max(Math.abs(along), Math.abs(down), Math.abs(along + down));
    },
  };
}

function flatHexes(columns: number, rows: number): Tiling {
  const pointy = pointyHexes(rows, columns);
  return {
    bounds: { width: pointy.bounds.height, height: pointy.bounds.width },
    directions: pointy.directions.map(swap).reverse(),
    outline: pointy.outline.map(swap).reverse(),
    centre: (space) => swap(pointy.centre(swap(space))),
    spaceAt: (point) => swap(pointy.spaceAt(swap(point))),
    distance: (a, b) => pointy.distance(swap(a), swap(b)),
  };
}

const TILINGS: Record<GridKind, (columns: number, rows: number, diagonalExtra: number) => Tiling> = {
  square: squares,
  "hex-pointy": pointyHexes,
  "hex-flat": flatHexes,
  none: (columns, rows) => ({ ...squares(columns, rows), distance: lengthBetween }),
};

export function createGrid({ kind, columns, rows, feet, unit }: GridSpec, diagonals: Diagonals = "one"): Grid {
  const diagonalExtra = kind === "square" ? DIAGONALS.indexOf(diagonals) : 0;
  const { outline, ...tiling } = TILINGS[kind](columns, rows, diagonalExtra);
  const fromCentre = (space: Space, offset: Point): Point => {
    const centre = tiling.centre(space);
    return [centre[0] + offset[0], centre[1] + offset[1]];
  };
  const within = (value: number, count: number): boolean => Number.isInteger(value) && value >= 0 && value < count;
  const contains = (space: Space): boolean => within(space[0], columns) && within(space[1], rows);
  const step = (space: Space, direction: number): Space =>
    tiling.spaceAt(fromCentre(space, tiling.directions[direction]));
  return {
    kind,
    columns,
    rows,
    feet,
    unit,
    diagonalExtra,
    hex: outline.length === 6,
    gridless: kind === "none",
    ...tiling,
    contains,
    step,
    neighbours: (space) => tiling.directions.map((_, direction) => step(space, direction)).filter(contains),
    corners: (space) => outline.map((corner) => fromCentre(space, corner)),
  };
}

/** The grid's space nearest to one that may be off it. */
export function clampSpace(grid: Pick<GridSpec, "columns" | "rows">, space: Space): Space {
  return [Math.max(0, Math.min(grid.columns - 1, space[0])), Math.max(0, Math.min(grid.rows - 1, space[1]))];
}

/** The grid's spaces no further than `range` from `origin`, row by row. */
export function spacesWithin(grid: Grid, origin: Space, range: number): Space[] {
  const [left, top] = clampSpace(grid, [Math.floor(origin[0] - range), Math.floor(origin[1] - range)]);
  const [right, bottom] = clampSpace(grid, [Math.ceil(origin[0] + range), Math.ceil(origin[1] + range)]);
  const spaces: Space[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (grid.distance(origin, [column, row]) <= range) spaces.push([column, row]);
    }
  }
  return spaces;
}
