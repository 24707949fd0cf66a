import type { Grid } from "../../../map/grid";
import type { Point, Space } from "../../../map/units";
import { ARROWS, type ToolKey } from "../../tool";

/** By `code`, so that Num Lock doesn't matter. */
const NUMPAD = new Map<string, Point>([
  ["Numpad7", [-1, -1]],
  ["Numpad8", [0, -1]],
  ["Numpad9", [1, -1]],
  ["Numpad4", [-1, 0]],
  ["Numpad6", [1, 0]],
  ["Numpad1", [-1, 1]],
  ["Numpad2", [0, 1]],
  ["Numpad3", [1, 1]],
]);

const FINE_STEP = 0.25;

/**
 * Where a key leads from a space, if it is a step key. The arrows change the row or column, which on hexes zigzags to
 * a neighbour and so reaches every space. By ruler a step is one space long, or a quarter of one with Alt.
 */
export function stepFor(grid: Grid, { key, code, shift, mod, alt }: ToolKey, from: Space): Space | undefined {
  const heading = mod || shift || (alt && !grid.gridless) ? undefined : (NUMPAD.get(code) ?? ARROWS.get(key));
  if (!heading) return undefined;
  const [x, y] = heading;
  if (grid.hex && x && y) {
    return grid.step(
      from,
      grid.directions.findIndex(([dx, dy]) => dx * x > 0.1 && dy * y > 0.1),
    );
  }
  const length = grid.gridless ? (alt ? FINE_STEP : 1) / Math.hypot(x, y) : 1;
  return [from[0] + x * length, from[1] + y * length];
}
