import type { Point } from "./units";

/** Things this close, in spaces, touch. */
export const TOUCH = 0.000001;

export function samePoint(a: Point, b: Point): boolean {
  return Math.abs(a[0] - b[0]) <= TOUCH && Math.abs(a[1] - b[1]) <= TOUCH;
}

export function swap(point: Point): Point {
  return [point[1], point[0]];
}

export function lengthBetween(a: Point, b: Point): number {
  return Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);
}

/** The point a share `t` of the way from `a` to `b`. */
export function pointAlong(a: Point, b: Point, t: number): Point {
  return [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t];
}

/** How far along the segment from `a` to `b`, from 0 to 1, it comes nearest to `point`. */
export function nearestShare(point: Point, a: Point, b: Point): number {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const squared = dx * dx + dy * dy;
  return squared && Math.max(0, Math.min(1, ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / squared));
}

export function distanceToSegment(point: Point, a: Point, b: Point): number {
  const share = nearestShare(point, a, b);
  return Math.sqrt((a[0] + (b[0] - a[0]) * share - point[0]) ** 2 + (a[1] + (b[1] - a[1]) * share - point[1]) ** 2);
}

/** Positive where `point` is clockwise on screen of the line from `a` to `b`. */
function turn(a: Point, b: Point, point: Point): number {
  return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);
}

/** Whether the span from `a` to `b` is clear of the one from `c` to `d`. */
function isApart(a: number, b: number, c: number, d: number): boolean {
  return Math.min(a, b) > Math.max(c, d) + 2 * TOUCH || Math.min(c, d) > Math.max(a, b) + 2 * TOUCH;
}

/** How far along the segment from `a` to `b`, from 0 to 1, it first touches the one from `c` to `d`. */
export function touchAlong(a: Point, b: Point, c: Point, d: Point): number | undefined {
  if (isApart(a[0], b[0], c[0], d[0]) || isApart(a[1], b[1], c[1], d[1])) return undefined;
  const sideC = turn(a, b, c);
  const sideD = turn(a, b, d);
  const margin = TOUCH * (Math.abs(b[0] - a[0]) + Math.abs(b[1] - a[1]));
  if (Math.min(sideC, sideD) > margin || Math.max(sideC, sideD) < -margin) return undefined;

  // Only a plain crossing is judged by signs: for segments in line with each other they are rounding noise.
  if (Math.min(sideC, sideD) < -margin && Math.max(sideC, sideD) > margin) {
    const sideA = turn(c, d, a);
    const sideB = turn(c, d, b);
    if (sideA * sideB < 0) return sideA / (sideA - sideB);
    if (Math.min(Math.abs(sideA), Math.abs(sideB)) > 2 * TOUCH * lengthBetween(c, d)) return undefined;
  }
  if (distanceToSegment(a, c, d) <= TOUCH) return 0;
  const atC = distanceToSegment(c, a, b) <= TOUCH ? nearestShare(c, a, b) : Infinity;
  const atD = distanceToSegment(d, a, b) <= TOUCH ? nearestShare(d, a, b) : Infinity;
  if (atC < Infinity || atD < Infinity) return Math.min(atC, atD);
  if (distanceToSegment(b, c, d) <= TOUCH) return 1;
  const sideA = turn(c, d, a);
  const sideB = turn(c, d, b);
  const slanted = Math.abs(sideC - sideD) > margin;
  return slanted && sideC * sideD < 0 && sideA * sideB < 0 ? sideA / (sideA - sideB) : undefined;
}

/** Part of a segment, as shares of its length. */
export type Stretch = readonly [enters: number, leaves: number];

/** The part of a segment that lies in a convex polygon, whose corners run clockwise on screen. */
export function stretchInPolygon(a: Point, b: Point, corners: readonly Point[]): Stretch | undefined {
  let enters = 0;
  let leaves = 1;
  for (let index = 0; index < corners.length; index++) {
    const corner = corners[index];
    const next = corners[(index + 1) % corners.length];
    const depthA = turn(corner, next, a);
    const depthB = turn(corner, next, b);
    if (Math.abs(depthA) < TOUCH && Math.abs(depthB) < TOUCH) continue;
    if (depthA < 0 && depthB < 0) return undefined;
    if (depthA < 0) enters = Math.max(enters, depthA / (depthA - depthB));
    else if (depthB < 0) leaves = Math.min(leaves, depthA / (depthA - depthB));
  }
  return enters < leaves ? [enters, leaves] : undefined;
}

export function stretchInCircle(a: Point, b: Point, centre: Point, radius: number): Stretch | undefined {
  const length = lengthBetween(a, b);
  if (length <= TOUCH) return lengthBetween(a, centre) < radius ? [0, 1] : undefined;
  const aside = turn(a, b, centre) / length;
  if (Math.abs(aside) >= radius) return undefined;
  const middle = ((centre[0] - a[0]) * (b[0] - a[0]) + (centre[1] - a[1]) * (b[1] - a[1])) / length;
  const half = Math.sqrt(radius ** 2 - aside ** 2);
  const enters = Math.max(0, (middle - half) / length);
  const leaves = Math.min(1, (middle + half) / length);
  return enters < leaves ? [enters, leaves] : undefined;
}

const COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/** The nearest of the eight points. North is up. */
export function compass(from: Point, to: Point): string {
  return COMPASS[(Math.round((Math.atan2(to[1] - from[1], to[0] - from[0]) * 4) / Math.PI) + 8) % 8];
}
