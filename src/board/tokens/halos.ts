import { boxAround, cornersOf } from "../../map/box";
import type { Point } from "../../map/units";
import { circlePoints, type Strokes } from "../draw/strokes";
import { cased } from "../marks/shapes";
import { inkColor, LIGHT_TEXT } from "../palette";

export interface HaloStates {
  readonly selected: boolean;
  readonly targeted: boolean;
  readonly hasTurn: boolean;
  readonly pending: boolean;
}

const CORNERS = cornersOf(boxAround([0, 0], 1));

/** Each state has a shape of its own: a ring, a dashed ring, a pointer over a second ring, and sights at the corners. */
export function drawHalo(strokes: Strokes, centre: Point, width: number, pixel: number, halo: HaloStates): void {
  const [x, y] = centre;
  const radius = 0.48 * width + 2 * pixel;
  const ringed = halo.selected || halo.pending;
  if (halo.hasTurn) {
    const outer = radius + (ringed ? 4 : 0.5) * pixel;
    const tip = y - outer - 5 * pixel;
    const pointer: Point[] = [
      [x, tip],
      [x - 4 * pixel, tip - 6 * pixel],
      [x + 4 * pixel, tip - 6 * pixel],
      [x, tip],
    ];
    cased(strokes, [circlePoints(centre, outer)], inkColor("accent"), 3);
    cased(strokes, [pointer], inkColor("accent"), 5);
  }
  if (ringed) cased(strokes, [circlePoints(centre, radius)], LIGHT_TEXT, 2.25, halo.pending);
  if (halo.targeted) {
    const [far, near] = [radius, 0.55 * radius];
    const sights = CORNERS.map(([across, down]): Point[] => [
      [x + across * far, y + down * near],
      [x + across * far, y + down * far],
      [x + across * near, y + down * far],
    ]);
    cased(strokes, sights, inkColor("bad"), 3.5);
  }
}
