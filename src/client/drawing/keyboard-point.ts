import { clampSpace, type Grid } from "../../map/grid";
import type { Point } from "../../map/units";
import { tokenCentre } from "../../tokens/footprint";
import type { TableClient } from "../table-client";
import { ARROWS, type ToolKey } from "../tool";

/** The middle of the grid's space under a point; on a gridless scene, the point. */
export function snapped(grid: Grid, at: Point): Point {
  return grid.gridless ? at : grid.centre(clampSpace(grid, grid.spaceAt(at)));
}

/** Where something that is asked for without a pointer goes: the selected token, or the middle of the view. */
export function pointOfInterest(client: TableClient): Point | undefined {
  const [token] = client.selected;
  return token && client.ground ? tokenCentre(client.ground.grid, token) : client.camera?.current().centre;
}

/** One column or row on from a point, if the key is a bare arrow. That reaches every hex too. */
export function stepped(grid: Grid, from: Point, { key, shift, mod }: ToolKey): Point | undefined {
  const step = ARROWS.get(key);
  if (!step || shift || mod) return undefined;
  const [column, row] = grid.spaceAt(from);
  return grid.centre(clampSpace(grid, [column + step[0], row + step[1]]));
}
