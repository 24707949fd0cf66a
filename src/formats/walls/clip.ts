import { TOUCH } from "../../map/plane";
import { along, lengthOf, type Segment } from "../../map/segments";
import type { Point } from "../../map/units";
import { clamp } from "../../numbers";
import type { Frame } from "../map-file";

/** Exporters round, so a wall along the picture's edge may be written just beyond it. */
const ON_EDGE = 1e-3;

export function isWithin({ origin, size }: Frame, point: Point): boolean {
  return [0, 1].every((axis) => point[axis] >= origin[axis] && point[axis] <= origin[axis] + size[axis]);
}

/** The part of a segment inside the frame, its edge included. */
export function clip<Item extends Segment>(item: Item, frame: Frame): Item | undefined {
  const whole = { from: ontoEdge(frame, item.from, ON_EDGE), to: ontoEdge(frame, item.to, ON_EDGE) };
  let [enters, leaves] = [0, 1];
  for (const axis of [0, 1]) {
    const run = whole.to[axis] - whole.from[axis];
    const low = frame.origin[axis] - whole.from[axis];
    const high = frame.origin[axis] + frame.size[axis] - whole.from[axis];
    if (run === 0) {
      if (low > 0 || high < 0) return undefined;
    } else {
      enters = Math.max(enters, Math.min(low / run, high / run));
      leaves = Math.min(leaves, Math.max(low / run, high / run));
    }
  }
  if (enters >= leaves) return undefined;
  const [from, to] = [enters, leaves].map((share) => ontoEdge(frame, along(whole, share), Infinity));
  return lengthOf({ from, to }) > TOUCH ? { ...item, from, to } : undefined;
}

function ontoEdge({ origin, size }: Frame, point: Point, reach: number): Point {
  const [x, y] = point.map((value, axis) => {
    const inside = clamp(value, origin[axis], origin[axis] + size[axis]);
    return Math.abs(inside - value) <= reach ? inside : value;
  });
  return [x, y];
}
