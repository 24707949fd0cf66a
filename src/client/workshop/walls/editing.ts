import { clip } from "../../../formats/walls/clip";
import { lengthBetween } from "../../../map/plane";
import { lengthOf } from "../../../map/segments";
import type { Point } from "../../../map/units";
import type { PlacedWall } from "../../../map/wall-index";
import { boxMark, type Mark } from "../../marks";
import type { Drag, ToolPointer } from "../../tool";
import { type EditedScene, type EditMode, isDeleteKey, reachOf } from "../edit-mode";
import { endMark, wallMark } from "./marks";
import { bothEnds, type Ends, endsAt, moveEnds, nearerSide } from "./moving";
import type { WallStore } from "./options";
import { deleteWalls, selectedWalls } from "./selection";
import { wallAt } from "./snap";

interface Grip {
  readonly placed: PlacedWall;
  readonly side: "from" | "to";
  /** Whether the pointer is on that end, rather than along the wall. */
  readonly byEnd: boolean;
}

function gripAt({ ground }: EditedScene, pointer: ToolPointer): Grip | undefined {
  const placed = wallAt(ground, pointer.at, reachOf(pointer));
  if (!placed) return undefined;
  const side = nearerSide(placed.wall, pointer.at);
  const endReach = Math.min(reachOf(pointer), lengthOf(placed.wall) / 3);
  return { placed, side, byEnd: lengthBetween(placed.wall[side], pointer.at) <= endReach };
}

/** Selects walls by click and box, and moves them or their ends. Shift pulls them free of the walls that they join. */
export function editing(edited: EditedScene, options: WallStore): EditMode {
  const selection = (): readonly string[] => options.getState().selection;
  const select = (ids: readonly string[]): void => options.setState({ selection: ids });

  function box(press: ToolPointer): Drag<Mark[]> {
    const kept = press.shift || press.mod ? selection() : [];
    const caught = ({ at }: ToolPointer): PlacedWall[] => {
      const origin: Point = [Math.min(at[0], press.at[0]), Math.min(at[1], press.at[1])];
      const size: Point = [Math.abs(at[0] - press.at[0]), Math.abs(at[1] - press.at[1])];
      const near = edited.ground.walls.inBox(...origin, origin[0] + size[0], origin[1] + size[1]);
      return near.filter(({ wall }) => clip(wall, { origin, size }));
    };
    return {
      move: (pointer): Mark[] => [boxMark(press.at, pointer.at), ...caught(pointer).map(({ wall }) => wallMark(wall))],
      drop: (pointer) => select([...new Set([...kept, ...caught(pointer).map(({ id }) => id)])]),
    };
  }

  function endsToMove({ placed, side, byEnd }: Grip, loose: boolean): Ends {
    const isInGroup = selection().length > 1 && selection().includes(placed.id);
    if (byEnd && !isInGroup)
      return loose ? new Map([[placed.id, new Set([side])]]) : endsAt(edited, [placed.wall[side]]);
    if (!selection().includes(placed.id)) select([placed.id]);
    if (loose) return bothEnds(selection());
    const points = selectedWalls(edited, selection()).flatMap(({ wall }) => [wall.from, wall.to]);
    return endsAt(edited, points);
  }

  return {
    marks() {
      const walls = selectedWalls(edited, selection()).map(({ wall }) => wall);
      const ends = walls.length === 1 ? [endMark(walls[0].from), endMark(walls[0].to)] : [];
      return [...walls.map((wall) => wallMark(wall)), ...ends];
    },
    hover(pointer) {
      const grip = gripAt(edited, pointer);
      if (!grip) return [];
      if (grip.byEnd) return [endMark(grip.placed.wall[grip.side])];
      return selection().includes(grip.placed.id) ? [] : [wallMark(grip.placed.wall, "muted")];
    },
    click(pointer) {
      const id = gripAt(edited, pointer)?.placed.id;
      const hit = id ? [id] : [];
      if (!pointer.shift && !pointer.mod) select(hit);
      else if (id && selection().includes(id)) select(selection().filter((other) => other !== id));
      else select([...selection(), ...hit]);
    },
    drag(press) {
      const grip = gripAt(edited, press);
      if (!grip) return box(press);
      const ends = endsToMove(grip, press.shift);
      return moveEnds(edited, ends, grip.placed.wall[grip.side], press, options.getState().snapToGrid);
    },
    key: (key) => isDeleteKey(key) && deleteWalls(edited, selection()),
    cancel() {
      if (selection().length === 0) return false;
      select([]);
      return true;
    },
  };
}
