import { addTo } from "../collections";
import { indexSegments } from "../formats/walls/nearby";
import { createGrid, type Grid } from "../map/grid";
import { distanceToSegment, lengthBetween, pointAlong, samePoint } from "../map/plane";
import type { GridKind } from "../map/scene";
import { distanceTo, lengthOf, loop, nearestOn, type Segment } from "../map/segments";
import type { Point } from "../map/units";
import type { Cells } from "./cells";
import type { Line } from "./skeleton";

/** All in cells. How far a wall may stray from the line that it stands for. */
const STRAY = 1.4;
/** A piece up to this long between two long ones is a rounded corner. */
const BEVEL = 9;
/** A level wall takes in wobbles up to this deep. */
const WOBBLE = 2.6;
const GRID_PULL = 2;
/** A line this near a wall that is already there is that wall. */
export const SAME_WALL = 3;

/** Shared by the walls that meet there, so that moving it keeps them joined. */
interface Corner {
  at: Point;
  /** It may not move: it is on a wall that is already there, the picture's edge or a corner of a hex. */
  pinned?: boolean;
}

interface Piece {
  readonly from: Corner;
  readonly to: Corner;
  /** The points of the line that it stands for. */
  readonly points: readonly Point[];
}

/** Lines of cells as few walls, joined to each other and to the `existing` ones, which they don't repeat. */
export function straighten(
  cells: Cells,
  lines: readonly Line[],
  existing: readonly Segment[],
  kind: GridKind,
): Segment[] {
  const cell = 1 / cells.scale[0];
  const isTaken = cells.near(cells.underAll(existing), SAME_WALL);
  const nearby = indexSegments(existing);
  const corners = new Map<number, Corner>();
  const cornerAt = (index: number): Corner => {
    const at = onMap(cells, index);
    const reach = (SAME_WALL + 2) * cell;
    const pin = isTaken[index] ? pinOn(nearby({ from: at, to: at }, reach), at, reach) : undefined;
    const corner = corners.get(index) ?? { at: pin ?? at, pinned: pin !== undefined || cells.inset(index) === 0 };
    corners.set(index, corner);
    return corner;
  };
  const grid = createGrid({ kind, columns: 1, rows: 1, feet: 5 });
  const pieces = lines
    .flatMap((line) => freeRuns(line, isTaken))
    .flatMap((run): Piece[] => {
      const points = run.map((index) => onMap(cells, index));
      const [first, last] = [cornerAt(run[0]), cornerAt(run[run.length - 1])];
      const sides = grid.hex ? alongHexes(points, first, last, grid, GRID_PULL * cell) : undefined;
      if (sides) return sides;
      const kept = keptPoints(points, STRAY * cell);
      return kept.slice(1).map((end, i) => ({
        from: cornerAt(run[kept[i]]),
        to: cornerAt(run[end]),
        points: points.slice(kept[i], end + 1),
      }));
    });
  for (const axis of [0, 1]) align(pieces, axis, cell, kind === "square");
  const settled = ({ at, pinned }: Corner): Point =>
    pinned ? at : [Number(at[0].toFixed(6)), Number(at[1].toFixed(6))];
  return sharpened(merged(pieces), cell)
    .map(({ from, to }) => ({ from: settled(from), to: settled(to) }))
    .filter(({ from, to }) => !samePoint(from, to));
}

/** A cell's centre, or for one at the picture's edge, the edge itself. */
function onMap(cells: Cells, index: number): Point {
  const [x, y] = cells.place(index);
  const outward = (step: number): number =>
    (Number(cells.inset(index + step) < 0) - Number(cells.inset(index - step) < 0)) / 2;
  return cells.toMap([x + outward(1), y + outward(cells.width)]);
}

