import { addTo } from "../../../collections";
import { cutUnder, UNDER } from "../../../formats/walls/cut";
import { boxOfPoints } from "../../../map/box";
import { type Ground, wallsNear } from "../../../map/ground";
import { samePoint, TOUCH } from "../../../map/plane";
import type { Wall, WallKind } from "../../../map/scene";
import { distanceTo, lengthOf, offsetOf, type Segment, shareOf } from "../../../map/segments";
import type { Point } from "../../../map/units";
import type { PlacedWall } from "../../../map/wall-index";
import { newId } from "../../../sync/new-id";
import type { EditedScene, LayoutWrite } from "../edit-mode";

/** How far a curved wall may bow from an opening, as a share of the opening's width, and still give way to it. */
const MOST_BOW = 0.3;

/**
 * The writes that add these segments, with no wall left lying on another.
 * A plain wall gives way to what is there, so rooms share their sides and keep their doors.
 * Every other kind is cut into the walls beneath it.
 */
export function build(edited: EditedScene, segments: readonly Segment[], kind: WallKind): LayoutWrite[] {
  const { ground, scene } = edited;
  const drawn = segments.filter((segment) => lengthOf(segment) > TOUCH);
  const add = (segment: Segment): LayoutWrite => addWall(scene, { ...segment, kind });
  if (kind === "wall") {
    const existing = (segment: Segment): Wall[] => wallsBeside(ground, segment).map(({ wall }) => wall);
    return drawn.flatMap((segment) => cutUnder(segment, existing(segment))).map(add);
  }
  const cuts = [...drawn, ...drawn.flatMap((segment) => curveBehind(ground, segment))];
  return [...cutAway(edited, cuts, () => true), ...drawn.map(add)];
}

export function addWall(scene: string, wall: Wall): LayoutWrite {
  return { collection: "walls", id: newId(), after: { ...wall, scene } };
}

/** The writes that take out whatever lies under these segments, from the walls that give way to them. */
export function cutAway(
  { client, ground, scene }: EditedScene,
  cuts: readonly Segment[],
  yields: (wall: Wall) => boolean,
): LayoutWrite[] {
  const cutsOver = new Map<string, Segment[]>();
  for (const cut of cuts) {
    for (const { id, wall } of wallsBeside(ground, cut)) {
      if (yields(wall)) addTo(cutsOver, id, cut);
    }
  }
  return [...cutsOver].flatMap(([id, over]): LayoutWrite[] => {
    const wall = client.records.get("walls", id);
    const [first, ...others] = wall ? cutUnder(wall, over) : [];
    if (first === wall) return [];
    return [{ collection: "walls", id, after: first }, ...others.map((piece) => addWall(scene, piece))];
  });
}

function wallsBeside(ground: Ground, { from, to }: Segment): PlacedWall[] {
  const { left, top, right, bottom } = boxOfPoints([from, to], UNDER);
  return ground.walls.inBox(left, top, right, bottom);
}

/** The stretch of a gently curved wall between an opening's two ends, if both lie on one. */
function curveBehind(ground: Ground, opening: Segment): Segment[] {
  const width = lengthOf(opening);
  const isOnward = (from: Point, to: Point): boolean => {
    const progress = (shareOf(opening, to) - shareOf(opening, from)) * width;
    const isWithinOpening = shareOf(opening, to) <= 1 + TOUCH && Math.abs(offsetOf(opening, to)) <= MOST_BOW * width;
    return isWithinOpening && progress > Math.SQRT1_2 * lengthOf({ from, to });
  };
  const stretch: Segment[] = [];
  for (let at = opening.from; !samePoint(at, opening.to); ) {
    const from = at;
    const to = wallsNear(ground, from, TOUCH)
      .flatMap(({ wall }) => (distanceTo(wall, opening.to) <= TOUCH ? [opening.to] : [wall.from, wall.to]))
      .find((end) => isOnward(from, end));
    if (!to) return [];
    stretch.push({ from, to });
    at = to;
  }
  return stretch;
}
