import { type Segment, shareOf } from "../../los/sight/stretches";
import { distanceToSegment, pointAlong, touchAlong } from "../../map/plane";
import type { Point } from "../../map/units";

/** The point that is this share of the way along; exactly an end at 0 and 1. */
export function along({ from, to }: Segment, share: number): Point {
  if (share <= 0) return from;
  if (share >= 1) return to;
  return pointAlong(from, to, share);
}

export function nearestOn(segment: Segment, point: Point): Point {
  return along(segment, shareOf(segment, point));
}

export function distanceTo(segment: Segment, point: Point): number {
  return distanceToSegment(point, segment.from, segment.to);
}

/** A point where two segments touch or cross, if there is one. */
export function meeting(a: Segment, b: Segment): Point | undefined {
  const share = touchAlong(a.from, a.to, b.from, b.to);
  return share === undefined ? undefined : along(a, share);
}

/** The segments between a polyline's points. */
export function chain(points: readonly Point[]): Segment[] {
  return points.slice(1).map((to, i) => ({ from: points[i], to }));
}

export function loop(points: readonly Point[]): Segment[] {
  return chain([...points, points[0]]);
}

export function circle([x, y]: Point, radius: number, sides: number): Point[] {
  return Array.from({ length: sides }, (_, i): Point => {
    const angle = (2 * Math.PI * i) / sides;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}
