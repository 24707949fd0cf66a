import { grown, holds } from "../../../map/box";
import type { Ground } from "../../../map/ground";
import { lengthBetween, pointAlong } from "../../../map/plane";
import { formatLength } from "../../../map/scale";
import type { Terrain } from "../../../map/scene";
import type { Point } from "../../../map/units";
import { clamp } from "../../../numbers";
import { fill, font, type Pen, paintWords, pathThrough, stroke, TEXT_SIZE } from "../../draw/canvas";
import type { Patch } from "../../draw/tile-sheet";
import { INK, PAPER } from "../../palette";
import { jostled, loopsRound, luckAt } from "./outlines";
import { LEAST_PATTERN_PIXELS } from "./paint-terrain";

/** A cliff's face, from the one that the light falls on to the one in shade. */
const FACES = ["#cdb995", "#b59f7b", "#9a8463", "#7f6b50", "#66553f", "#504231"];
/** Past this height, in spaces, ground gets no lighter or darker. */
const MOST_SHADES = 6;
const LEAST_LABEL_PIXELS = 22;

/** The rim of all the ground that is at least so high, and the foot of its cliff, point for point. */
interface Contour {
  readonly height: number;
  /** The height of the contour below it. */
  readonly over: number;
  readonly rims: readonly Point[][];
  readonly feet: readonly Point[][];
}

function outward(before: Point, after: Point): Point {
  const length = lengthBetween(before, after) || 1;
  return [(after[1] - before[1]) / length, (before[0] - after[0]) / length];
}

/** It keeps close to the spaces' own edges, since it must be plain which side a token is on. */
function rimOf(loop: readonly Point[]): Point[] {
  return loop.flatMap((corner, i) =>
    [0.2, 0.5, 0.8].map((share) => jostled(pointAlong(corner, loop[(i + 1) % loop.length], share), 0.05)),
  );
}

/** A taller cliff has a broader face. */
function footOf(ground: Ground, rim: readonly Point[]): Point[] {
  const heightAt = (point: Point): number => ground.heightAt(ground.grid.spaceAt(point));
  return rim.map((point, i) => {
    const [dx, dy] = outward(rim.at(i - 1) ?? point, rim[(i + 1) % rim.length]);
    const away = (by: number): Point => [point[0] + dx * by, point[1] + dy * by];
    const drop = clamp(heightAt(away(-0.3)) - heightAt(away(0.3)), 1, 3);
    return away((0.1 + 0.08 * drop) * (0.8 + 0.45 * luckAt(point, 3)));
  });
}

function contoursOf(ground: Ground, terrain: readonly Terrain[]): Contour[] {
  const heights = [...new Set([0, ...terrain.map(({ height = 0 }) => height)])].sort((a, b) => a - b);
  return heights.slice(1).map((height, below) => {
    const spaces = terrain.filter((space) => (space.height ?? 0) >= height).map(({ at }) => at);
    const rims = loopsRound(ground.grid, spaces).map(rimOf);
    return { height, over: heights[below], rims, feet: rims.map((rim) => footOf(ground, rim)) };
  });
}

function closed(loops: readonly Point[][], shift = 0): Path2D {
  const moved = loops.map((loop) => loop.map(([x, y]): Point => [x + shift, y + shift]));
  return pathThrough(moved, true);
}

/** All of the patch but what these loops hold, for the even-odd rule. */
function outside(loops: readonly Point[][], patch: Patch): Path2D {
  const path = closed(loops);
  path.rect(patch.left - 1, patch.top - 1, patch.right - patch.left + 2, patch.bottom - patch.top + 2);
  return path;
}

/** Each space of height adds one wash, whichever heights a tile happens to hold. */
function wash(from: number, to: number): string {
  const shades = (height: number): number => clamp(height, -MOST_SHADES, MOST_SHADES);
  const count = shades(to) - shades(from);
  return to > 0 ? `rgb(255 250 222 / ${1 - 0.87 ** count})` : `rgb(30 22 16 / ${1 - 0.8 ** count})`;
}

function paintCliff(pen: Pen, { height, rims, feet }: Contour, patch: Patch): void {
  const [near, fine] = [grown(patch, 1), Math.max(0.018, 0.6 * patch.pixel)];
  for (const [loop, rim] of rims.entries()) {
    for (const [i, point] of rim.entries()) {
      if (!holds(near, point)) continue;
      const next = (i + 1) % rim.length;
      const [dx, dy] = outward(point, rim[next]);
      const shade = (height > 0 ? 2 : 4) + 0.9 * (dx + dy) + 1.6 * (luckAt(point, 4) - 0.5);
      const face = closed([[point, rim[next], feet[loop][next], feet[loop][i]]]);
      fill(pen, face, FACES[clamp(Math.round(shade), 0, FACES.length - 1)]);
      stroke(pen, face, "#4d3f2e", fine);
    }
  }
  stroke(pen, closed(rims), INK, Math.max(0.05, 1.2 * patch.pixel));
}

/** Says each plateau's height, in its north-western corners. */
function paintLabels(pen: Pen, ground: Ground, terrain: readonly Terrain[]): void {
  const { grid } = ground;
  Object.assign(pen, { font: font(TEXT_SIZE, 700), lineWidth: 9 });
  for (const { at, height } of terrain) {
    const comesFirst = ([column, row]: Point): boolean => row < at[1] || (row === at[1] && column < at[0]);
    if (!height || !grid.contains(at)) continue;
    if (grid.neighbours(at).some((other) => comesFirst(other) && ground.heightAt(other) === height)) continue;
    const text = `${height > 0 ? "+" : "−"}${formatLength(grid, Math.abs(height) * grid.feet)}`;
    Object.assign(pen, { strokeStyle: height > 0 ? PAPER : INK, fillStyle: height > 0 ? INK : PAPER });
    paintWords(pen, text, grid.centre(at), 0.28);
  }
}

/** High ground is lighter and low ground darker, and a cliff faces the low side and throws its shadow there. */
export function paintLedges(pen: Pen, ground: Ground, terrain: readonly Terrain[], patch: Patch): void {
  const uneven = terrain.filter(({ height }) => height);
  if (uneven.length === 0) return;
  if (1 / patch.pixel < LEAST_PATTERN_PIXELS) {
    for (const { at, height = 0 } of uneven) {
      const [x, y] = ground.grid.centre(at);
      pen.fillStyle = height > 0 ? wash(0, height + 1) : wash(height, 0);
      pen.fillRect(x - 0.5, y - 0.5, 1, 1);
    }
    return;
  }
  const contours = contoursOf(ground, terrain);
  for (const { height, over, rims } of contours) {
    pen.fillStyle = wash(over, height);
    pen.fill(height > 0 ? closed(rims) : outside(rims, patch), "evenodd");
  }
  for (const { height, over, rims, feet } of contours) {
    pen.save();
    pen.clip(outside(rims, patch), "evenodd");
    for (const shift of [0.1, 0.22]) {
      fill(pen, closed(feet, shift), `rgb(43 36 29 / ${1 - 0.91 ** (height - over)})`);
    }
    pen.restore();
  }
  for (const contour of contours) paintCliff(pen, contour, patch);
  if (1 / patch.pixel >= LEAST_LABEL_PIXELS) paintLabels(pen, ground, terrain);
}
