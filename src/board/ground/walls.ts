import { lengthBetween } from "../../map/plane";
import type { Wall, WallKind } from "../../map/scene";
import type { Point } from "../../map/units";
import { circle, fill, type Pen, pathOf, rect, stroke } from "../draw/canvas";
import { CASING, INK } from "../palette";

/** How far a wall's drawing may reach from its line, in spaces. */
export const WALL_REACH = 1;
/** Under this many pixels to a space, every kind is a plain line. */
const LEAST_DETAIL_PIXELS = 9;

/** Inked on paper; or over a picture, for the GM, as a hint or for editing. */
export type WallStyle = "inked" | "quiet" | "bold";

interface Kit {
  readonly pen: Pen;
  readonly line: string;
  /** The inside of a door or a window. */
  readonly face: string;
  /** A solid wall's width, and a fine line's. */
  readonly thick: number;
  readonly thin: number;
}

const ON_PAPER: Record<WallKind, readonly [line: string, face: string]> = {
  wall: [INK, INK],
  door: [INK, "#c9975a"],
  "secret-door": [INK, "#d9c2f0"],
  window: [INK, "#cfe8f3"],
  fence: ["#4d3b26", "#c9975a"],
  curtain: ["#7c2633", "#7c2633"],
  barrier: ["#3b4bb0", "#dfe4ff"],
};

const ON_PICTURE: Record<WallKind, string> = {
  wall: "#fff3d1",
  door: "#ffb454",
  "secret-door": "#d5a8ff",
  window: "#8fdcff",
  fence: "#a9e07f",
  curtain: "#ff9db5",
  barrier: "#9fb0ff",
};

function bar(from: number, to: number): Path2D {
  return new Path2D(`M${from} 0H${to}`);
}

function slab({ pen, line, face, thin }: Kit, from: number, to: number, depth: number): void {
  const shape = rect(from, -depth / 2, to - from, depth);
  fill(pen, shape, face);
  stroke(pen, shape, line, thin);
}

/** Evenly spaced places from one end to the other. */
function stations(length: number, spacing: number): number[] {
  const count = Math.max(Math.round(length / spacing), 1);
  return Array.from({ length: count + 1 }, (_, index) => (length * index) / count);
}

/** From each of those to the next. */
function spans(length: number, spacing: number): Point[] {
  const places = stations(length, spacing);
  return places.slice(1).map((to, index) => [places[index], to]);
}

function door(kit: Kit, length: number, open: boolean): void {
  const { pen, line, thick, thin } = kit;
  const jamb = Math.min(0.1, length / 6);
  if (open) {
    stroke(pen, bar(jamb, length - jamb), line, thin, [thin / 4, 3 * thin]);
    pen.save();
    pen.translate(jamb, 0);
    pen.rotate(-1.15);
    slab(kit, 0, Math.min(length - 2 * jamb, 0.62), 0.7 * thick);
    pen.restore();
  } else slab(kit, jamb, length - jamb, 1.45 * thick);
  stroke(pen, bar(0, jamb / 2), line, thick);
  stroke(pen, bar(length - jamb / 2, length), line, thick);
}

/** Each is drawn along the x axis, from 0 to its length. */
const SHAPES: Record<Exclude<WallKind, "wall">, (kit: Kit, length: number, open: boolean) => void> = {
  door,
  "secret-door"(kit, length, open) {
    if (open) return door(kit, length, open);
    stroke(kit.pen, bar(0, length), kit.line, kit.thick);
    stroke(kit.pen, bar(0, length), kit.face, 0.45 * kit.thick, [0.7 * kit.thick, kit.thick]);
  },
  window(kit, length, open) {
    const { pen, line, thick, thin } = kit;
    if (open) return stroke(pen, rect(0, -thick / 2, length, thick), line, thin, [2 * thin, 3 * thin]);
    for (const [from, to] of spans(length, 0.25)) slab(kit, from, to, thick);
  },
  fence({ pen, line, face, thick, thin }, length) {
    stroke(pen, bar(0, length), line, 1.7 * thin);
    const posts = pathOf((path) => {
      for (const x of stations(length, 0.34)) circle(path, x, 0, 0.42 * thick);
    });
    fill(pen, posts, face);
    stroke(pen, posts, line, thin);
  },
  curtain({ pen, line, thick, thin }, length) {
    const folds = pathOf((path) => {
      path.moveTo(0, 0);
      for (const [index, [from, to]] of spans(length, 0.125).entries())
        path.quadraticCurveTo((from + to) / 2, index % 2 ? -thick : thick, to, 0);
    });
    stroke(pen, folds, line, 1.9 * thin);
  },
  barrier({ pen, line, face, thick, thin }, length) {
    const diamond = ([from, to]: Point): string =>
      `M${from} 0L${(from + to) / 2} ${-0.55 * thick}L${to} 0L${(from + to) / 2} ${0.55 * thick}L${from} 0`;
    const diamonds = new Path2D(spans(length, 0.25).map(diamond).join(""));
    fill(pen, diamonds, face);
    stroke(pen, diamonds, line, thin);
  },
};

/** A stroke for each: one path of thousands of crossing lines is far slower. */
function plainLines(pen: Pen, walls: readonly Wall[], color: (wall: Wall) => string, width: number, shift = 0): void {
  pen.lineWidth = width;
  pen.setLineDash([]);
  for (const wall of walls) {
    pen.strokeStyle = color(wall);
    pen.beginPath();
    pen.moveTo(wall.from[0] + shift, wall.from[1] + shift);
    pen.lineTo(wall.to[0] + shift, wall.to[1] + shift);
    pen.stroke();
  }
}

/** It is opaque, so that it is no darker where walls meet: paint it straight onto the paper. */
export function paintShadows(pen: Pen, walls: readonly Wall[], pixel: number): void {
  const solid = 1 / pixel < LEAST_DETAIL_PIXELS ? [] : walls.filter(({ kind }) => kind === "wall");
  plainLines(pen, solid, () => "#dfd2b5", 0.17, 0.06);
}

export function paintWalls(pen: Pen, walls: readonly Wall[], style: WallStyle, pixel: number): void {
  const inked = style === "inked";
  const detailed = 1 / pixel >= LEAST_DETAIL_PIXELS;
  const thick = inked ? Math.max(0.13, 1.2 * pixel) : Math.max(0.085, 2 * pixel);
  const colors = ({ kind }: Wall): readonly [string, string] => (inked ? ON_PAPER[kind] : [ON_PICTURE[kind], CASING]);
  const plain = walls.filter(({ kind }) => kind === "wall" || !detailed);
  const plainWidth = inked ? thick : (style === "bold" && detailed ? 3 : 1.25) * pixel;

  if (style === "bold") plainLines(pen, walls, () => CASING, plainWidth + 2.5 * pixel);
  pen.globalAlpha = style === "quiet" ? 0.5 : 1;
  plainLines(pen, plain, (wall) => colors(wall)[0], plainWidth);
  for (const wall of detailed ? walls : []) {
    if (wall.kind === "wall") continue;
    const [line, face] = colors(wall);
    pen.save();
    pen.translate(...wall.from);
    pen.rotate(Math.atan2(wall.to[1] - wall.from[1], wall.to[0] - wall.from[0]));
    const kit = { pen, line, face, thick, thin: Math.max(0.028, pixel) };
    SHAPES[wall.kind](kit, lengthBetween(wall.from, wall.to), wall.open === true);
    pen.restore();
  }
  pen.globalAlpha = 1;
}
