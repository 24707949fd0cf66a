import { type Box, boxAround, clampTo, grown, overlap, shareArea } from "../../map/box";
import type { Point } from "../../map/units";
import { sumBy } from "../../numbers";

/** In pixels: how far from its point a label starts, and how it backs away from a crowd. */
export const LABEL_GAP = 12;
const STEP = 12;
const FURTHEST = 180;
/** Across, and towards the side that the label prefers. The best comes first. */
const WAYS: readonly Point[] = [
  [0, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];
/** How many covered square pixels are as bad as a step further away. */
const STEP_COST = 80;

export function boxAt([x, y]: Point, [width, height]: Point): Box {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

/** The middle of a label: near `at`, wholly on the screen, and over as little as can be of what is `taken`. */
export function labelPlace(at: Point, size: Point, below: boolean, screen: Box, taken: readonly Box[]): Point {
  const [halfWidth, halfHeight] = [size[0] / 2, size[1] / 2];
  const room = {
    left: halfWidth,
    top: halfHeight,
    right: screen.right - halfWidth,
    bottom: screen.bottom - halfHeight,
  };
  const reach = grown(boxAt(at, size), FURTHEST + Math.max(halfWidth, halfHeight));
  const near = [boxAround(at, LABEL_GAP), ...taken.filter((box) => shareArea(box, reach))];
  let [best, least] = [at, Infinity];
  for (let away = LABEL_GAP; away <= FURTHEST; away += STEP) {
    for (const [rank, [across, along]] of WAYS.entries()) {
      const distance = STEP_COST * (away / STEP + rank / 2);
      if (distance >= least) break;
      const middle = clampTo(room, [
        at[0] + across * (halfWidth + away),
        at[1] + along * (halfHeight + away) * (below ? 1 : -1),
      ]);
      const label = boxAt(middle, size);
      const covered = sumBy(near, (box) => {
        const { left, top, right, bottom } = overlap(box, label);
        return Math.max(right - left, 0) * Math.max(bottom - top, 0);
      });
      if (distance + covered < least) [best, least] = [middle, distance + covered];
    }
  }
  return best;
}
