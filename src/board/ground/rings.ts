import { type Box, holds } from "../../map/box";
import type { Point } from "../../map/units";

/** A closed outline. */
export interface Ring {
  readonly points: readonly Point[];
  readonly box: Box;
}

export function encloses({ points, box }: Ring, point: Point): boolean {
  if (!holds(box, point)) return false;
  const [x, y] = point;
  let inside = false;
  points.forEach(([ax, ay], index) => {
    const [bx, by] = points[(index + 1) % points.length];
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
  });
  return inside;
}

/** Rock is what an odd number of its rings enclose. */
export function isRock(rock: readonly Ring[], point: Point): boolean {
  return rock.filter((ring) => encloses(ring, point)).length % 2 === 1;
}
