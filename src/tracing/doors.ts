import { indexSegments, type Nearby } from "../formats/walls/nearby";
import { along, distanceTo, lengthOf, meeting, offsetOf, partOf, type Segment } from "../map/segments";
import { directionOf } from "./cells";
import type { Planes } from "./planes";

/** In spaces. */
const NARROWEST = 0.6;
const WIDEST = 2.4;
const STEP = 0.125;
const APART = 0.7;
/** How many times more than the usual stretch of wall a door differs from what is at both its ends. */
const STANDS_OUT = 1.3;
/** Differences of colour, in the planes' units: the least that counts as usual, and a shut door's from the floor. */
const PLAIN = 30;
const BAR = 50;
/** Hue tells wood from stone better than lightness does. */
const HUE = 5;
const MOST_DOORS = 200;

interface Candidate {
  readonly door: Segment;
  /** 1 for one that is just likely enough. */
  readonly odds: number;
}

/**
 * Likely doors: stretches of the `found` walls that look unlike the wall on either hand, bars across a doorway, and
 * gaps of a door's width. Each lies on a found wall, or has both ends on walls.
 */
export function findDoors(
  planes: Planes,
  found: readonly Segment[],
  existing: readonly Segment[],
  gaps: readonly Segment[],
): Segment[] {
  const walls = [...found, ...existing];
  const nearby = indexSegments(walls);
  const candidates = [
    ...inWalls(planes, found, nearby),
    ...doorways(walls, nearby).map((door) => ({ door, odds: barAcross(planes, door) / BAR })),
    ...gaps.filter(fits).map((door) => ({ door, odds: 1.5 })),
  ];
  const doors: Segment[] = [];
  const crowds = (a: Segment, b: Segment): boolean =>
    distanceTo(a, along(b, 0.5)) < APART || distanceTo(b, along(a, 0.5)) < APART;
  for (const { door } of candidates.filter(({ odds }) => odds >= 1).sort((a, b) => b.odds - a.odds)) {
    if (doors.length < MOST_DOORS && !doors.some((other) => crowds(door, other))) doors.push(door);
  }
  return doors;
}

function fits(door: Segment): boolean {
  return lengthOf(door) >= NARROWEST && lengthOf(door) <= WIDEST;
}

/** The mean colour along a segment, so many cells to one side of it. */
function colourOf(planes: Planes, segment: Segment, across: number): number[] {
  const { cells } = planes;
  const spots = cells.under(segment);
  const offset = cells.offset(directionOf(segment.from, segment.to), 0, across);
  return planes.colours.map((plane, channel) => {
    let sum = 0;
    for (const { cell } of spots) sum += plane[cell + offset];
    return ((channel ? HUE : 1) * sum) / (spots.length || 1);
  });
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function difference(a: readonly number[], b: readonly number[]): number {
  return Math.hypot(...a.map((value, i) => value - b[i]));
}

/** Part of a segment's line, from one distance along it to another, within its ends or beyond them. */
function stretch(segment: Segment, start: number, end: number): Segment {
  return partOf(segment, [start / lengthOf(segment), end / lengthOf(segment)]);
}

/** Whether a wall runs on from each of a door's ends, in line with it. */
function hasJambs(door: Segment, nearby: Nearby<Segment>): boolean {
  const isInLine = (wall: Segment): boolean =>
    Math.abs(offsetOf(door, wall.from) - offsetOf(door, wall.to)) <= 0.2 * lengthOf(wall);
  const { from, to } = stretch(door, -0.5, lengthOf(door) + 0.5);
  return [from, to].every((at) =>
    nearby({ from: at, to: at }, 0.2).some((wall) => distanceTo(wall, at) <= 0.2 && isInLine(wall)),
  );
}

function inWalls(planes: Planes, walls: readonly Segment[], nearby: Nearby<Segment>): Candidate[] {
  // Less some of the lightness beside the wall, so that a torch's glow is no door.
  const look = (part: Segment): number[] => {
    const glow = (colourOf(planes, part, -5)[0] + colourOf(planes, part, 5)[0]) / 4;
    return [-1, 0, 1].flatMap((across) =>
      colourOf(planes, part, across).map((value, channel) => (channel ? value : value - glow)),
    );
  };
  const stretches = walls.flatMap(stretchesOf);
  const looks = stretches.filter((_, i) => i % 8 === 0).map(look);
  const typical = looks[0]?.map((_, i) => median(looks.map((each) => each[i])));
  const scored = stretches.map((door) => {
    const width = lengthOf(door);
    const halves = [stretch(door, 0.1, width / 2), stretch(door, width / 2, width - 0.1)].map(look);
    const jambs = [stretch(door, -0.5, -0.1), stretch(door, width + 0.1, width + 0.5)].map(look);
    const least = Math.min(...[...jambs, typical].flatMap((jamb) => halves.map((half) => difference(jamb, half))));
    const lopsided = difference(halves[0], halves[1]) + difference(jambs[0], jambs[1]);
    const odd = Math.min(...jambs.map((jamb) => difference(jamb, typical)));
    return { door, least, standing: least - 0.3 * (lopsided + odd) };
  });
  const usual = Math.max(PLAIN, median(scored.map(({ least }) => least)));
  return scored
    .map(({ door, standing }) => ({ door, odds: standing / (STANDS_OUT * usual) }))
    .filter(({ door, odds }) => odds >= 1 && hasJambs(door, nearby));
}

/** Where a door could be in a wall. One that would leave a sliver takes that too. */
function stretchesOf(wall: Segment): Segment[] {
  const length = lengthOf(wall);
  const stretches = fits(wall) ? [wall] : [];
  for (const width of [1, 2]) {
    for (let start = 0; start + width <= length + STEP / 2 && length > width + 2 * STEP; start += STEP) {
      const end = length - start - width < 1.5 * STEP ? length : start + width;
      stretches.push({ from: along(wall, start / length), to: along(wall, end / length) });
    }
  }
  return stretches;
}

/** Open stretches from one corner to another, in line with a wall at each end. */
function doorways(walls: readonly Segment[], nearby: Nearby<Segment>): Segment[] {
  const corners = [...new Map(walls.flatMap(({ from, to }) => [from, to]).map((at) => [String(at), at])).values()];
  const cornersNear = indexSegments(corners.map((at) => ({ from: at, to: at })));
  const isOpen = (door: Segment): boolean => {
    const middle = stretch(door, 0.3, lengthOf(door) - 0.3);
    return nearby(middle, 0.25).every((wall) => !meeting(wall, middle) && distanceTo(wall, along(door, 0.5)) > 0.28);
  };
  return corners
    .flatMap((from) => cornersNear({ from, to: from }, WIDEST).map(({ to }) => ({ from, to })))
    .filter((door) => String(door.from) < String(door.to) && fits(door) && isOpen(door) && hasJambs(door, nearby));
}

/** How much a doorway's sill differs from the floor on both sides, all the way across. */
function barAcross(planes: Planes, door: Segment): number {
  const width = lengthOf(door);
  const halves = [stretch(door, 0.2, width / 2), stretch(door, width / 2, width - 0.2)];
  const barAt = (half: Segment, shift: number): number => {
    const [left, middle, right] = [-3, 0, 3].map((across) => colourOf(planes, half, shift + across));
    return Math.min(difference(middle, left), difference(middle, right));
  };
  return Math.max(...[-1, 0, 1].map((shift) => Math.min(...halves.map((half) => barAt(half, shift)))));
}
