import type { Box } from "../../map/box";
import { pointAlong, type Stretch } from "../../map/plane";
import type { Segment } from "../../map/segments";
import type { Point } from "../../map/units";
import { CELLS_PER_SPACE } from "./cells";

/**
 * The parts of a segment, within a box, that pass a test made once for each cell's width of it. The test is given the
 * middle of that width on the segment's line, even past an end, so the answer doesn't tell where two walls in a line meet.
 */
export function stepsWhere(segment: Segment, box: Box, passes: (at: Point, share: number) => boolean): Stretch[] {
  const { from, to } = segment;
  // Weighted, so that rounding can't choose the axis of a diagonal.
  const axis = Math.abs(to[0] - from[0]) * 1.001 >= Math.abs(to[1] - from[1]) ? 0 : 1;
  const least = Math.max(Math.min(from[axis], to[axis]), axis ? box.top : box.left);
  const most = Math.min(Math.max(from[axis], to[axis]), axis ? box.bottom : box.right);
  const shareAt = (step: number): number => (step / CELLS_PER_SPACE - from[axis]) / (to[axis] - from[axis]);
  const runs: [first: number, end: number][] = [];
  for (let step = Math.floor(least * CELLS_PER_SPACE); step < most * CELLS_PER_SPACE && least < most; step++) {
    const share = shareAt(step + 0.5);
    if (!passes(pointAlong(from, to, share), share)) continue;
    const last = runs.at(-1);
    if (last?.[1] === step) last[1]++;
    else runs.push([step, step + 1]);
  }
  const stretches = runs.map(([first, end]): Stretch => {
    const [one, other] = [shareAt(first), shareAt(end)];
    return [Math.max(0, Math.min(one, other)), Math.min(1, Math.max(one, other))];
  });
  return to[axis] > from[axis] ? stretches : stretches.reverse();
}
