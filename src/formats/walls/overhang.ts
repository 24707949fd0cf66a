import { createGrid } from "../../map/grid";
import { TOUCH } from "../../map/plane";
import type { GridSpec, Wall } from "../../map/scene";
import type { Point } from "../../map/units";
import { canOpen } from "../../map/walls";
import type { Frame } from "../map-file";
import { CRACK } from "./clean";

/**
 * Every other row of hexes is shifted, so its last centre may lie beyond the picture, where the walls have ended.
 * Gives the stubs that carry walls on from that edge, so that nobody steps or sees round their tips.
 */
export function stubsOverEdge(walls: readonly Wall[], spec: GridSpec, frame: Frame): Wall[] {
  const grid = createGrid(spec);
  if (!grid.hex) return [];
  const axis = spec.kind === "hex-pointy" ? 0 : 1;
  const edge = frame.origin[axis] + frame.size[axis];
  const furthest = grid.centre(axis === 0 ? [spec.columns - 1, 1] : [1, spec.rows - 1])[axis];
  if (furthest <= edge + TOUCH) return [];

  const isAtEdge = (point: Point): boolean => point[axis] >= edge - CRACK;
  const stubs = new Map<string, Wall>();
  for (const wall of walls) {
    if (isAtEdge(wall.from) === isAtEdge(wall.to)) continue;
    const from = isAtEdge(wall.from) ? wall.from : wall.to;
    const kind = canOpen(wall) ? "wall" : wall.kind;
    stubs.set(`${kind} ${from}`, { kind, from, to: axis === 0 ? [furthest, from[1]] : [from[0], furthest] });
  }
  return [...stubs.values()];
}
