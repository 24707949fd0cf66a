import { ClipperOffset, EndType, JoinType, type PolyPath64, PolyTree64 } from "clipper2-ts";
import { boxAround, boxOfPoints, cornersOf } from "../../map/box";
import { lengthBetween, pointAlong } from "../../map/plane";
import type { Wall } from "../../map/scene";
import type { Point } from "../../map/units";
import { encloses, type Ring } from "./rings";

/** Clipper works in whole numbers. */
const GRAIN = 1_000;
/** Walls are thickened by this much a side, which also closes gaps too small to see. */
const HALF_WALL = 0.05;
/** On open ground, a closed shape up to this wide is a pillar, and a wider one a building. */
const WIDEST_PILLAR = 2.2;
/** With more doors and windows than this on the outside, these are buildings, not a dungeon. */
const MOST_ENTRANCES = 3;
const EVERYWHERE = cornersOf(boxAround([0, 0], 1e4));

export interface FloorPlan {
  readonly walls: readonly Wall[];
  /** Where tokens stand, terrain lies and lights burn: never rock. */
  readonly used: readonly Point[];
}

/** Ground that walls close off. Each clump of joined walls in it has an outline, and rooms of its own. */
interface Region {
  readonly ring: Ring;
  readonly clumps: readonly { readonly ring: Ring; readonly rooms: readonly Region[] }[];
  /** How many used places lie in it, and how many doors and windows open on it. */
  used: number;
  entered: number;
}

function ringOf(points: readonly Point[]): Ring {
  return { points, box: boxOfPoints(points) };
}

function regionOf(node: PolyPath64): Region {
  const children = (parent: PolyPath64): PolyPath64[] =>
    Array.from({ length: parent.count }, (_, i) => parent.child(i));
  const ring = ({ polygon }: PolyPath64): Ring =>
    ringOf(polygon?.map(({ x, y }): Point => [x / GRAIN, y / GRAIN]) ?? EVERYWHERE);
  const clumps = children(node).map((clump) => ({ ring: ring(clump), rooms: children(clump).map(regionOf) }));
  return { ring: ring(node), clumps, used: 0, entered: 0 };
}

/** Nothing for a point inside a wall. */
function regionAt(region: Region, point: Point): Region | undefined {
  const clump = region.clumps.find(({ ring }) => encloses(ring, point));
  if (!clump) return region;
  const room = clump.rooms.find(({ ring }) => encloses(ring, point));
  return room && regionAt(room, point);
}

function bothSides({ from, to }: Wall): Point[] {
  const [x, y] = pointAlong(from, to, 0.5);
  const step = (3 * HALF_WALL) / lengthBetween(from, to);
  return [step, -step].map((share) => [x + (from[1] - to[1]) * share, y + (to[0] - from[0]) * share]);
}

function isFloor(room: Region): boolean {
  return room.used + room.entered > 0;
}

/**
 * The solid ground of a map that has only walls, as rings to fill even-odd: all that is outside a closed dungeon, and
 * whatever inside it has no way in and nothing on it.
 */
export function findRock({ walls, used }: FloorPlan): Ring[] {
  const closing = walls.filter(({ kind }) => kind !== "fence" && kind !== "curtain" && kind !== "barrier");
  const thickened = new ClipperOffset();
  const whole = ([x, y]: Point): { x: number; y: number } => ({ x: Math.round(x * GRAIN), y: Math.round(y * GRAIN) });
  const lines = closing.map(({ from, to }) => [whole(from), whole(to)]);
  thickened.addPaths(lines, JoinType.Miter, EndType.Square);
  const tree = new PolyTree64();
  thickened.execute(HALF_WALL * GRAIN, tree);

  const outside = regionOf(tree);
  const note = (points: readonly Point[], fact: "used" | "entered"): void => {
    for (const region of points.map((point) => regionAt(outside, point))) if (region) region[fact]++;
  };
  note(used, "used");
  note(closing.filter(({ kind }) => kind !== "wall").flatMap(bothSides), "entered");

  const small = ({ ring: { box } }: Region): boolean =>
    Math.max(box.right - box.left, box.bottom - box.top) <= WIDEST_PILLAR;
  const ringsOf = (region: Region, rock: boolean): Ring[] => [
    ...(rock ? [region.ring, ...region.clumps.map(({ ring }) => ring)] : []),
    ...region.clumps.flatMap(({ rooms }) => {
      const amongFloor = rooms.some(isFloor) || (!rock && region !== outside);
      return rooms.flatMap((room) => ringsOf(room, !isFloor(room) && (amongFloor || (!rock && small(room)))));
    }),
  ];
  const hasRoom = outside.clumps.some(({ rooms }) => rooms.some((room) => isFloor(room) || !small(room)));
  return ringsOf(outside, hasRoom && outside.used === 0 && outside.entered <= MOST_ENTRANCES);
}
