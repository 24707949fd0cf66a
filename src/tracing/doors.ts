import { indexSegments } from "../formats/walls/nearby";
import { along, distanceTo } from "../formats/walls/segments";
import { lengthOf, partOf, type Segment } from "../los/sight/stretches";
import type { Point } from "../map/units";
import { directionOf } from "./cells";
import type { Planes } from "./planes";
import { firstHit } from "./survey";

/** In spaces. */
const NARROWEST = 0.6;
const WIDEST = 2.3;
const STEP = 0.125;
/** How many times more than the usual stretch of wall a door differs from what is at both its ends. */
const STANDS_OUT = 3;
/** How much a door across a passage differs from the floor on both sides, in the planes' units. */
const BAR = 110;
const CHROMA = 3;
const MOST_DOORS = 200;

interface Candidate {
  readonly door: Segment;
  /** 1 for one that is just likely enough. */
  readonly odds: number;
}

/**
 * Likely doors: stretches of the `found` walls that look unlike the wall on either hand, bars across a passage, and
 * gaps of a door's width. Each lies on a found wall, or has both ends on walls.
 */
export function findDoors(
  planes: Planes,
  found: readonly Segment[],
  existing: readonly Segment[],
  gaps: readonly Segment[],
): Segment[] {
  const fits = (door: Segment): boolean => lengthOf(door) >= NARROWEST && lengthOf(door) <= WIDEST;
  const candidates = [
    ...inWalls(planes, found),
    ...acrossPassages(planes, [...found, ...existing]),
    ...gaps.filter(fits).map((door) => ({ door, odds: 1.5 })),
  ];
  const doors: Segment[] = [];
  const crowds = (a: Segment, b: Segment): boolean =>
    distanceTo(a, along(b, 0.5)) < 0.7 || distanceTo(b, along(a, 0.5)) < 0.7;
  for (const { door } of candidates.filter(({ odds }) => odds >= 1).sort((a, b) => b.odds - a.odds)) {
    if (doors.length < MOST_DOORS && !doors.some((other) => crowds(door, other))) doors.push(door);
  }
  return doors;
}

/** The mean colour along a segment, so many cells to one side of it. */
function colourOf(planes: Planes, segment: Segment, across: number): number[] {
  const { cells } = planes;
  const spots = cells.under(segment);
  const offset = cells.offset(directionOf(segment.from, segment.to), 0, across);
  return planes.colours.map((plane, channel) => {
    let sum = 0;
    for (const { cell } of spots) sum += plane[cell + offset];
    return ((channel ? CHROMA : 1) * sum) / (spots.length || 1);
  });
}

function difference(a: readonly number[], b: readonly number[]): number {
  return Math.hypot(...a.map((value, i) => value - b[i]));
}

/** Part of a segment's line, from one distance along it to another, within its ends or beyond them. */
function stretch(segment: Segment, start: number, end: number): Segment {
  return partOf(segment, [start / lengthOf(segment), end / lengthOf(segment)]);
}

const SIDE = 5;
function inWalls(planes: Planes, walls: readonly Segment[]): Candidate[] {
  // Less the lightness beside the wall, so that a torch's glow is no door.
  const look = (part: Segment): number[] => {
    const glow = (colourOf(planes, part, -SIDE)[0] + colourOf(planes, part, SIDE)[0]) / 2;
    return [-1, 0, 1].flatMap((across) =>
      colourOf(planes, part, across).map((value, channel) => (channel ? value : value - GLOW * glow)),
    );
  };
  const scored = walls.flatMap(stretchesOf).map((door) => {
    const width = lengthOf(door);
    const halves = [stretch(door, 0.1, width / 2), stretch(door, width / 2, width - 0.1)].map(look);
    const jambs = [stretch(door, -0.5, -0.1), stretch(door, width + 0.1, width + 0.5)].map(look);
    const least = Math.min(...jambs.flatMap((jamb) => halves.map((half) => difference(jamb, half))));
    return {
      door,
      odds: least - UNEVEN * difference(halves[0], halves[1]) - UNLIKE * difference(jambs[0], jambs[1]),
      least,
    };
  });
  const usual = scored.map(({ least }) => least).sort((a, b) => a - b)[scored.length >> 1];
  return scored.map(({ door, odds }) => ({ door, odds: odds / (STANDS_OUT * Math.max(usual, FLOOR)) }));
}
const GLOW = 0.5;
const UNEVEN = 0.3;
const UNLIKE = 0.3;
const FLOOR = 30;

/** Where a door could be in a wall. One that would leave a sliver takes that too. */
function stretchesOf(wall: Segment): Segment[] {
  const length = lengthOf(wall);
  const stretches = length >= NARROWEST && length <= WIDEST ? [wall] : [];
  for (const width of [1, 2]) {
    for (let start = 0; start + width <= length + STEP / 2 && length > width + 2 * STEP; start += STEP) {
      const end = length - start - width < 1.5 * STEP ? length : start + width;
      stretches.push({ from: along(wall, start / length), to: along(wall, end / length) });
    }
  }
  return stretches;
}

const BESIDE_BAR = 3;
function acrossPassages(planes: Planes, walls: readonly Segment[]): Candidate[] {
  const nearby = indexSegments(walls);
  return walls.flatMap((wall) => {
    const length = lengthOf(wall);
    const [x, y] = [0, 1].map((axis) => ((wall.to[axis] - wall.from[axis]) * WIDEST) / length);
    const ray = (from: Point, dx: number, dy: number): Segment => ({ from, to: [from[0] + dx, from[1] + dy] });
    const rays = [ray(wall.from, -x, -y), ray(wall.to, x, y)];
    const near = nearby(wall, WIDEST).filter((other) => other !== wall);
    const faces = (other: Segment): boolean => directionOf(other.from, other.to) === directionOf(wall.from, wall.to);
    const hits = rays.flatMap((each) => firstHit(each, () => near) ?? []);
    for (let start = 0; start <= length && length >= 0.9; start += STEP) {
      const from = along(wall, start / length);
      for (const side of [1, -1])
        hits.push(...[firstHit(ray(from, -y * side, x * side), () => near.filter(faces)) ?? []].flat());
    }
    const isOpen = (door: Segment): boolean =>
      lengthOf(door) >= NARROWEST &&
      [0.3, 0.5, 0.7].every((share) =>
        near.every((other) => distanceTo(other, along(door, share)) > Math.min(0.45, 0.25 * lengthOf(door))),
      );
    return hits.filter(isOpen).map((door) => {
      const width = lengthOf(door);
      const halves = [stretch(door, 0.2, width / 2), stretch(door, width / 2, width - 0.2)];
      const bars = halves.map((half) => {
        const [left, middle, right] = [-BESIDE_BAR, 0, BESIDE_BAR].map((across) => colourOf(planes, half, across));
        return Math.min(difference(middle, left), difference(middle, right)) - SIDES * difference(left, right);
      });
      return { door, odds: Math.min(...bars) / BAR };
    });
  });
}
const SIDES = 0.2;
