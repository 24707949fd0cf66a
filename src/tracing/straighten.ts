import { indexSegments } from "../formats/walls/nearby";
import { distanceTo, nearestOn } from "../formats/walls/segments";
import { lengthOf, type Segment } from "../los/sight/stretches";
import { createGrid, type Grid } from "../map/grid";
import { distanceToSegment, lengthBetween, samePoint } from "../map/plane";
import type { GridKind } from "../map/scene";
import type { Point } from "../map/units";
import type { Cells } from "./cells";
import type { Line } from "./skeleton";

/** All in cells. How far a wall may stray from the line that it stands for. */
const STRAY = 1.5;
/** A piece up to this long between two long ones is a rounded corner. */
const BEVEL = 7;
/** A level wall takes in wobbles up to this deep. */
const WOBBLE = 2.6;
const GRID_PULL = 2;
/** A line this near a wall that is already there is that wall. */
export const SAME_WALL = 3;

/** Shared by the walls that meet there, so that moving it keeps them joined. */
interface Corner {
  at: Point;
  /** On a wall that is already there. */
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
  const isTaken = cells.near(
    existing.flatMap((wall) => cells.under(wall)),
    SAME_WALL,
  );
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
  const pieces = lines
    .flatMap((line) => freeRuns(line, isTaken))
    .flatMap((run) => {
      const points = run.map((index) => onMap(cells, index));
      const kept = keptPoints(points, STRAY * cell);
      const own = kept.slice(1).map((last, i) => ({
        from: cornerAt(run[kept[i]]),
        to: cornerAt(run[last]),
        points: points.slice(kept[i], last + 1),
      }));
      return sharpened(own, cell);
    });
  for (const axis of [0, 1]) align(pieces, axis, cell, kind === "square");
  const grid = createGrid({ kind, columns: 1, rows: 1, feet: 5 });
  if (grid.hex) snapToHexes(pieces, grid, GRID_PULL * cell);
  const settled = ({ at, pinned }: Corner): Point =>
    pinned ? at : [Number(at[0].toFixed(6)), Number(at[1].toFixed(6))];
  return merged(pieces)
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
function sharpened(pieces: Piece[], cell: number): Piece[] {
  for (let i = 1; i < pieces.length - 1; i++) {
    const [before, bevel, after] = pieces.slice(i - 1, i + 2).map(span);
    const length = lengthOf(bevel);
    if (length > BEVEL * cell || Math.min(lengthOf(before), lengthOf(after)) < 1.3 * length) continue;
    const [a, b] = [before, after].map(({ from, to }) => [to[0] - from[0], to[1] - from[1]]);
    const cross = a[0] * b[1] - a[1] * b[0];
    if (Math.abs(cross) < 0.8 * lengthOf(before) * lengthOf(after)) continue;
    const share = ((after.from[0] - before.from[0]) * b[1] - (after.from[1] - before.from[1]) * b[0]) / cross;
    const at: Point = [before.from[0] + share * a[0], before.from[1] + share * a[1]];
    if (distanceTo(bevel, at) > SAME_WALL * cell) continue;
    const corner = { at };
    pieces.splice(i - 1, 3, { ...pieces[i - 1], to: corner }, { ...pieces[i + 1], from: corner });
  }
  return pieces;
}

/** Gives each run of walls that nearly keep one x (or y) exactly one: a grid line's, if that is near. */
function align(pieces: readonly Piece[], axis: number, cell: number, toGrid: boolean): void {
  const quantile = ({ points }: Piece, share: number): number =>
    points.map((point) => point[axis]).sort((a, b) => a - b)[Math.floor(share * points.length)];
  // By most of its points, since a rounded corner at either end tilts a wall that is level.
  const isLevel = (piece: Piece): boolean =>
    piece.points.length >= 8 &&
    quantile(piece, 0.8) - quantile(piece, 0.2) <= Math.min(2.1, piece.points.length / 9) * cell;
  const driftOf = ({ from, to }: Piece): number => Math.abs(from.at[axis] - to.at[axis]);
  const level = pieces.filter((piece) => driftOf(piece) <= Math.min(4 * cell, 0.5 * lengthOf(span(piece))));
  const meeting = piecesByCorner(level);
  const done = new Set<Piece>();
  for (const first of level.toSorted((a, b) => b.points.length - a.points.length)) {
    if (done.has(first) || !isLevel(first)) continue;
    const middle = quantile(first, 0.5);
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

/** A wall with both ends near corners of hexes takes those corners. */
function snapToHexes(pieces: readonly Piece[], grid: Grid, pull: number): void {
  for (const { from, to } of pieces) {
    const [start, end] = [from, to].map(({ at }) =>
      grid.corners(grid.spaceAt(at)).find((corner) => lengthBetween(corner, at) <= pull),
    );
    if (!start || !end) continue;
    if (!from.pinned) from.at = start;
    if (!to.pinned) to.at = end;
  }
}

function piecesByCorner(pieces: readonly Piece[]): Map<Corner, Piece[]> {
  const meeting = new Map<Corner, Piece[]>();
  for (const piece of pieces) {
    for (const corner of [piece.from, piece.to]) meeting.set(corner, [...(meeting.get(corner) ?? []), piece]);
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
