import type { Point } from "../../map/units";
import { CELLS_PER_SPACE, type Cells } from "./cells";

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
