import { nearest } from "../../../collections";
import type { Ground } from "../../../map/ground";
import { TOUCH } from "../../../map/plane";
import { along, distanceTo, lengthOf, loop, type Segment, shareOf } from "../../../map/segments";
import type { Point } from "../../../map/units";
import { clamp } from "../../../numbers";
import type { ToolPointer } from "../../tool";
import { type EditedScene, type EditMode, reachOf } from "../edit-mode";
import { build } from "./build";
import { segmentDrag } from "./lines";
import { endMark, wallMark } from "./marks";
import type { WallStore } from "./options";
import { FURTHEST_PULL, isOnGrid, snap, wallAt } from "./snap";

/** A wall up to this long becomes a door whole, so that no sliver is left beside it. */
const SHORT_WALL = 1.3;

/** What a click cuts: the side of the space that the wall runs along, or else a space's length of the wall. */
function openingAt(ground: Ground, pointer: ToolPointer, snapToGrid: boolean): Segment | undefined {
  const { at } = pointer;
  const wall = wallAt(ground, at, Math.max(reachOf(pointer), FURTHEST_PULL))?.wall;
  if (!wall) return undefined;
  if (lengthOf(wall) <= SHORT_WALL) return { from: wall.from, to: wall.to };
  const { grid } = ground;
  const sides = isOnGrid(ground, pointer, snapToGrid) ? loop(grid.corners(grid.spaceAt(at))) : [];
  const onWall = sides.filter(({ from, to }) => Math.max(distanceTo(wall, from), distanceTo(wall, to)) <= TOUCH);
  const half = 0.5 / lengthOf(wall);
  const middle = clamp(shareOf(wall, at), half, 1 - half);
  const centred = { from: along(wall, middle - half), to: along(wall, middle + half) };
  return nearest(onWall, (side) => distanceTo(side, at)) ?? centred;
}

/** Doors and windows: a click cuts one into a wall, and a drag makes one of any width, in a wall or across a gap. */
export function openings(edited: EditedScene, options: WallStore): EditMode {
  const end = (pointer: ToolPointer): Point =>
    snap(edited.ground, pointer, { snapToGrid: options.getState().snapToGrid, favourWalls: true });
  const under = (pointer: ToolPointer): Segment | undefined =>
    openingAt(edited.ground, pointer, options.getState().snapToGrid);
  const draw = (opening: Segment): unknown =>
    edited.client.editLayout(build(edited, [opening], options.getState().opening));
  const click = (pointer: ToolPointer): void => {
    const opening = under(pointer);
    if (opening) draw(opening);
    else edited.client.toast("Choose a wall, or drag from one side of the opening to the other.");
  };

  return {
    hover(pointer) {
      const opening = under(pointer);
      return [opening ? wallMark(opening) : endMark(end(pointer))];
    },
    click,
    drag: (press) => segmentDrag(press, end, { click, draw }),
  };
}