/** The stretches of a line that lie on no wall yet, each with the taken cell at either end. */
function freeRuns(line: Line, isTaken: Uint8Array): Line[] {
  const runs: Line[] = [];
  for (let start = 0; start < line.length; start++) {
    if (isTaken[line[start]]) continue;
    let end = start;
    while (end < line.length && !isTaken[line[end]]) end++;
    runs.push(line.slice(Math.max(0, start - 1), end + 1));
    start = end;
  }
  return runs;
}

/** Where to join a wall: at an end if one is within reach, or else at its nearest point. */
function pinOn(walls: readonly Segment[], at: Point, reach: number): Point | undefined {
  const [wall] = walls.toSorted((a, b) => distanceTo(a, at) - distanceTo(b, at));
  if (!wall) return undefined;
  const foot = nearestOn(wall, at);
  return [wall.from, wall.to].find((end) => lengthBetween(end, foot) <= reach / 2) ?? foot;
}

/** Douglas and Peucker's simplification, as indices. */
function keptPoints(points: readonly Point[], stray: number): number[] {
  const kept = [0];
  for (const ahead = [points.length - 1]; ahead.length > 0; ) {
    const [first, last] = [kept[kept.length - 1], ahead[ahead.length - 1]];
    let [furthest, most] = [last, stray];
    for (let i = first + 1; i < last; i++) {
      const away = distanceToSegment(points[i], points[first], points[last]);
      if (away > most) [furthest, most] = [i, away];
    }
    if (furthest === last) kept.push(...ahead.splice(-1));
    else ahead.push(furthest);
  }
  return kept;
}

function span({ from, to }: Piece): Segment {
  return { from: from.at, to: to.at };
}

/** Gives back the corners that blurring has cut off. */
function sharpened(pieces: readonly Piece[], cell: number): Piece[] {
  const meeting = piecesByCorner(pieces);
  const bevels = new Set<Piece>();
  for (const piece of pieces) {
    const length = lengthOf(span(piece));
    const ends = [piece.from, piece.to];
    if (length > BEVEL * cell || ends.some((end) => end.pinned)) continue;
    const pair = ends.flatMap((end) => meeting.get(end)?.filter((other) => other !== piece) ?? []);
    if (ends.some((end) => meeting.get(end)?.length !== 2)) continue;
    if (pair.length !== 2 || pair.some((other) => bevels.has(other))) continue;
    const [before, after] = pair.map(span);
    if (Math.min(lengthOf(before), lengthOf(after)) < 1.2 * length) continue;
    const [a, b] = [before, after].map(({ from, to }) => [to[0] - from[0], to[1] - from[1]]);
    const cross = a[0] * b[1] - a[1] * b[0];
    if (Math.abs(cross) < 0.9 * lengthOf(before) * lengthOf(after)) continue;
    const share = ((after.from[0] - before.from[0]) * b[1] - (after.from[1] - before.from[1]) * b[0]) / cross;
    const at = pointAlong(before.from, before.to, share);
    if (distanceTo(span(piece), at) > (BEVEL / 2) * cell) continue;
    for (const end of ends) end.at = at;
    bevels.add(piece);
  }
  return pieces.filter((piece) => !bevels.has(piece));
}

