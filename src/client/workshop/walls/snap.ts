import { nearest } from "../../../collections";
import { type Ground, wallsNear } from "../../../map/ground";
import { lengthBetween, TOUCH } from "../../../map/plane";
import { distanceTo, nearestOn } from "../../../map/segments";
import type { Point } from "../../../map/units";
import type { PlacedWall } from "../../../map/wall-index";
import type { ToolPointer } from "../../tool";
import { ontoMap, reachOf } from "../edit-mode";

export interface Snapping {
  readonly snapToGrid: boolean;
  /** For a door or window, which is far more likely meant for the wall than for the corner beside it. */
  readonly favourWalls?: boolean;
  /** Walls that are being moved. */
  readonly ignore?: ReadonlySet<string>;
}

/** However far the view is zoomed out, a wall never pulls from a neighbouring corner. */
export const FURTHEST_PULL = 0.4;
/** Along a wall, a corner that lies on it pulls from this far. */
const CORNER_PULL = 0.3;

export function isOnGrid({ grid }: Ground, { alt }: ToolPointer, snapToGrid: boolean): boolean {
  return snapToGrid && !grid.gridless && !alt;
}

export function wallAt(ground: Ground, at: Point, reach: number): PlacedWall | undefined {
  return nearest(wallsNear(ground, at, reach), ({ wall }) => distanceTo(wall, at));
}

/** A wall's end, else a point on a wall, else the nearest corner. With Alt, just where the pointer is. */
export function snap(ground: Ground, pointer: ToolPointer, { snapToGrid, favourWalls, ignore }: Snapping): Point {
  const at = ontoMap(ground, pointer.at);
  if (pointer.alt) return at;
  const away = (point: Point): number => lengthBetween(point, at);
  const endReach = Math.min(reachOf(pointer), FURTHEST_PULL);
  const walls = wallsNear(ground, at, favourWalls ? FURTHEST_PULL : endReach)
    .filter(({ id }) => !ignore?.has(id))
    .map(({ wall }) => wall);

  const ends = walls.flatMap(({ from, to }) => [from, to]);
  const end = nearest(ends, away, endReach);
  if (end) return end;

  const { grid } = ground;
  const corner = isOnGrid(ground, pointer, snapToGrid) ? nearest(grid.corners(grid.spaceAt(at)), away) : undefined;
  const wall = nearest(walls, (near) => distanceTo(near, at));
  if (!wall) return corner ? tidy(corner) : at;
  const onWall = nearestOn(wall, at);
  if (!corner) return onWall;
  const isCornerOnWall = distanceTo(wall, corner) <= TOUCH;
  const takesCorner = isCornerOnWall
    ? lengthBetween(corner, onWall) <= CORNER_PULL
    : !favourWalls && away(corner) < away(onWall);
  return takesCorner ? tidy(corner) : onWall;
}

/** Three hexes share a corner, and each works it out with its own rounding. */
function tidy([x, y]: Point): Point {
  return [Number(x.toFixed(9)) + 0, Number(y.toFixed(9)) + 0];
}
