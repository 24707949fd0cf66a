import type { Box } from "../../map/box";
import { lengthOf, partOf, type Segment } from "../../map/segments";
import type { Point } from "../../map/units";
import { CELLS_PER_SPACE, Cells } from "./cells";
import { columnFrom, columnMiddle, rowFrom, rowMiddle } from "./raster";

/** Walls are drawn on by this much, in spaces, so that a fill doesn't run out through a slip of the hand. */
const SEAL = 0.1;

/** The cells that can't be entered from the left, and those that can't be entered from above. */
function barsOf(walls: Iterable<Segment>, frame: Cells): { left: Cells; above: Cells } {
  const [left, above] = [frame.blank(), frame.blank()];
  const { box } = frame;
  for (const wall of walls) {
    const more = SEAL / lengthOf(wall);
    if (!Number.isFinite(more)) continue;
    const { from, to } = partOf(wall, [-more, 1 + more]);
    const run = (to[0] - from[0]) / (to[1] - from[1]);
    const lastRow = rowFrom(Math.min(box.bottom, Math.max(from[1], to[1])));
    for (let row = rowFrom(Math.max(box.top, Math.min(from[1], to[1]))); row < lastRow; row++) {
      const column = columnFrom(from[0] + (rowMiddle(row) - from[1]) * run);
      left.addRun(row, column, column + 1);
    }
    const lastColumn = columnFrom(Math.min(box.right, Math.max(from[0], to[0])));
    for (let column = columnFrom(Math.max(box.left, Math.min(from[0], to[0]))); column < lastColumn; column++) {
      above.addRun(rowFrom(from[1] + (columnMiddle(column) - from[0]) / run), column, column + 1);
    }
  }
  return { left, above };
}

/** The ground within `bounds` that can be reached from a point without crossing a wall. */
export function roomAround(walls: Iterable<Segment>, at: Point, bounds: Box): Cells {
  const room = Cells.over(bounds);
  const bars = barsOf(walls, room);
  const [left, right] = [columnFrom(bounds.left), columnFrom(bounds.right)];
  const [top, bottom] = [rowFrom(bounds.top), rowFrom(bounds.bottom)];
  const seeds = [Math.floor(at[0] * CELLS_PER_SPACE), Math.floor(at[1] * CELLS_PER_SPACE)];
  while (seeds.length > 0) {
    const [x, y] = seeds.splice(-2);
    if (x < left || x >= right || y < top || y >= bottom || room.has(x, y)) continue;
    let start = x;
    while (start > left && !bars.left.has(start, y)) start--;
    const end = bars.left.nextIn(y, x + 1, right);
    room.addRun(y, start, end);
    for (const next of [y - 1, y + 1]) {
      const openFrom = (column: number): number => bars.above.nextIn(Math.max(y, next), column, end, false);
      // One seed is enough for each run of cells beside this one.
      for (let column = openFrom(start); column < end; column = openFrom(bars.left.nextIn(next, column + 1, end))) {
        seeds.push(column, next);
      }
    }
  }
  return room;
}