/** Gives each run of walls that nearly keep one x (or y) exactly one: a grid line's, if that is near. */
function align(pieces: readonly Piece[], axis: number, cell: number, toGrid: boolean): void {
  const quantile = ({ points }: Piece, share: number): number =>
    points.map((point) => point[axis]).sort((a, b) => a - b)[Math.floor(share * points.length)];
  // By most of its points, since a rounded corner at either end tilts a wall that is level.
  const isLevel = (piece: Piece): boolean =>
    piece.points.length >= 8 &&
    quantile(piece, 0.8) - quantile(piece, 0.2) <= Math.min(2.1, piece.points.length / 12) * cell;
  const driftOf = ({ from, to }: Piece): number => Math.abs(from.at[axis] - to.at[axis]);
  const level = pieces.filter((piece) => driftOf(piece) <= Math.min(4 * cell, 0.5 * lengthOf(span(piece))));
  const meeting = piecesByCorner(level);
  const done = new Set<Piece>();
  for (const first of level.toSorted((a, b) => b.points.length - a.points.length)) {
    // A short piece is level only if it leaves a grid line that it is already on by very little.
    const held = [first.from, first.to].map(({ at }) => at[axis]).find((value) => toGrid && Number.isInteger(value));
    const middle = isLevel(first) ? quantile(first, 0.5) : driftOf(first) <= 1.6 * cell ? held : undefined;
    if (done.has(first) || middle === undefined) continue;
    const carriesOn = (next: Piece): boolean =>
      (isLevel(next) && Math.abs(quantile(next, 0.5) - middle) <= 1.1 * cell) ||
      [next.from, next.to].every(({ at }) => Math.abs(at[axis] - middle) <= WOBBLE * cell);
    const run = new Set([first]);
    for (const { from, to } of run) {
      for (const next of [from, to].flatMap((corner) => meeting.get(corner) ?? [])) {
        if (!done.has(next) && carriesOn(next)) run.add(next);
      }
    }
    const corners = [...run].flatMap(({ from, to }) => [from, to]);
    const pins = corners.filter(({ pinned }) => pinned).map(({ at }) => at[axis]);
    const line =
      [...pins, ...(toGrid ? [Math.round(middle)] : [])].find(
        (value) => Math.abs(value - middle) <= Math.min(0.2, GRID_PULL * cell),
      ) ?? middle;
    for (const corner of corners) if (!corner.pinned) corner.at = axis ? [corner.at[0], line] : [line, corner.at[1]];
    for (const piece of run) done.add(piece);
  }
}

/** The sides of hexes that a line follows, if nearly all of it does. */
function alongHexes(
  points: readonly Point[],
  first: Corner,
  last: Corner,
  grid: Grid,
  pull: number,
): Piece[] | undefined {
  const hexAt = (point: Point): Point[] => grid.corners(grid.spaceAt(point));
  const isOnSide = (point: Point): boolean => loop(hexAt(point)).some((side) => distanceTo(side, point) <= pull);
  if (points.filter(isOnSide).length < 0.9 * points.length) return undefined;
  const nearest = points.map(
    (point) => hexAt(point).sort((a, b) => lengthBetween(a, point) - lengthBetween(b, point))[0],
  );
  const passed = nearest.filter((at, i) => i === 0 || !samePoint(at, nearest[i - 1]));
  if (passed.length < 3) return undefined;
  if (!first.pinned) Object.assign(first, { at: passed[0], pinned: true });
  if (!last.pinned) Object.assign(last, { at: passed[passed.length - 1], pinned: true });
  const corners = [first, ...passed.slice(1, -1).map((at) => ({ at, pinned: true })), last];
  return corners.slice(1).map((to, i) => ({ from: corners[i], to, points: [] }));
}

function piecesByCorner(pieces: readonly Piece[]): Map<Corner, Piece[]> {
  const meeting = new Map<Corner, Piece[]>();
  for (const piece of pieces) {
    for (const corner of [piece.from, piece.to]) addTo(meeting, corner, piece);
  }
  return meeting;
}

/** Two pieces in line, with nothing else at their joint, become one. */
function merged(pieces: readonly Piece[]): Piece[] {
  const all = new Set(pieces);
  const meeting = piecesByCorner(pieces);
  for (const [corner, pair] of meeting) {
    if (pair.length !== 2 || corner.pinned) continue;
    const [from, to] = pair.map((piece) => (piece.from === corner ? piece.to : piece.from));
    if (from === to || distanceToSegment(corner.at, from.at, to.at) > 0.02) continue;
    const whole = { from, to, points: [] };
    for (const [i, end] of [from, to].entries()) {
      all.delete(pair[i]);
      const there = meeting.get(end) ?? [];
      there[there.indexOf(pair[i])] = whole;
    }
    all.add(whole);
  }
  return [...all];
}
