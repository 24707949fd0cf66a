import type { Grid } from "../../map/grid";
import type { Ground } from "../../map/ground";
import { distanceToSegment, nearestShare, pointAlong, TOUCH, touchAlong } from "../../map/plane";
import type { Wall } from "../../map/scene";
import { canOpen } from "../../map/walls";
import { clamp } from "../../numbers";
import { footprint, type Stand, tokenCentre } from "../../tokens/footprint";

/** From a centre: enough for a door that runs through the middle of a diagonal neighbour. */
const ARMS_LENGTH = 1.2;

/** Whether a token stands next to a door, with no wall between. */
export function canReachDoor(ground: Ground, token: Stand, { from, to }: Wall): boolean {
  return footprint(ground.grid, token).some((space) => {
    const centre = ground.grid.centre(space);
    if (distanceToSegment(centre, from, to) > ARMS_LENGTH) return false;
    // A door's very end is shared with its frame.
    const handle = pointAlong(from, to, clamp(nearestShare(centre, from, to), 0.2, 0.8));
    const crossings = ground.crossings(centre, handle, ({ wall, stopsMovement }) => stopsMovement && !canOpen(wall));
    return crossings.every(({ share }) => share > 0.95);
  });
}

/** Whether a door, once shut, would run through a token: over one of its spaces' centres, or between two of them. */
export function standsInDoorway(grid: Grid, token: Stand, { from, to }: Wall): boolean {
  const away = distanceToSegment(tokenCentre(grid, token), from, to);
  if (grid.gridless) return away < token.size / 2 - TOUCH;
  if (away > token.size) return false;
  const centres = footprint(grid, token).map((space) => grid.centre(space));
  return centres.some(
    (a, i) =>
      distanceToSegment(a, from, to) <= TOUCH ||
      centres.slice(0, i).some((b) => touchAlong(a, b, from, to) !== undefined),
  );
}
