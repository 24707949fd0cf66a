import { type Box, meet } from "../../map/box";
import type { Stretch } from "../../map/plane";
import { lengthOf, type Segment, shareOf } from "../../map/segments";
import type { Point } from "../../map/units";
import { AHEAD_X, AHEAD_Y, HAIR, type Horizon, ON_WALL, Projection } from "./quarter";
import { addStretch, common, united, WHOLE } from "./stretches";

/** A corner nearer than this to the line between its neighbours is no corner. */
const STRAIGHT = 1e-3;

function isStraight(before: Point, corner: Point, after: Point): boolean {
  const inX = corner[0] - before[0];
  const inY = corner[1] - before[1];
  const outX = after[0] - corner[0];
  const outY = after[1] - corner[1];
  return (inX * outY - inY * outX) ** 2 <= STRAIGHT ** 2 * Math.max(inX ** 2 + inY ** 2, outX ** 2 + outY ** 2);
}

/** The exact ground in sight of one point. */
export class Fan<Item = unknown> {
  /** Clockwise, and only where its edge turns, so that it doesn't tell where two walls in a line meet. */
  readonly corners: Point[] = [];
  readonly box: Box;
  private readonly seen = new Projection();

  /** `met` holds every wall that is in sight, among a few that aren't, and may hold one twice. */
  constructor(
    readonly eye: Point,
    private readonly horizons: readonly Horizon[],
    readonly met: readonly Item[],
  ) {
    for (let quarter = 0; quarter < 4; quarter++) {
      const horizon = horizons[quarter];
      const { spans } = horizon;
      for (let span = 0; span < spans.length - 1; span += 3) {
        if (spans[span + 3] - spans[span] < HAIR) continue;
        this.addCorner(quarter, spans[span], horizon.nearness(span, spans[span]));
        this.addCorner(quarter, spans[span + 3], horizon.nearness(span, spans[span + 3]));
      }
    }
    const { corners } = this;
    while (corners.length > 3) {
      const last = corners.length - 1;
      if (isStraight(corners[last - 1], corners[last], corners[0])) corners.pop();
      else if (isStraight(corners[last], corners[0], corners[1])) corners.shift();
      else break;
    }
    const box = { left: eye[0], top: eye[1], right: eye[0], bottom: eye[1] };
    for (const corner of corners) {
      box.left = Math.min(box.left, corner[0] - STRAIGHT);
      box.top = Math.min(box.top, corner[1] - STRAIGHT);
      box.right = Math.max(box.right, corner[0] + STRAIGHT);
      box.bottom = Math.max(box.bottom, corner[1] + STRAIGHT);
    }
    this.box = box;
  }

  private addCorner(quarter: number, slope: number, nearness: number): void {
    const { corners, eye } = this;
    const ax = AHEAD_X[quarter];
    const ay = AHEAD_Y[quarter];
    const corner: Point = [eye[0] + (ax - slope * ay) / nearness, eye[1] + (ay + slope * ax) / nearness];
    while (corners.length > 1 && isStraight(corners[corners.length - 2], corners[corners.length - 1], corner)) {
      corners.pop();
    }
    corners.push(corner);
  }

  /** How many times over the eye can see the way (x, y). A ray that only brushes a wall's tip goes on. */
  private reach(x: number, y: number): number {
    let least = Number.POSITIVE_INFINITY;
    for (let quarter = 0; quarter < 4; quarter++) {
      const depth = x * AHEAD_X[quarter] + y * AHEAD_Y[quarter];
      const slope = (y * AHEAD_X[quarter] - x * AHEAD_Y[quarter]) / depth;
      if (depth <= 0 || Math.abs(slope) > 1 + HAIR) continue;
      const horizon = this.horizons[quarter];
      const { spans } = horizon;
      for (let span = horizon.find(slope - HAIR); span < spans.length - 1 && spans[span] <= slope + HAIR; span += 3) {
        least = Math.min(
          least,
          depth * horizon.nearness(span, Math.max(spans[span], Math.min(spans[span + 3], slope))),
        );
      }
    }
    return 1 / least;
  }

