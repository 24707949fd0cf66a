import { pointAlong } from "../../map/plane";
import type { Point } from "../../map/units";
import { CELLS_PER_SPACE, type Cells } from "./cells";

/** How far a straightened edge may stray from the cells' steps, in cells. */
const STRAY = 1;
const LONG_SIDE = 4;
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];
/** The cell ahead and to the right of a corner, for each heading. The one to the left is the last heading's. */
const RIGHT_X = [0, -1, -1, 0];
const RIGHT_Y = [0, 0, -1, -1];

/** Walks one edge with the cells on its right, from the top of a cell. Returns where it turns. */
function walkEdge(cells: Cells, tops: Cells, startX: number, startY: number): Point[] {
  const turns: Point[] = [];
  let [x, y, heading] = [startX, startY, 0];
  do {
    if (heading === 0) tops.flip(x, y);
    x += STEP_X[heading];
    y += STEP_Y[heading];
    const left = (heading + 3) & 3;
    let next = heading;
    if (!cells.has(x + RIGHT_X[heading], y + RIGHT_Y[heading])) next = (heading + 1) & 3;
    else if (cells.has(x + RIGHT_X[left], y + RIGHT_Y[left])) next = left;
    if (next !== heading) turns.push([x, y]);
    heading = next;
  } while (x !== startX || y !== startY || heading !== 0);
  return turns;
}

/** A true edge runs through the middles of the steps of a stair, but right into a corner between two long sides. */
function throughSteps(turns: readonly Point[]): Point[] {
  const points: Point[] = [];
  for (let i = 0; i < turns.length; i++) {
    const before = turns[(i || turns.length) - 1];
    const turn = turns[i];
    const after = turns[(i + 1) % turns.length];
    const arriving = Math.abs(turn[0] - before[0] + turn[1] - before[1]);
    const leaving = Math.abs(after[0] - turn[0] + after[1] - turn[1]);
    if (Math.min(arriving, leaving) >= LONG_SIDE) points.push(turn);
    else {
      if (arriving > 1) points.push(pointAlong(turn, before, 0.5 / arriving));
      points.push(pointAlong(turn, after, 0.5 / leaving));
    }
  }
  return points;
}

/** Douglas and Peucker's way: keeps the point furthest from each chord, until none strays. */
function straightened(ring: readonly Point[]): Point[] {
  const kept: Point[] = [];
  const chords: [number, number][] = [[0, ring.length]];
  for (let chord = chords.pop(); chord; chord = chords.pop()) {
    const from = ring[chord[0]];
    const to = ring[chord[1] % ring.length];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let [furthest, most] = [-1, STRAY ** 2];
    for (let i = chord[0] + 1; i < chord[1]; i++) {
      const x = ring[i][0] - from[0];
      const y = ring[i][1] - from[1];
      const share = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy || 1)));
      const away = (x - share * dx) ** 2 + (y - share * dy) ** 2;
      if (away > most) {
        furthest = i;
        most = away;
      }
    }
    if (furthest < 0) kept.push([from[0] / CELLS_PER_SPACE, from[1] / CELLS_PER_SPACE]);
    else chords.push([furthest, chord[1]], [chord[0], furthest]);
  }
  return kept;
}

/** The edges of a set of cells, with their steps smoothed out: clockwise round ground, the other way round holes. */
export function outlinesOf(cells: Cells): Point[][] {
  const { words, wordsAcross } = cells;
  const tops = cells.blank();
  for (let i = 0; i < words.length; i++) tops.words[i] = words[i] & ~(i < wordsAcross ? 0 : words[i - wordsAcross]);
  const outlines: Point[][] = [];
  for (let i = 0; i < words.length; i++) {
    while (tops.words[i] !== 0) {
      const x = (cells.firstWord + (i % wordsAcross)) * 32 + 31 - Math.clz32(tops.words[i] & -tops.words[i]);
      const outline = straightened(
        throughSteps(walkEdge(cells, tops, x, cells.firstRow + Math.floor(i / wordsAcross))),
      );
      if (outline.length > 2) outlines.push(outline);
    }
  }
  return outlines;
}
