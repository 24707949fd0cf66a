import type { Ground } from "../map/ground";
import type { Point, Space } from "../map/units";
import { judgeBudget, type Used } from "./budget";
import { tokenCentre } from "./footprint";
import { walkPath } from "./path";
import type { Mover } from "./steps";

const HEADINGS = 120;
/** In spaces. */
const PRECISION = 0.02;

/** On a gridless scene: the outline of where one straight leg can take a token's centre in the rest of its turn. */
export function rulerReach(ground: Ground, mover: Mover, rate: number, used: Used): Point[] {
  return Array.from({ length: HEADINGS }, (_, index) => {
    const angle = (2 * Math.PI * index) / HEADINGS;
    const out = (length: number): Space => [
      mover.at[0] + length * Math.cos(angle),
      mover.at[1] + length * Math.sin(angle),
    ];
    const reaches = (length: number): boolean => {
      const walk = walkPath(ground, mover, [out(length)]);
      return !walk.barred && judgeBudget(rate, used, walk).result !== "too-far";
    };
    let far = Math.max(rate - used.spent, 1 - used.steps, 0);
    let near = reaches(far) ? far : 0;
    while (far - near > PRECISION) {
      const middle = (near + far) / 2;
      if (reaches(middle)) near = middle;
      else far = middle;
    }
    return tokenCentre(ground.grid, { at: out(near), size: mover.size });
  });
}
