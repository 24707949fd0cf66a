import { FillRule, type Path64, trimCollinear, union } from "clipper2-ts";
import { addTo } from "../../collections";
import { circle, rectangle } from "../../map/segments";
import type { Point } from "../../map/units";
import type { Doorway, Dungeon, Rect } from "./schema";

/** Clipper works in whole numbers. */
const SCALE = 1000;
const ROTUNDA_SIDES = 48;

/** The closed outlines of all the floor, and of the rock that it surrounds. */
export function floorOutlines({ rects, doors }: Dungeon): Point[][] {
  const rotundas = rects.filter((rect) => rect.rotunda);
  const shapes = [
    ...rects.map((rect) => (rect.rotunda ? circle(centreOf(rect), radiusOf(rect), ROTUNDA_SIDES) : corners(rect))),
    ...doors.flatMap((door) => passagesInto(rotundas, door)),
  ];
  const paths = shapes.map((points): Path64 => points.map(([x, y]) => ({ x: scaled(x), y: scaled(y) })));
  return union(paths, FillRule.NonZero).map((path) => trimCollinear(path).map(({ x, y }) => [x / SCALE, y / SCALE]));
}

/** Says whether a cell's centre is floor. */
export function floorTest({ rects }: Dungeon): (x: number, y: number) => boolean {
  const byRow = new Map<number, Rect[]>();
  for (const rect of rects) {
    for (let y = rect.y; y < rect.y + rect.h; y++) addTo(byRow, y, rect);
  }
  return (x, y) =>
    (byRow.get(y) ?? []).some((rect) => {
      if (!holds(rect, x, y)) return false;
      const centre = centreOf(rect);
      return !rect.rotunda || Math.hypot(x + 0.5 - centre[0], y + 0.5 - centre[1]) < radiusOf(rect);
    });
}

/** A circle only touches the door beside it, so the doorway is carried on into the room. */
function passagesInto(rotundas: readonly Rect[], { x, y, dir }: Doorway): Point[][] {
  return [1, -1].flatMap((way) => {
    const room = rotundas.find((rect) => holds(rect, x + way * dir.x, y + way * dir.y));
    if (!room) return [];
    const [cx, cy] = centreOf(room).map(Math.floor);
    const [endX, endY] = dir.x === 0 ? [x, cy] : [cx, y];
    return [
      corners({ x: Math.min(x, endX), y: Math.min(y, endY), w: Math.abs(endX - x) + 1, h: Math.abs(endY - y) + 1 }),
    ];
  });
}

function holds(rect: Rect, x: number, y: number): boolean {
  return x >= rect.x && x < rect.x + rect.w && y >= rect.y && y < rect.y + rect.h;
}

function centreOf({ x, y, w, h }: Rect): Point {
  return [x + w / 2, y + h / 2];
}

function radiusOf({ w, h }: Rect): number {
  return Math.min(w, h) / 2;
}

function corners({ x, y, w, h }: Omit<Rect, "rotunda">): Point[] {
  return rectangle({ from: [x, y], to: [x + w, y + h] });
}

function scaled(value: number): number {
  return Math.round(value * SCALE);
}
