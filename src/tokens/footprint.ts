import { clampSpace, type Grid, HEX_RADIUS } from "../map/grid";
import type { Ground } from "../map/ground";
import { lengthBetween, TOUCH } from "../map/plane";
import type { Point, Space } from "../map/units";

/** Where a token of some size stands. */
export interface Stand {
  readonly at: Space;
  readonly size: number;
}

/** The three hexes of a size-2 token: the anchor, and its two neighbours in the next row or column. */
function hexTriangle(grid: Grid, at: Space): Space[] {
  const axis = grid.kind === "hex-flat" ? 0 : 1;
  const around = grid.directions.map((_, direction) => grid.step(at, direction));
  return [at, ...around.filter((space) => space[axis] > at[axis])];
}

/** Each further two sizes add a ring of hexes round the anchor (odd sizes) or the triangle (even ones). */
function hexFootprint(grid: Grid, { at, size }: Stand): Space[] {
  const core = size % 2 ? [at] : hexTriangle(grid, at);
  const rings = (size - 1) >> 1;
  const spaces: Space[] = [];
  for (let row = at[1] - rings - 1; row <= at[1] + rings + 1; row++) {
    for (let column = at[0] - rings - 1; column <= at[0] + rings + 1; column++) {
      if (core.some((space) => grid.distance(space, [column, row]) <= rings)) spaces.push([column, row]);
    }
  }
  return spaces;
}

/** The spaces that a token covers, on the grid or off it. On a gridless scene, the unit squares nearest to it. */
export function footprint(grid: Grid, { at, size }: Stand): Space[] {
  const anchor: Space = grid.gridless ? [Math.round(at[0]), Math.round(at[1])] : at;
  if (size === 1) return [anchor];
  if (grid.hex) return hexFootprint(grid, { at, size });
  const spaces: Space[] = [];
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) spaces.push([anchor[0] + column, anchor[1] + row]);
  }
  return spaces;
}

/** A token stands on the highest of its spaces. */
export function heightUnder(ground: Ground, stand: Stand): number {
  if (!ground.hasHeights) return 0;
  if (stand.size === 1 && !ground.grid.gridless) return ground.heightAt(stand.at);
  let highest = -Infinity;
  for (const space of footprint(ground.grid, stand)) highest = Math.max(highest, ground.heightAt(space));
  return highest;
}

/** From the centre of a token's anchor to the token's own centre. */
function centreOffset(grid: Grid, size: number): Point {
  if (!grid.hex) return [(size - 1) / 2, (size - 1) / 2];
  const toCorner = size % 2 ? 0 : HEX_RADIUS;
  return grid.kind === "hex-flat" ? [toCorner, 0] : [0, toCorner];
}

export function tokenCentre(grid: Grid, { at, size }: Stand): Point {
  const anchor = grid.centre(at);
  const offset = centreOffset(grid, size);
  return [anchor[0] + offset[0], anchor[1] + offset[1]];
}

/** Whether all of a token is on the map, and on whole spaces where there is a grid. */
export function isOnMap(grid: Grid, stand: Stand): boolean {
  if (!grid.gridless) return stand.size === 1 ? grid.contains(stand.at) : footprint(grid, stand).every(grid.contains);
  const { at, size } = stand;
  return Math.min(at[0], at[1], grid.columns - size - at[0], grid.rows - size - at[1]) >= -TOUCH;
}

function toHundredths(value: number): number {
  return Math.round((value - 0.5) * 100) / 100;
}

/** Where a token stands if it is dropped with its centre near a point. It is kept on the map, if it fits there. */
export function anchorAt(grid: Grid, size: number, centre: Point): Space {
  const offset = centreOffset(grid, size);
  const point: Point = [centre[0] - offset[0], centre[1] - offset[1]];
  if (!grid.hex) {
    const at: Space = grid.gridless ? [toHundredths(point[0]), toHundredths(point[1])] : grid.spaceAt(point);
    return clampSpace({ columns: grid.columns - size + 1, rows: grid.rows - size + 1 }, at);
  }
  let at = clampSpace(grid, grid.spaceAt(point));
  for (let nudge = 0; nudge < size; nudge++) {
    const outside = footprint(grid, { at, size }).find((space) => !grid.contains(space));
    if (!outside) break;
    const inside = clampSpace(grid, outside);
    at = [at[0] + Math.sign(inside[0] - outside[0]), at[1] + Math.sign(inside[1] - outside[1])];
  }
  return at;
}

/** Whether a point is on a token's spaces, or in its circle on a gridless scene. */
export function coversPoint(grid: Grid, stand: Stand, point: Point): boolean {
  const away = lengthBetween(tokenCentre(grid, stand), point);
  if (grid.gridless) return away <= stand.size / 2;
  if (away > stand.size) return false;
  const [column, row] = grid.spaceAt(point);
  return footprint(grid, stand).some((space) => space[0] === column && space[1] === row);
}
