import { wallsNear } from "../../../map/ground";
import { lengthBetween, samePoint, TOUCH } from "../../../map/plane";
import type { Wall } from "../../../map/scene";
import { lengthOf } from "../../../map/segments";
import type { Point } from "../../../map/units";
import type { Mark } from "../../marks";
import type { Drag, ToolPointer } from "../../tool";
import type { EditedScene, LayoutWrite } from "../edit-mode";
import { endMark, wallMark } from "./marks";
import { snap } from "./snap";

type Side = "from" | "to";
const SIDES = ["from", "to"] as const;

/** The ends that move, by their walls' ids. */
export type Ends = ReadonlyMap<string, ReadonlySet<Side>>;

/** Every wall's end that lies on one of these points, so that a joint moves as one and opens no gap. */
export function endsAt({ ground }: EditedScene, points: readonly Point[]): Ends {
  const ends = new Map<string, Set<Side>>();
  for (const point of points) {
    for (const { id, wall } of wallsNear(ground, point, 2 * TOUCH)) {
      for (const side of SIDES) {
        if (samePoint(wall[side], point)) ends.set(id, (ends.get(id) ?? new Set<Side>()).add(side));
      }
    }
  }
  return ends;
}

export function bothEnds(ids: readonly string[]): Ends {
  return new Map(ids.map((id) => [id, new Set(SIDES)]));
}

export function nearerSide(wall: Wall, at: Point): Side {
  return lengthBetween(wall.from, at) <= lengthBetween(wall.to, at) ? "from" : "to";
}

/** Moves the ends together. It is `lead`, one of them, that snaps. */
export function moveEnds(
  edited: EditedScene,
  ends: Ends,
  lead: Point,
  press: ToolPointer,
  snapToGrid: boolean,
): Drag<Mark[]> {
  const { client, ground } = edited;
  const ignore = new Set(ends.keys());
  const landing = (pointer: ToolPointer): Point => {
    const at: Point = [lead[0] + pointer.at[0] - press.at[0], lead[1] + pointer.at[1] - press.at[1]];
    return snap(ground, { ...pointer, at }, { snapToGrid, ignore });
  };
  // Read afresh each time: another GM may change or delete a wall during the drag.
  const moved = (to: Point): Extract<LayoutWrite, { collection: "walls" }>[] =>
    [...ends].flatMap(([id, sides]) => {
      const wall = client.records.get("walls", id);
      if (!wall) return [];
      const after = { ...wall };
      for (const side of sides) after[side] = [wall[side][0] - lead[0] + to[0], wall[side][1] - lead[1] + to[1]];
      return [{ collection: "walls", id, after: lengthOf(after) > TOUCH ? after : undefined }];
    });
  return {
    move(pointer) {
      const to = landing(pointer);
      return [...moved(to).flatMap(({ after }) => (after ? [wallMark(after)] : [])), endMark(to)];
    },
    drop(pointer) {
      const to = landing(pointer);
      if (!samePoint(to, lead)) client.editLayout(moved(to));
    },
  };
}
