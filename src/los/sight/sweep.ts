import { type Box, boxAround, enclosing, overlap } from "../../map/box";
import type { Point } from "../../map/units";
import { Fan } from "./fan";
import { AHEAD_X, AHEAD_Y, HAIR, Horizon, Projection } from "./quarter";

export interface Blocker {
  readonly x1: number;
  readonly y1: number;
  readonly x2: number;
  readonly y2: number;
  readonly stopsSight: boolean;
}

export interface Blockers<Item extends Blocker> {
  /** At least those that touch the box. */
  inBox(left: number, top: number, right: number, bottom: number): readonly Item[];
}

/** How deep the first band of walls is, in spaces, and how much deeper each is than the last. */
const FIRST_BAND = 3;
const BAND_GROWTH = 1.6;
/** A band is searched as a box, which round a thin slanting ray holds walls by the square of its depth. */
const DEEPEST_BAND = 12;
/** Keeps an eye that stands on the map's edge inside it. */
const INSIDE = 1e-3;

function frame(quarter: number, eye: Point, box: Box): Horizon {
  const horizon = new Horizon();
  const seen = new Projection();
  const [left, top, right, bottom] = [box.left - eye[0], box.top - eye[1], box.right - eye[0], box.bottom - eye[1]];
  if (seen.take(quarter, right, top, right, bottom)) horizon.raise(seen);
  if (seen.take(quarter, right, bottom, left, bottom)) horizon.raise(seen);
  if (seen.take(quarter, left, bottom, left, top)) horizon.raise(seen);
  if (seen.take(quarter, left, top, right, top)) horizon.raise(seen);
  return horizon;
}

/** The ranges of slope in which sight still passes this depth, as pairs. Ranges less than a space apart are joined. */
function openRanges(horizon: Horizon, depth: number): number[] {
  const { spans } = horizon;
  const ranges: number[] = [];
  for (let span = 0; span < spans.length - 1; span += 3) {
    if (horizon.leastNearness(span) * depth > 1) continue;
    if (ranges.length > 0 && (spans[span] - ranges[ranges.length - 1]) * depth < 1) ranges.pop();
    else ranges.push(spans[span]);
    ranges.push(spans[span + 3]);
  }
  return ranges;
}

/** Takes in the walls band by band, nearest first, and only where sight still gets through. */
function sweepQuarter<Item extends Blocker>(
  blockers: Blockers<Item>,
  quarter: number,
  eye: Point,
  horizon: Horizon,
  met: Item[],
): void {
  const [x, y] = eye;
  const seen = new Projection();
  const ax = AHEAD_X[quarter];
  const ay = AHEAD_Y[quarter];
  for (let near = 0, far = FIRST_BAND; ; near = far, far = Math.min(far * BAND_GROWTH, far + DEEPEST_BAND)) {
    const ranges = openRanges(horizon, near);
    if (ranges.length === 0) return;
    for (let range = 0; range < ranges.length; range += 2) {
      const least = Math.min(ranges[range] * near, ranges[range] * far);
      const most = Math.max(ranges[range + 1] * near, ranges[range + 1] * far);
      const x1 = x + near * ax - least * ay;
      const y1 = y + near * ay + least * ax;
      const x2 = x + far * ax - most * ay;
      const y2 = y + far * ay + most * ax;
      for (const wall of blockers.inBox(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2))) {
        if (!seen.take(quarter, wall.x1 - x, wall.y1 - y, wall.x2 - x, wall.y2 - y)) {
          if (seen.edgeOn) met.push(wall);
        } else if (horizon.shows(seen)) {
          met.push(wall);
          if (wall.stopsSight) horizon.raise(seen);
        }
      }
    }
  }
}

/** Shuts each gap that is narrower than a hair, at the depth of the further of its two sides. */
function closeJoints(horizons: readonly Horizon[]): void {
  const isWide = ({ spans }: Horizon, span: number): boolean => spans[span + 3] - spans[span] >= HAIR;
  const beside = (quarter: number, span: number, step: number): number => {
    for (let at = span + step, turn = quarter; ; at += step) {
      if (at < 0 || at === horizons[turn].spans.length - 1) {
        turn = (turn + Math.sign(step) + 4) % 4;
        at = step > 0 ? 0 : horizons[turn].spans.length - 4;
      }
      const horizon = horizons[turn];
      if (isWide(horizon, at)) return horizon.nearness(at, horizon.spans[step > 0 ? at : at + 3]);
    }
  };
  for (let quarter = 0; quarter < 4; quarter++) {
    const horizon = horizons[quarter];
    const { spans } = horizon;
    for (let span = 0; span < spans.length - 1; span += 3) {
      if (isWide(horizon, span)) continue;
      const limit = Math.min(beside(quarter, span, -3), beside(quarter, span, 3));
      if (Math.min(horizon.nearness(span, spans[span]), horizon.nearness(span, spans[span + 3])) >= limit) continue;
      spans[span + 1] = limit;
      spans[span + 2] = 0;
    }
  }
}

/** All that can be seen from `eye` within `bounds` and, along either axis, within `range`. */
export function sightFrom<Item extends Blocker>(
  blockers: Blockers<Item>,
  eye: Point,
  bounds: Box,
  range = Number.POSITIVE_INFINITY,
): Fan<Item> {
  const box = overlap(boxAround(eye, range), enclosing(bounds, boxAround(eye, INSIDE)));
  const met: Item[] = [];
  const horizons = [0, 1, 2, 3].map((quarter) => {
    const horizon = frame(quarter, eye, box);
    sweepQuarter(blockers, quarter, eye, horizon, met);
    return horizon;
  });
  closeJoints(horizons);
  return new Fan(eye, horizons, met);
}
