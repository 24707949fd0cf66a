import type { Ground } from "../map/ground";
import { lengthBetween, pointAlong, type Stretch, stretchInPolygon, TOUCH, touchAlong } from "../map/plane";
import type { Wall, WallKind } from "../map/scene";
import type { Point } from "../map/units";

/** How far a line is shifted to each side, so that it isn't stopped by what it only brushes. */
const HAIR = 0.001;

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
  /** The parts of a line that run over the ground it stands on. */
  stretches(from: Point, to: Point): Stretch[];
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

const CLEAR: Shot = { result: "clear", cover: 0 };

export function isBetterShot(shot: Shot, than: Shot): boolean {
  return shot.result !== "blocked" && (than.result === "blocked" || shot.cover < than.cover);
}

function shifted(from: Point, to: Point, aside: number): [Point, Point] {
  const scale = aside / (lengthBetween(from, to) || 1);
  const dx = (from[1] - to[1]) * scale;
  const dy = (to[0] - from[0]) * scale;
  return [
    [from[0] + dx, from[1] + dy],
    [to[0] + dx, to[1] + dy],
  ];
}

/** Where a line that rises by `rise` from the middle of `height` first enters a body, as a share of its length. */
function entersBody(from: Point, to: Point, height: number, rise: number, body: Body): number {
  const [bottom, top] = [body.bottom - height - 0.5, body.top - height - 0.5];
  if (!rise && (bottom > 0 || top < 0)) return Infinity;
  const low = rise ? Math.min(bottom / rise, top / rise) : 0;
  const high = rise ? Math.max(bottom / rise, top / rise) : 1;
  const length = Math.hypot(lengthBetween(from, to), rise);
  let first = Infinity;
  for (const stretch of body.stretches(from, to)) {
    const enters = Math.max(stretch[0], low);
    if ((Math.min(stretch[1], high) - enters) * length > TOUCH) first = Math.min(first, enters);
  }
  return first;
}

function shoot(ground: Ground, start: LineEnd, end: LineEnd, bodies: readonly Body[], aside: number): Shot {
  const [from, to] = shifted(start.at, end.at, aside);
  const crossings = ground.crossings(from, to, (wall) => wall.stopsAttacks || wall.cover > 0);
  const stop = crossings.find(({ wall }) => wall.stopsAttacks);
  let nearest = stop?.share ?? Infinity;
  let blocker: Omit<Obstacle, "at"> | undefined = stop && { kind: stop.wall.wall.kind, id: stop.wall.id };
  let covered = CLEAR;
  for (const body of bodies) {
    const share = entersBody(from, to, start.height, end.height - start.height, body);
    if (share >= nearest) continue;
    const { kind, id } = body;
    if (body.blocks) [nearest, blocker] = [share, { kind, id }];
    else covered = { result: "partial", cover: 1, obstacle: { kind, id, at: pointAlong(from, to, share) } };
  }
  if (blocker) return { result: "blocked", cover: 0, obstacle: { ...blocker, at: pointAlong(from, to, nearest) } };
  if (!crossings.length) return covered;
  const { wall, share } = crossings.reduce((most, next) => (next.wall.cover > most.wall.cover ? next : most));
  const obstacle = { kind: wall.wall.kind, id: wall.id, at: pointAlong(from, to, share) };
  return { result: "partial", cover: wall.cover, obstacle };
}

/** The spaces beside a line whose ground is high enough to stop it. */
function groundAlong(ground: Ground, start: LineEnd, end: LineEnd): Body[] {
  const { grid, lattice } = ground;
  const lowest = Math.min(start.height, end.height);
  const pieces = Math.ceil(lengthBetween(start.at, end.at)) || 1;
  const bodies = new Map<number, Body>();
  for (let piece = 0; piece <= pieces; piece++) {
    const under = grid.spaceAt(pointAlong(start.at, end.at, piece / pieces));
    for (const space of [under, ...grid.neighbours(under)]) {
      const top = ground.heightAt(space);
      if (top <= lowest) continue;
      const stretches: Body["stretches"] = (from, to) =>
        [stretchInPolygon(from, to, grid.corners(space))].filter((stretch) => stretch !== undefined);
      bodies.set(lattice.cellOf(space), { kind: "ground", id: "", bottom: -Infinity, top, blocks: true, stretches });
    }
  }
  return [...bodies.values()];
}

/** The better of the two lines a hair to either side of the one from `start` to `end`. */
export function traceShot(ground: Ground, start: LineEnd, end: LineEnd, tokens: readonly Body[]): Shot {
  const bodies = ground.hasHeights ? [...tokens, ...groundAlong(ground, start, end)] : tokens;
  const left = shoot(ground, start, end, bodies, -HAIR);
  if (left.result === "clear") return left;
  const right = shoot(ground, start, end, bodies, HAIR);
  return isBetterShot(right, left) ? right : left;
}

/** Whether this one wall is met on both sides of a line. */
export function standsAcross(wall: Wall, from: Point, to: Point): boolean {
  return [-HAIR, HAIR].every((aside) => touchAlong(...shifted(from, to, aside), wall.from, wall.to) !== undefined);
}

/** Whether walls that stop sight, and so areas, stand between two points. A line that only brushes one passes. */
export function isSheltered(ground: Ground, from: Point, to: Point): boolean {
  return [-HAIR, HAIR].every(
    (aside) => ground.crossings(...shifted(from, to, aside), (wall) => wall.stopsSight).length > 0,
  );
}
