import { type Grid, spacesWithin } from "../map/grid";
import type { Ground } from "../map/ground";
import { distanceToSegment, lengthBetween, pointAlong, stretchInPolygon, TOUCH } from "../map/plane";
import { feetToSpaces } from "../map/scale";
import type { Point, Space } from "../map/units";
import { isSheltered } from "./line";

/** A radius lies round `origin`. A line or cone runs from there towards `aim`, and leaves `origin` out. */
export interface PlacedArea {
  readonly shape: "radius" | "line" | "cone";
  readonly feet: number;
  readonly origin: Space;
  readonly aim: Point;
}

/** A line that runs no further than this through a space has only clipped its corner. */
const CLIPPED = 0.0001;

function coneHalfAngle(grid: Grid): number {
  return grid.hex ? Math.PI / 6 : Math.PI / 4;
}

function angleOffAim(start: Point, aim: Point, point: Point): number {
  const [ax, ay] = [aim[0] - start[0], aim[1] - start[1]];
  const [px, py] = [point[0] - start[0], point[1] - start[1]];
  return Math.abs(Math.atan2(ax * py - ay * px, ax * px + ay * py));
}

function towards(start: Point, aim: Point, length: number): Point {
  return pointAlong(start, aim, length / lengthBetween(start, aim));
}

function inShape(grid: Grid, area: PlacedArea, space: Space): boolean {
  if (area.shape === "radius") return true;
  const start = grid.centre(area.origin);
  const centre = grid.centre(space);
  if (lengthBetween(start, area.aim) <= TOUCH || lengthBetween(start, centre) <= TOUCH) return false;
  if (area.shape === "cone") return angleOffAim(start, area.aim, centre) <= coneHalfAngle(grid) + TOUCH;
  const length = lengthBetween(start, centre) + 1;
  const end = towards(start, area.aim, length);
  if (distanceToSegment(centre, start, end) > 1) return false;
  const stretch = stretchInPolygon(start, end, grid.corners(space));
  return stretch !== undefined && (stretch[1] - stretch[0]) * length > CLIPPED;
}

export function areaCoversSpace(ground: Ground, area: PlacedArea, space: Space): boolean {
  const { grid } = ground;
  return (
    grid.distance(area.origin, space) <= feetToSpaces(grid, area.feet) &&
    inShape(grid, area, space) &&
    !isSheltered(ground, grid.centre(area.origin), grid.centre(space))
  );
}

/** The spaces that an area lights, or its like from `others`. On a gridless scene they only approximate it: draw `areaOutline`. */
export function areaSpaces(ground: Ground, area: PlacedArea, ...others: PlacedArea[]): Space[] {
  const { grid } = ground;
  const apart = Math.max(0, ...others.map(({ origin }) => grid.distance(area.origin, origin) + 1));
  const areas = [area, ...others];
  const near = spacesWithin(grid, area.origin, feetToSpaces(grid, area.feet) + apart);
  return near.filter((space) => areas.some((each) => areaCoversSpace(ground, each, space)));
}

/** For gridless scenes. A circle 1 across counts from its centre, and a larger one from as much nearer as it is wider. */
export function areaCoversCircle(ground: Ground, area: PlacedArea, centre: Point, across: number): boolean {
  const start = ground.grid.centre(area.origin);
  const away = lengthBetween(start, centre);
  const spread = (across - 1) / 2;
  if (away - spread > feetToSpaces(ground.grid, area.feet) + TOUCH || isSheltered(ground, start, centre)) return false;
  if (area.shape === "radius") return true;
  if (away <= TOUCH || lengthBetween(start, area.aim) <= TOUCH) return false;
  if (area.shape === "line") return distanceToSegment(centre, start, towards(start, area.aim, away)) < across / 2;
  const leeway = Math.asin(Math.min(1, spread / away));
  return angleOffAim(start, area.aim, centre) <= coneHalfAngle(ground.grid) + leeway + TOUCH;
}

/** An area's true shape on a gridless scene, as a polygon, before walls shelter any of it. */
export function areaOutline(grid: Grid, area: PlacedArea): Point[] {
  const start = grid.centre(area.origin);
  const length = feetToSpaces(grid, area.feet);
  const heading = Math.atan2(area.aim[1] - start[1], area.aim[0] - start[0]);
  const arc = (half: number, pieces: number): Point[] =>
    Array.from({ length: pieces + 1 }, (_, index) => {
      const angle = heading - half + (2 * half * index) / pieces;
      return [start[0] + length * Math.cos(angle), start[1] + length * Math.sin(angle)];
    });
  if (area.shape === "radius") return arc(Math.PI, 64);
  return [start, ...(area.shape === "cone" ? arc(coneHalfAngle(grid), 16) : arc(0.05 / length, 1))];
}
