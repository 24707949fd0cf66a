import type { Grid } from "../../map/grid";
import type { Point, Space } from "../../map/units";

/** The sides that these spaces don't share with each other. */
export function borderOf(grid: Grid, spaces: readonly Space[]): [Point, Point][] {
  const keyOf = ([column, row]: Space): number => row * 100_000 + column;
  const members = new Set(spaces.map(keyOf));
  const sides: [Point, Point][] = [];
  for (const space of spaces) {
    const [x, y] = grid.centre(space);
    grid.corners(space).forEach((from, index, corners) => {
      const to = corners[(index + 1) % corners.length];
      if (!members.has(keyOf(grid.spaceAt([from[0] + to[0] - x, from[1] + to[1] - y])))) sides.push([from, to]);
    });
  }
  return sides;
}
