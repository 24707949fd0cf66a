import { distanceToSegment, lengthBetween, pointAlong, type Stretch, TOUCH, touchAlong } from "./plane";
import type { Point } from "./units";

export interface Segment {
  readonly from: Point;
  readonly to: Point;
}

export function lengthOf({ from, to }: Segment): number {
  return lengthBetween(from, to);
}

export function partOf({ from, to }: Segment, stretch: Stretch): Segment {
  return { from: pointAlong(from, to, stretch[0]), to: pointAlong(from, to, stretch[1]) };
}

/** How far along the segment's line a point falls, as a share of the segment. */
export function shareOf({ from, to }: Segment, point: Point): number {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  return ((point[0] - from[0]) * dx + (point[1] - from[1]) * dy) / (dx * dx + dy * dy || 1);
}

/** From the segment's line to a point: positive to its right. */
export function offsetOf(segment: Segment, point: Point): number {
  const { from, to } = segment;
  return ((to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])) / lengthOf(segment);
}

/** Of a segment's line: 1 for its right, and 0 for on it. */
export type Side = -1 | 0 | 1;

export function sideOf(segment: Segment, point: Point): Side {
  const offset = offsetOf(segment, point);
  return offset < -TOUCH ? -1 : offset > TOUCH ? 1 : 0;
}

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

/** The corners of the upright rectangle whose diagonal this is. */
export function rectangle({ from, to }: Segment): Point[] {
  return [from, [to[0], from[1]], to, [from[0], to[1]]];
}
