import type { Crossing, Ground } from "../map/ground";
import {
  distanceToSegment,
  lengthBetween,
  pointAlong,
  stretchInCircle,
  stretchInPolygon,
  TOUCH,
  touchAlong,
} from "../map/plane";
import type { Wall, WallKind } from "../map/scene";
import type { Point } from "../map/units";
import type { PlacedWall } from "../map/wall-index";

/** How far a line is shifted to each side, so that it isn't stopped by what it only brushes. */
const HAIR = 0.001;
/** No part of a space, on any grid, is this far from its centre. */
export const WIDEST_SPACE = 0.72;

/** One end of a line: a point, and the true height of whoever stands there. */
export interface LineEnd {
  readonly at: Point;
  readonly height: number;
}

/** A token, or a space of ground, that may stand in the way. */
export interface Body {
  readonly kind: "token" | "ground";
  readonly id: string;
  readonly bottom: number;
  readonly top: number;
  /** Otherwise it is a partial obstacle. */
  readonly blocks: boolean;
  /** The ground that it stands on: the outlines of spaces or, with no grid, a circle. */
  readonly outlines: readonly (readonly Point[])[];
  readonly circle: { readonly centre: Point; readonly radius: number } | undefined;
}

/** What blocks or covers a line, and where the line meets it. */
export interface Obstacle {
  readonly kind: WallKind | Body["kind"];
  readonly id: string;
  readonly at: Point;
}

export interface Shot {
  readonly result: "clear" | "partial" | "blocked";
  /** The penalty, as a positive number; 0 unless the result is partial. */
  readonly cover: number;
  /** The first thing that blocks the line, or the one that gives the most cover. */
  readonly obstacle?: Obstacle;
}

const CLEAR: Shot = { result: "clear", cover: 0, obstacle: undefined };

export function isBetterShot(shot: Shot, than: Shot): boolean {
  return shot.result !== "blocked" && (than.result === "blocked" || shot.cover < than.cover);
}

function shifted(from: Point, to: Point, aside: number): { from: Point; to: Point } {
  const scale = aside / (lengthBetween(from, to) || 1);
  const dx = (from[1] - to[1]) * scale;
  const dy = (to[0] - from[0]) * scale;
  return { from: [from[0] + dx, from[1] + dy], to: [to[0] + dx, to[1] + dy] };
}

/** Where a line that rises by `rise` from the middle of `height` first enters a body, as a share of its length. */
function entersBody(from: Point, to: Point, height: number, rise: number, body: Body): number {
  const { outlines, circle } = body;
  const bottom = body.bottom - height - 0.5;
  const top = body.top - height - 0.5;
  if (!rise && (bottom > 0 || top < 0)) return Infinity;
  const low = rise ? Math.min(bottom / rise, top / rise) : 0;
  const high = rise ? Math.max(bottom / rise, top / rise) : 1;
  const length = Math.sqrt(lengthBetween(from, to) ** 2 + rise ** 2);
  let first = Infinity;
  for (let i = 0; i < (circle ? 1 : outlines.length); i++) {
    const stretch = circle
      ? stretchInCircle(from, to, circle.centre, circle.radius)
      : stretchInPolygon(from, to, outlines[i]);
    const enters = stretch ? Math.max(stretch[0], low) : Infinity;
    if (stretch && (Math.min(stretch[1], high) - enters) * length > TOUCH) first = Math.min(first, enters);
  }
  return first;
}

/** Of two walls that a line meets, the nearer, or else the first by id. */
function isBefore(wall: PlacedWall, share: number, other: Crossing): boolean {
  return share < other.share || (share === other.share && wall.id < other.wall.id);
}