  sees(point: Point): boolean {
    const x = point[0] - this.eye[0];
    const y = point[1] - this.eye[1];
    return (x === 0 && y === 0) || this.reach(x, y) >= 1 - ON_WALL / Math.sqrt(x * x + y * y);
  }

  /** False only if none of the box is in sight. */
  reaches(box: Box): boolean {
    if (!meet(this.box, box)) return false;
    const [x, y] = this.eye;
    const ahead = [box.right - x, box.bottom - y, x - box.left, y - box.top];
    for (let quarter = 0; quarter < 4; quarter++) {
      const far = ahead[quarter];
      if (far < 0) continue;
      const near = Math.max(-ahead[(quarter + 2) % 4] - ON_WALL, ON_WALL);
      const [left, right] = [-ahead[(quarter + 3) % 4], ahead[(quarter + 1) % 4]];
      const first = left / (left > 0 ? far : near) - HAIR;
      const last = right / (right < 0 ? far : near) + HAIR;
      if (first <= 1 && last >= -1 && this.horizons[quarter].passes(near, first, last)) return true;
    }
    return false;
  }

  /** The parts of a segment that are in sight. A wall that ends sight is in sight. */
  along(segment: Segment): readonly Stretch[] {
    const x1 = segment.from[0] - this.eye[0];
    const y1 = segment.from[1] - this.eye[1];
    const x2 = segment.to[0] - this.eye[0];
    const y2 = segment.to[1] - this.eye[1];
    const stretches: [number, number][] = [];
    const { seen } = this;
    for (let quarter = 0; quarter < 4; quarter++) {
      if (!seen.take(quarter, x1, y1, x2, y2)) {
        if (seen.edgeOn) return this.alongRay(segment);
        continue;
      }
      // Where a ray of this quarter meets the segment is a ratio of two linear functions of its slope.
      const ax = AHEAD_X[quarter];
      const ay = AHEAD_Y[quarter];
      const overBase = x1 * ay - y1 * ax;
      const overRise = x1 * ax + y1 * ay;
      const underBase = (x1 - x2) * ay - (y1 - y2) * ax;
      const underRise = (x1 - x2) * ax + (y1 - y2) * ay;
      const horizon = this.horizons[quarter];
      const { spans } = horizon;
      for (let span = horizon.find(seen.first); spans[span] < seen.last; span += 3) {
        let from = Math.max(spans[span], seen.first);
        let to = Math.min(spans[span + 3], seen.last);
        // How far in front of the horizon each end is, measured square to the segment.
        const leadFrom = ((seen.base + seen.rise * from) / horizon.nearness(span, from) - 1) * seen.away;
        const leadTo = ((seen.base + seen.rise * to) / horizon.nearness(span, to) - 1) * seen.away;
        if (leadFrom < -ON_WALL || leadTo < -ON_WALL) {
          if (leadFrom <= 0 && leadTo <= 0) continue;
          const crossing = (spans[span + 1] - seen.base) / (seen.rise - spans[span + 2]);
          if (leadFrom < 0) from = crossing;
          else to = crossing;
        }
        const one = (overBase + overRise * from) / (underBase + underRise * from);
        const other = (overBase + overRise * to) / (underBase + underRise * to);
        addStretch(stretches, Math.max(0, Math.min(1, one, other)), Math.min(1, Math.max(0, one, other)));
      }
    }
    return united(stretches);
  }

  private alongRay(segment: Segment): readonly Stretch[] {
    if (lengthOf(segment) === 0) return [];
    const x = segment.to[0] - segment.from[0];
    const y = segment.to[1] - segment.from[1];
    const eyeAt = shareOf(segment, this.eye);
    return common(WHOLE, [[eyeAt - this.reach(-x, -y), eyeAt + this.reach(x, y)]]);
  }
}
