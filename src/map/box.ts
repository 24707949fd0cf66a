import { clamp } from "../numbers";
import type { Grid } from "./grid";
import type { Picture } from "./scene";
import type { Point } from "./units";

/** An upright rectangle: on the map, in a picture or on the screen. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export function boxBetween(a: Point, b: Point): Box {
  return {
    left: Math.min(a[0], b[0]),
    top: Math.min(a[1], b[1]),
    right: Math.max(a[0], b[0]),
    bottom: Math.max(a[1], b[1]),
  };
}

export function boxAround(point: Point, reach: number): Box {
  return { left: point[0] - reach, top: point[1] - reach, right: point[0] + reach, bottom: point[1] + reach };
}

export function grown(box: Box, by: number): Box {
  return { left: box.left - by, top: box.top - by, right: box.right + by, bottom: box.bottom + by };
}

/** What two boxes share. It is inside out where they share nothing. */
export function overlap(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function meet(a: Box, b: Box): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

export function holds(box: Box, point: Point): boolean {
  return point[0] >= box.left && point[0] <= box.right && point[1] >= box.top && point[1] <= box.bottom;
}

export function holdsBox(box: Box, other: Box): boolean {
  return holds(box, [other.left, other.top]) && holds(box, [other.right, other.bottom]);
}

export function mapBox({ bounds }: Grid): Box {
  return { left: 0, top: 0, right: bounds.width, bottom: bounds.height };
}

export function enclosing(a: Box, b: Box): Box {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** Past this many, boxes are joined though they lie apart. */
const FEW_BOXES = 16;

/** Makes a few boxes hold one more. */
export function addBox(boxes: Box[], box: Box): void {
  const met = boxes.findIndex((other) => meet(other, box));
  if (met >= 0) boxes[met] = enclosing(boxes[met], box);
  else boxes.push(boxes.length < FEW_BOXES ? box : boxes.splice(0).reduce(enclosing, box));
}

/** Clockwise. */
export function cornersOf({ left, top, right, bottom }: Box): Point[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

export function clampTo(box: Box, [x, y]: Point): Point {
  return [clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)];
}

export function middleOf(box: Box): Point {
  return [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
}

export function boxOfPoints(points: readonly Point[], margin = 0): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x - margin);
    box.top = Math.min(box.top, y - margin);
    box.right = Math.max(box.right, x + margin);
    box.bottom = Math.max(box.bottom, y + margin);
  }
  return box;
}

/** Unlike `meet`, false for boxes that only touch. */
export function shareArea(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function squareLines({ columns, rows }: Grid, box: Box): Point[][] {
  const [left, right] = [Math.max(Math.floor(box.left), 0), Math.min(Math.ceil(box.right), columns)];
  const [top, bottom] = [Math.max(Math.floor(box.top), 0), Math.min(Math.ceil(box.bottom), rows)];
  const lines: Point[][] = [];
  for (let x = left; x <= right; x++)
    lines.push([
      [x, top],
      [x, bottom],
    ]);
  for (let y = top; y <= bottom; y++)
    lines.push([
      [left, y],
      [right, y],
    ]);
  return lines;
}

/** Where a picture lies on the map. */
export function pictureBox({ origin: [left, top], width, height, pixels }: Omit<Picture, "id">): Box {
  return { left, top, right: left + width / pixels, bottom: top + height / pixels };
}
