import type { Grid } from "../../map/grid";
import type { Point, Space } from "../../map/units";
import type { ToolKey } from "../tool";

/** By `key`, and by `code` for the numpad. Home, End and the page keys lie where they do on a numpad. */
const HEADINGS = new Map<string, Point>(
  (
    [
      [[-1, -1], "Numpad7", "Home"],
      [[0, -1], "Numpad8", "ArrowUp"],
      [[1, -1], "Numpad9", "PageUp"],
      [[-1, 0], "Numpad4", "ArrowLeft"],
      [[1, 0], "Numpad6", "ArrowRight"],
      [[-1, 1], "Numpad1", "End"],
      [[0, 1], "Numpad2", "ArrowDown"],
      [[1, 1], "Numpad3", "PageDown"],
    ] as const
  ).flatMap(([heading, ...names]) => names.map((name): [string, Point] => [name, heading])),
);

const FINE_STEP = 0.25;

/**
 * Where a key leads from a space, if it is a step key. The arrows change the row or column, which on hexes zigzags to
 * a neighbour and so reaches every space. By ruler a step is one space long, or a quarter of one with Shift.
 */
export function stepFor(grid: Grid, { key, code, shift, mod, alt }: ToolKey, from: Space): Space | undefined {
  const heading = mod || alt ? undefined : (HEADINGS.get(code) ?? HEADINGS.get(key));
  if (!heading) return undefined;
  const [x, y] = heading;
  if (grid.hex && x && y) {
    return grid.step(
      from,
      grid.directions.findIndex(([dx, dy]) => dx * x > 0.1 && dy * y > 0.1),
    );
  }
  const length = grid.gridless ? (shift ? FINE_STEP : 1) / Math.hypot(x, y) : 1;
  return [from[0] + x * length, from[1] + y * length];
}
