import { TOUCH } from "../../map/plane";
import { along, lengthOf, offsetOf, type Segment, shareOf } from "../../map/segments";

/** How near a wall must run to a door or window to count as lying under it. */
export const UNDER = 0.02;

/** The sine of the widest angle that is still parallel: a short wall that crosses a door isn't under it. */
const PARALLEL = 0.1;

/** What is left of a wall once the stretches under these portals are taken out: the wall itself, if there are none. */
export function cutUnder<Item extends Segment>(wall: Item, portals: readonly Segment[]): Item[] {
  const stretches = portals.flatMap((portal) => stretchUnder(wall, portal)).sort((a, b) => a[0] - b[0]);
  if (stretches.length === 0) return [wall];
  const pieces: Item[] = [];
  let kept = 0;
  for (const [start, end] of [...stretches, [1, 1]]) {
    if ((start - kept) * lengthOf(wall) > TOUCH) {
      pieces.push({ ...wall, from: along(wall, kept), to: along(wall, start) });
    }
    kept = Math.max(kept, end);
  }
  return pieces;
}

/** As shares of the wall's length. */
function stretchUnder(wall: Segment, portal: Segment): [start: number, end: number][] {
  const shares = [shareOf(wall, portal.from), shareOf(wall, portal.to)];
  const [start, end] = [Math.max(0, Math.min(...shares)), Math.min(1, Math.max(...shares))];
  const length = (end - start) * lengthOf(wall);
  if (length <= TOUCH) return [];
  const [first, last] = [start, end].map((share) => offsetOf(portal, along(wall, share)));
  const isUnder = Math.max(Math.abs(first), Math.abs(last)) <= UNDER + TOUCH;
  return isUnder && Math.abs(last - first) <= PARALLEL * length ? [[start, end]] : [];
}
