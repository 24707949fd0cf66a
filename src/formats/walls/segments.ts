import type { Point } from "../../map/units";

export interface Segment {
  readonly from: Point;
  readonly to: Point;
}

export const TOUCHING = 1e-6;

export function between(a: Point, b: Point): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
}

export function lengthOf({ from, to }: Segment): number {
  return between(from, to);
}

/** The point that is this share of the way along; exactly an end at 0 and 1. */
export function along({ from, to }: Segment, share: number): Point {
  if (share <= 0) return from;
  if (share >= 1) return to;
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** How far along the segment's endless line the point falls: 0 at `from`, 1 at `to`. */
export function shareOf({ from, to }: Segment, [x, y]: Point): number {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1);
}

export function nearestOn(segment: Segment, point: Point): Point {
  return along(segment, shareOf(segment, point));
}

export function distanceTo(segment: Segment, point: Point): number {
  return between(point, nearestOn(segment, point));
}

/** The point's distance from the segment's endless line, signed by its side. */
export function offsetFrom(segment: Segment, [x, y]: Point): number {
  const { from, to } = segment;
  return ((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])) / lengthOf(segment);
}

/** A point where two segments touch or cross, if there is one. */
export function meeting(a: Segment, b: Segment): Point | undefined {
  const end =
    [a.from, a.to].find((point) => distanceTo(b, point) <= TOUCHING) ??
    [b.from, b.to].find((point) => distanceTo(a, point) <= TOUCHING);
  if (end) return end;
  const [before, after] = [offsetFrom(b, a.from), offsetFrom(b, a.to)];
  const crosses = before * after < 0 && offsetFrom(a, b.from) * offsetFrom(a, b.to) < 0;
  return crosses ? along(a, before / (before - after)) : undefined;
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
