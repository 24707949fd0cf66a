import { ClipperOffset, EndType, JoinType, type PolyPath64, PolyTree64 } from "clipper2-ts";
import { indexSegments, type Nearby } from "../formats/walls/nearby";
import { type Box, cornersOf, grown, holds } from "../map/box";
import { lengthBetween, samePoint, TOUCH, touchAlong } from "../map/plane";
import { along, distanceTo, lengthOf, loop, type Segment } from "../map/segments";
import type { Point } from "../map/units";
import { sumBy } from "../numbers";

/** In spaces. A loose end with nothing this near ahead of it is a wall that just stops. */
const WIDEST_GAP = 12;
/** A wall that overshoots a joint by this little leaves no gap. */
const STUB = 0.45;
/** Clipper works in whole numbers. */
const GRAIN = 1_000;
const HALF_WALL = 0.004;
/** In square spaces. Anything less is a pillar. */
const SMALLEST_ROOM = 1.5;
/** A space that runs along more of the picture's edge than this share is the outdoors. */
const MOST_EDGE = 0.1;

/** Where walls stop short, each as the wall that would close it: to another loose end, or straight ahead. */
export function findGaps(walls: readonly Segment[], picture: Box): Segment[] {
  const nearby = indexSegments([...walls, ...loop(cornersOf(picture))]);
  const wallsAt = (point: Point, reach: number): Segment[] =>
    nearby({ from: point, to: point }, reach).filter((wall) => distanceTo(wall, point) <= reach);
  const armsAt = (point: Point): number =>
    sumBy(wallsAt(point, TOUCH), ({ from, to }) => (samePoint(from, point) || samePoint(to, point) ? 1 : 2));
  const isStub = (end: Point): boolean =>
    wallsAt(end, STUB).some(({ from, to }) =>
      [from, to].some((joint) => lengthBetween(joint, end) <= STUB && armsAt(joint) > 2),
    );
  const isLoose = (end: Point): boolean => holds(picture, end) && armsAt(end) === 1 && !isStub(end);
  const loose = walls.flatMap((wall) => [wall, { from: wall.to, to: wall.from }]).filter(({ to }) => isLoose(to));
  const endsNear = indexSegments(loose.map(({ to }) => ({ from: to, to })));
  const gaps = new Map<string, Segment>();
  for (const wall of loose) {
    const from = wall.to;
    const heading = [0, 1].map((axis) => (from[axis] - wall.from[axis]) / lengthOf(wall));
    const far: Point = [from[0] + heading[0] * WIDEST_GAP, from[1] + heading[1] * WIDEST_GAP];
    const ahead = firstHit({ from, to: far }, nearby);
    const facing = endsNear({ from, to: from }, ahead ? 1.5 * lengthOf(ahead) : WIDEST_GAP)
      .map(({ to }) => ({ from, to }))
      .filter((gap) => (gap.to[0] - from[0]) * heading[0] + (gap.to[1] - from[1]) * heading[1] > 0.3 * lengthOf(gap))
      .sort((a, b) => lengthOf(a) - lengthOf(b))[0];
    const isClear = facing && lengthOf(firstHit(facing, nearby) ?? facing) > lengthOf(facing) - 0.001;
    const gap = isClear ? facing : ahead;
    if (gap) gaps.set([String(gap.from), String(gap.to)].sort().join(), gap);
  }
  return [...gaps.values()];
}

/** A ray as far as the first wall that it meets, other than those it starts on. */
function firstHit(ray: Segment, nearby: Nearby<Segment>): Segment | undefined {
  const shares = nearby(ray, TOUCH)
    .filter((wall) => distanceTo(wall, ray.from) > TOUCH)
    .flatMap((wall) => touchAlong(ray.from, ray.to, wall.from, wall.to) ?? []);
  return shares.length > 0 ? { from: ray.from, to: along(ray, Math.min(...shares)) } : undefined;
}

/** The outline of each room that the walls close, with the picture's edge as one more wall. */
export function findRooms(walls: readonly Segment[], picture: Box): Point[][] {
  const edges = loop(cornersOf(picture));
  const whole = ([x, y]: Point): { x: number; y: number } => ({ x: Math.round(x * GRAIN), y: Math.round(y * GRAIN) });
  const thickened = new ClipperOffset();
  thickened.addPaths(
    [...walls, ...edges].map(({ from, to }) => [whole(from), whole(to)]),
    JoinType.Miter,
    EndType.Square,
  );
  const tree = new PolyTree64();
  thickened.execute(HALF_WALL * GRAIN, tree);

  const holesIn = (node: PolyPath64): Point[][] => [
    ...(node.isHole && node.polygon ? [node.polygon.map(({ x, y }): Point => [x / GRAIN, y / GRAIN])] : []),
    ...Array.from({ length: node.count }, (_, i) => holesIn(node.child(i))).flat(),
  ];
  const inner = grown(picture, -3 * HALF_WALL);
  const perimeter = sumBy(edges, (edge) => lengthOf(edge));
  return holesIn(tree).filter((outline) => {
    let [area, alongEdge] = [0, 0];
    for (const side of loop(outline)) {
      const { from, to } = side;
      area += (from[0] * to[1] - from[1] * to[0]) / 2;
      if (!holds(inner, along(side, 0.5))) alongEdge += lengthBetween(from, to);
    }
    return Math.abs(area) >= SMALLEST_ROOM && alongEdge <= MOST_EDGE * perimeter;
  });
}