function shoot(
  walls: readonly PlacedWall[],
  start: LineEnd,
  end: LineEnd,
  bodies: readonly Body[],
  aside: number,
): Shot {
  const { from, to } = shifted(start.at, end.at, aside);
  let stop: Crossing | undefined;
  let most: Crossing | undefined;
  for (let i = 0; i < walls.length; i++) {
    const wall = walls[i];
    const share = wall.stopsAttacks || wall.cover > 0 ? touchAlong(from, to, wall.wall.from, wall.wall.to) : undefined;
    if (share === undefined) continue;
    if (wall.stopsAttacks && (!stop || isBefore(wall, share, stop))) stop = { wall, share };
    if (!most || wall.cover > most.wall.cover || (wall.cover === most.wall.cover && isBefore(wall, share, most)))
      most = { wall, share };
  }
  let nearest = stop?.share ?? Infinity;
  let blocker = stop && obstacleAt(stop, from, to);
  let covered = CLEAR;
  for (const body of bodies) {
    const share = entersBody(from, to, start.height, end.height - start.height, body);
    if (share >= nearest) continue;
    const obstacle = { kind: body.kind, id: body.id, at: pointAlong(from, to, share) };
    if (body.blocks) {
      nearest = share;
      blocker = obstacle;
    } else covered = { result: "partial", cover: 1, obstacle };
  }
  if (blocker) return { result: "blocked", cover: 0, obstacle: blocker };
  return most ? { result: "partial", cover: most.wall.cover, obstacle: obstacleAt(most, from, to) } : covered;
}

function obstacleAt({ wall, share }: Crossing, from: Point, to: Point): Obstacle {
  return { kind: wall.wall.kind, id: wall.id, at: pointAlong(from, to, share) };
}

/** The spaces beside a line whose ground is high enough to stop it. */
function addGroundAlong(bodies: Body[], ground: Ground, start: LineEnd, end: LineEnd): void {
  const { grid, lattice } = ground;
  const { cellSteps } = lattice;
  const lowest = Math.min(start.height, end.height);
  const pieces = Math.ceil(lengthBetween(start.at, end.at)) || 1;
  const met: number[] = [];
  for (let piece = 0; piece <= pieces; piece++) {
    const at = grid.spaceAt(pointAlong(start.at, end.at, piece / pieces));
    const under = lattice.cellAt(at[0], at[1]);
    for (let direction = -1; direction < cellSteps.length; direction++) {
      const cell = direction < 0 ? under : under + cellSteps[direction];
      const top = ground.heightIn(cell);
      if (top <= lowest || met.includes(cell, -3 * cellSteps.length)) continue;
      met.push(cell);
      const space = lattice.spaceOf(cell);
      if (!grid.contains(space) || distanceToSegment(grid.centre(space), start.at, end.at) > WIDEST_SPACE) continue;
      const outlines = [grid.corners(space)];
      bodies.push({ kind: "ground", id: "", bottom: -Infinity, top, blocks: true, outlines, circle: undefined });
    }
  }
}

/** The better of the two lines a hair to either side of the one from `start` to `end`. */
export function traceShot(ground: Ground, start: LineEnd, end: LineEnd, tokens: readonly Body[]): Shot {
  const bodies = tokens.slice();
  if (ground.hasHeights) addGroundAlong(bodies, ground, start, end);
  const walls = ground.obstacles.along(start.at, end.at);
  const left = shoot(walls, start, end, bodies, -HAIR);
  if (left.result === "clear") return left;
  const right = shoot(walls, start, end, bodies, HAIR);
  return isBetterShot(right, left) ? right : left;
}

/** Whether this one wall is met on both sides of a line. */
export function standsAcross(wall: Wall, from: Point, to: Point): boolean {
  return [-HAIR, HAIR].every((aside) => {
    const line = shifted(from, to, aside);
    return touchAlong(line.from, line.to, wall.from, wall.to) !== undefined;
  });
}

/** Whether walls that stop sight, and so areas, stand between two points. A line that only brushes one passes. */
export function isSheltered(ground: Ground, from: Point, to: Point): boolean {
  return [-HAIR, HAIR].every((aside) => {
    const line = shifted(from, to, aside);
    return ground.crossings(line.from, line.to, (wall) => wall.stopsSight).length > 0;
  });
}
