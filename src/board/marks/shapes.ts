import type { Mark } from "../../client/marks";
import { boxAround, cornersOf } from "../../map/box";
import type { Grid } from "../../map/grid";
import { lengthBetween } from "../../map/plane";
import type { Point, Space } from "../../map/units";
import { circlePoints, packColor, type Strokes } from "../draw/strokes";
import { CASING, inkColor } from "../palette";

export type MarkOf<Kind extends Mark["kind"]> = Extract<Mark, { kind: Kind }>;

const LINE_WIDTH = 3;
const CASING_WIDTH = 2.5;
const ARROW_LENGTH = 11;
/** Thin enough to leave the map's art its colours: the outline does the rest. */
const FILL = 0.09;
const DARK = packColor(CASING, 0.85);
const SHADE = packColor(CASING, 0.3);

/** Lines with a dark edge, so that they show on paper and on any picture. */
export function cased(
  strokes: Strokes,
  lines: readonly (readonly Point[])[],
  color: string,
  width: number,
  dashed = false,
  edge = DARK,
): void {
  const packed = packColor(color);
  for (const line of lines) strokes.line(line, edge, width + CASING_WIDTH, dashed);
  for (const line of lines) strokes.line(line, packed, width, dashed);
}

function arrowHead(points: readonly Point[], length: number): Point[] {
  const tip = points.at(-1);
  const from = tip && points.findLast((point) => lengthBetween(point, tip) > 0.001);
  if (!tip || !from) return [];
  const heading = Math.atan2(tip[1] - from[1], tip[0] - from[0]);
  const barb = (turn: number): Point => [
    tip[0] - length * Math.cos(heading + turn),
    tip[1] - length * Math.sin(heading + turn),
  ];
  return [barb(0.55), tip, barb(-0.55)];
}

function handle(strokes: Strokes, { at: [x, y], ink, shape = "dot" }: MarkOf<"handle">, pixel: number): void {
  const corner = (across: number, down: number): Point => [x + across * pixel, y + down * pixel];
  const color = inkColor(ink);
  if (shape === "dot") cased(strokes, [[[x, y]]], color, 9);
  else if (shape === "cross") {
    const bars = [6, -6].map((down) => [corner(-6, -down), corner(6, down)]);
    cased(strokes, bars, color, 3.5);
  } else {
    const square = cornersOf(boxAround([x, y], 2.5 * pixel));
    cased(strokes, [[...square, square[0]]], color, 6);
  }
}

export function drawShape(
  strokes: Strokes,
  mark: MarkOf<"line" | "polygon" | "circle" | "handle">,
  pixel: number,
): void {
  const color = inkColor(mark.ink);
  if (mark.kind === "handle") handle(strokes, mark, pixel);
  else if (mark.kind === "line") {
    const { points, width = LINE_WIDTH, dashed } = mark;
    const head = mark.arrow ? arrowHead(points, (ARROW_LENGTH + width) * pixel) : [];
    cased(strokes, dashed ? [points] : [points, head], color, width, dashed);
    if (dashed) cased(strokes, [head], color, width);
  } else cased(strokes, [outlineOf(mark)], color, 2);
}

function outlineOf(mark: MarkOf<"polygon" | "circle">): Point[] {
  if (mark.kind === "polygon") return [...mark.points, ...mark.points.slice(0, 1)];
  return circlePoints(mark.at, mark.radius, Math.min(48 + Math.round(24 * Math.sqrt(mark.radius)), 256));
}

/** What colours the ground, and so goes beneath the tokens. */
export type Tint = MarkOf<"spaces" | "polygon" | "circle">;

export function isTint(mark: Mark): mark is Tint {
  return mark.kind === "spaces" || ("filled" in mark && mark.filled === true);
}

export function drawTint(strokes: Strokes, grid: Grid, tint: Tint): void {
  if (tint.kind === "spaces") drawSpaces(strokes, grid, tint);
  else strokes.polygon(outlineOf(tint), packColor(inkColor(tint.ink), FILL));
}

function drawSpaces(
  strokes: Strokes,
  grid: Grid,
  { spaces, within = spaces, ink, pattern = "fill" }: MarkOf<"spaces">,
): void {
  const color = inkColor(ink);
  if (pattern !== "outline") {
    const tint = packColor(color, pattern === "fill" ? FILL : 0.55);
    for (const space of spaces) strokes.convex(grid.corners(space), tint, pattern);
  }
  const border = borderOf(grid, within);
  cased(strokes, border, color, pattern === "outline" ? 2 : 1.5, false, SHADE);
}

/** The sides that these spaces don't share with each other. */
export function borderOf(grid: Grid, spaces: readonly Space[]): [Point, Point][] {
  const keyOf = ([column, row]: Space): number => row * 100_000 + column;
  const members = new Set(spaces.map(keyOf));
  const sides: [Point, Point][] = [];
  for (const space of spaces) {
    const [x, y] = grid.centre(space);
    grid.corners(space).forEach((from, index, corners) => {
      const to = corners[(index + 1) % corners.length];
      if (!members.has(keyOf(grid.spaceAt([from[0] + to[0] - x, from[1] + to[1] - y])))) sides.push([from, to]);
    });
  }
  return sides;
}
