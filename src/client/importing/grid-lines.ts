import { mapBox, squareLines } from "../../map/box";
import type { Grid } from "../../map/grid";
import type { Point, Space } from "../../map/units";

/** Hexes are drawn this far round a space, since a whole map of them can be a million lines. */
const HEX_REACH = 40;

const range = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** The grid's lines, as few polylines. */
export function gridLines(grid: Grid, near: Space): Point[][] {
  const { columns, rows } = grid;
  if (!grid.hex) return squareLines(grid, mapBox(grid));
  // Pointy hexes lie in rows and flat ones in columns: `along` is the axis of those lines.
  const along = grid.kind === "hex-pointy" ? 0 : 1;
  const [places, lines] = [along, 1 - along].map((axis) => {
    const count = axis === 0 ? columns : rows;
    const first = Math.max(0, Math.min(near[axis] - HEX_REACH, count - 2 * HEX_REACH));
    return range(first, Math.min(count, first + 2 * HEX_REACH) - 1);
  });
  /** Three corners of one side of a hex, in order along its line. */
  const side = (line: number, place: number, sign: number): Point[] => {
    const space: Space = along === 0 ? [place, line] : [line, place];
    const middle = grid.centre(space)[1 - along];
    return grid
      .corners(space)
      .filter((corner) => sign * (corner[1 - along] - middle) > 0)
      .sort((a, b) => a[along] - b[along]);
  };
  // Two paths weave through each line of hexes, changing sides at every edge between two of them.
  return lines.flatMap((line) => {
    const [one, other] = [1, -1].map((sign) => places.flatMap((place) => side(line, place, place % 2 ? sign : -sign)));
    return [[other[0], ...one, other[other.length - 1]], other];
  });
}
