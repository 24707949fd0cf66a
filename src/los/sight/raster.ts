import { boxAround, meet } from "../../map/box";
import type { Point } from "../../map/units";
import { clamp } from "../../numbers";
import { CELLS_PER_SPACE, type Cells } from "./cells";
import type { Fan } from "./fan";

/** A cell is judged a hair off its centre, since shadows and diagonal walls run exactly through the centres. */
const SAMPLE_X = 0.5 + 0.00131;
const SAMPLE_Y = 0.5 + 0.00047;

/** The first column of cells that is judged at or beyond this x. */
export function columnFrom(x: number): number {
  return Math.ceil(x * CELLS_PER_SPACE - SAMPLE_X);
}

export function rowFrom(y: number): number {
  return Math.ceil(y * CELLS_PER_SPACE - SAMPLE_Y);
}

export function columnMiddle(column: number): number {
  return (column + SAMPLE_X) / CELLS_PER_SPACE;
}

export function rowMiddle(row: number): number {
  return (row + SAMPLE_Y) / CELLS_PER_SPACE;
}

function flipOutline(cells: Cells, corners: readonly Point[]): void {
  const { top, right, bottom } = cells.box;
  for (let i = 0; i < corners.length; i++) {
    const from = corners[i];
    const to = corners[i + 1 === corners.length ? 0 : i + 1];
    if ((from[1] < top && to[1] < top) || (from[1] > bottom && to[1] > bottom)) continue;
    if (from[0] > right && to[0] > right) continue;
    const run = (to[0] - from[0]) / (to[1] - from[1]);
    const end = Math.min(rowFrom(Math.max(from[1], to[1])), cells.firstRow + cells.rows);
    for (let row = Math.max(rowFrom(Math.min(from[1], to[1])), cells.firstRow); row < end; row++) {
      cells.flip(columnFrom(from[0] + (rowMiddle(row) - from[1]) * run), row);
    }
  }
}

/** Fills an empty frame with polygons that don't overlap. */
export function fillPolygons(cells: Cells, polygons: readonly (readonly Point[])[]): Cells {
  for (const corners of polygons) flipOutline(cells, corners);
  return cells.fillBetweenFlips();
}

export const BEYOND_ANY_MAP = 1e6;
/** No column is this. */
const UNOPENED = -(2 ** 31);

type Outline = Pick<Fan, "eye" | "corners">;

/** Adds the rows from `first` up to `end`, which all lie on one side of the eye, going round from the corner `start`. */
function addHalf(
  cells: Cells,
  { eye, corners }: Outline,
  radius: number,
  start: number,
  first: number,
  end: number,
): void {
  if (first >= end) return;
  // For each row: where its run began, and the first and last columns within the radius.
  const rows = new Int32Array(3 * (end - first));
  for (let row = first, at = 0; row < end; row++, at += 3) {
    const half = Math.sqrt(radius ** 2 - (rowMiddle(row) - eye[1]) ** 2);
    rows[at] = UNOPENED;
    rows[at + 1] = columnFrom(eye[0] - half);
    rows[at + 2] = columnFrom(eye[0] + half);
  }
  for (let i = 0, to = corners[start]; i < corners.length; i++) {
    const from = to;
    to = corners[(start + i + 1) % corners.length];
    const run = (to[0] - from[0]) / (to[1] - from[1]);
    const last = Math.min(rowFrom(Math.max(from[1], to[1])), end);
    for (let row = Math.max(rowFrom(Math.min(from[1], to[1])), first); row < last; row++) {
      const at = 3 * (row - first);
      const column = clamp(columnFrom(from[0] + (rowMiddle(row) - from[1]) * run), rows[at + 1], rows[at + 2]);
      const other = rows[at];
      rows[at] = other === UNOPENED ? column : UNOPENED;
      if (other !== UNOPENED) cells.addRun(row, Math.min(column, other), Math.max(column, other));
    }
  }
}

/**
 * Adds what of a fan lies within `radius` of its eye. Going round the eye, its edge crosses each row in order, so it
 * needs no bitmap of its own and no sorting.
 */
export function addFan(cells: Cells, fan: Outline, radius = BEYOND_ANY_MAP): Cells {
  const { eye, corners } = fan;
  if (radius === 0 || !meet(cells.box, boxAround(eye, radius))) return cells;
  let [highest, lowest] = [0, 0];
  for (let i = 1; i < corners.length; i++) {
    if (corners[i][1] < corners[highest][1]) highest = i;
    if (corners[i][1] > corners[lowest][1]) lowest = i;
  }
  const first = Math.max(cells.firstRow, rowFrom(Math.max(corners[highest][1], eye[1] - radius)));
  const end = Math.min(cells.firstRow + cells.rows, rowFrom(Math.min(corners[lowest][1], eye[1] + radius)));
  addHalf(cells, fan, radius, lowest, first, Math.min(rowFrom(eye[1]), end));
  addHalf(cells, fan, radius, highest, Math.max(rowFrom(eye[1]), first), end);
  return cells;
}

/** Adds all within `radius` of the line between two points, which may be the same. */
export function addStroke(cells: Cells, from: Point, to: Point, radius: number): Cells {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  // Where the stroke's two straight sides are, from its middle line.
  const length = Math.hypot(dx, dy);
  const [sideX, sideY] = [(-dy / length) * radius, (dx / length) * radius];
  const end = Math.min(rowFrom(Math.max(from[1], to[1]) + radius), cells.firstRow + cells.rows);
  for (let row = Math.max(rowFrom(Math.min(from[1], to[1]) - radius), cells.firstRow); row < end; row++) {
    const y = rowMiddle(row);
    let left = Number.POSITIVE_INFINITY;
    let right = Number.NEGATIVE_INFINITY;
    for (let sign = -1; sign <= 1; sign += 2) {
      const cap = sign < 0 ? from : to;
      const half = Math.sqrt(radius ** 2 - (y - cap[1]) ** 2);
      if (half >= 0) {
        left = Math.min(left, cap[0] - half);
        right = Math.max(right, cap[0] + half);
      }
      const share = (y - from[1] - sign * sideY) / dy;
      if (share >= 0 && share <= 1) {
        left = Math.min(left, from[0] + sign * sideX + share * dx);
        right = Math.max(right, from[0] + sign * sideX + share * dx);
      }
    }
    if (left < right) cells.addRun(row, columnFrom(left), columnFrom(right));
  }
  return cells;
}
