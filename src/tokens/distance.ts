import type { Grid } from "../map/grid";
import type { Ground } from "../map/ground";
import { lengthBetween, TOUCH } from "../map/plane";
import { feetToSpaces } from "../map/scale";
import type { GridSpec } from "../map/scene";
import { footprint, heightUnder, type Stand, tokenCentre } from "./footprint";

export interface RaisedStand extends Stand {
  readonly elevation: number;
}

/** With the ground under it. */
export function trueHeight(ground: Ground, stand: RaisedStand): number {
  return heightUnder(ground, stand) + stand.elevation;
}

export const BANDS = ["melee", "short", "long"] as const;
export type Band = (typeof BANDS)[number];

const BAND_SPACES: Record<Band, number> = { melee: 1, short: 10, long: 25 };
const GRIDLESS_MELEE = 1.5;
const USUAL_FEET = 5;

/** How many spaces a band reaches. Counted in feet, it keeps the length that it has on a 5-foot map. */
export function bandRange(grid: GridSpec, band: Band, countedIn: "spaces" | "feet" = "spaces"): number {
  if (band === "melee" && grid.kind === "none") return GRIDLESS_MELEE;
  return countedIn === "feet" ? feetToSpaces(grid, BAND_SPACES[band] * USUAL_FEET) : BAND_SPACES[band];
}

/** The shortest band that reaches so far. */
export function bandAt(grid: GridSpec, distance: number, countedIn?: "spaces" | "feet"): Band | undefined {
  return BANDS.find((band) => distance <= bandRange(grid, band, countedIn) + TOUCH);
}

/** Between the nearest spaces of two tokens, whatever their heights. By ruler, it is under 1 if they overlap. */
export function levelDistance(grid: Grid, a: Stand, b: Stand): number {
  if (grid.gridless) {
    return Math.max(0, lengthBetween(tokenCentre(grid, a), tokenCentre(grid, b)) - (a.size + b.size) / 2 + 1);
  }
  if (a.size === 1 && b.size === 1) return grid.distance(a.at, b.at);
  if (!grid.hex) {
    const across = Math.max(0, a.at[0] - (b.at[0] + b.size - 1), b.at[0] - (a.at[0] + a.size - 1));
    const down = Math.max(0, a.at[1] - (b.at[1] + b.size - 1), b.at[1] - (a.at[1] + a.size - 1));
    return grid.distance([0, 0], [across, down]);
  }
  const theirs = footprint(grid, b);
  let nearest = Infinity;
  for (const mine of footprint(grid, a)) {
    for (const space of theirs) nearest = Math.min(nearest, grid.distance(mine, space));
  }
  return nearest;
}

export function tokenDistance(ground: Ground, a: RaisedStand, b: RaisedStand): number {
  const { grid } = ground;
  // Circles that overlap, as one above another may, have a gap of 0.
  return Math.max(
    levelDistance(grid, a, b),
    Math.abs(trueHeight(ground, a) - trueHeight(ground, b)),
    grid.gridless ? 1 : 0,
  );
}

/** A quick test that spares measuring tokens that are far apart: false only if they are over `range` apart. */
export function mayBeWithin(a: Stand, b: Stand, range: number): boolean {
  return Math.max(Math.abs(a.at[0] - b.at[0]), Math.abs(a.at[1] - b.at[1])) <= range + a.size + b.size;
}

/** Within melee reach. */
export function areAdjacent(ground: Ground, a: RaisedStand, b: RaisedStand): boolean {
  const reach = bandRange(ground.grid, "melee");
  return mayBeWithin(a, b, reach) && tokenDistance(ground, a, b) <= reach + TOUCH;
}
