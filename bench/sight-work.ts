import { createRequire } from "node:module";
import { type Box, boxAround, mapBox, overlap } from "../src/map/box";
import type { Ground } from "../src/map/ground";
import type { Wall } from "../src/map/scene";
import type { Point } from "../src/map/units";
import { wallEffects } from "../src/map/walls";
import { seededRandom } from "./scenes/random";

export const RANGE = 25;
export const ROUNDS = 12;
const WARM_UP_ROUNDS = 2;

export type Line = [from: Point, to: Point];

interface VisibilityPolygon {
  breakIntersections(lines: Line[]): Line[];
  computeViewport(eye: Point, lines: Line[], least: Point, most: Point): Point[];
}

export const library = createRequire(import.meta.url)("visibility-polygon") as VisibilityPolygon;

export function viewportAt(ground: Ground, eye: Point): Box {
  return overlap(boxAround(eye, RANGE), mapBox(ground.grid));
}

export function theirSight(eye: Point, lines: Line[], box: Box): Point[] {
  return library.computeViewport(eye, lines, [box.left, box.top], [box.right, box.bottom]);
}

export function inRange(box: Box, [from, to]: Line): boolean {
  return (
    Math.max(from[0], to[0]) >= box.left &&
    Math.min(from[0], to[0]) <= box.right &&
    Math.max(from[1], to[1]) >= box.top &&
    Math.min(from[1], to[1]) <= box.bottom
  );
}

export function opaqueLines(walls: readonly Wall[]): Line[] {
  return walls.filter((wall) => wallEffects(wall).stopsSight).map(({ from, to }) => [from, to]);
}

/** The centres of spaces in a random order, none twice, and none on a wall, where the library has no answer. */
export function eyesOn(ground: Ground, count: number): Point[] {
  const random = seededRandom(5);
  const { columns, rows, centre } = ground.grid;
  const eyes = Array.from({ length: columns * rows }, (_, i) => centre([i % columns, Math.floor(i / columns)]));
  for (let i = eyes.length - 1; i > 0; i--) {
    const other = random(i + 1);
    [eyes[i], eyes[other]] = [eyes[other], eyes[i]];
  }
  return eyes.filter((eye) => ground.crossings(eye, eye, () => true).length === 0).slice(0, count);
}

/** The time for one job, and every answer. */
export function timed<Job, Answer>(jobs: readonly Job[], answer: (job: Job) => Answer): [number, Answer[]] {
  const start = performance.now();
  const answers = jobs.map(answer);
  return [(performance.now() - start) / jobs.length, answers];
}

export function typical(times: readonly number[]): number {
  const warm = times.slice(WARM_UP_ROUNDS).sort((a, b) => a - b);
  return warm[warm.length >> 1];
}

export function areaOf(corners: readonly Point[]): number {
  const twice = corners.reduce((sum, [x, y], i) => {
    const next = corners[(i + 1) % corners.length];
    return sum + x * next[1] - next[0] * y;
  }, 0);
  return Math.abs(twice) / 2;
}

export function checkAgreement(eye: Point, ours: readonly Point[], theirs: readonly Point[]): void {
  const [mine, other] = [areaOf(ours), areaOf(theirs)];
  if (!(Math.abs(mine - other) <= 0.001 * other + 0.01)) {
    throw new Error(`From ${eye}, sight covers ${mine} spaces, and the library's ${other}`);
  }
}
