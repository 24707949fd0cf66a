import { nearest } from "../../../collections";
import { lengthBetween } from "../../../map/plane";
import { along, chain, distanceTo, meeting, type Segment } from "../../../map/segments";
import type { Point } from "../../../map/units";
import type { Proposal } from "../../../tracing/tracer";
import type { Ink, Mark } from "../../marks";
import type { Drag, ToolPointer } from "../../tool";
import { type EditedScene, type EditMode, reachOf } from "../edit-mode";
import { wallMark } from "../walls/marks";
import type { Review, WallOptions, WallStore } from "../walls/options";
import { snap } from "../walls/snap";
import type { Tracing } from "./tracing";

const ROOM_INKS: readonly Ink[] = ["#4fc3f7", "#aed581", "#ba68c8", "#4db6ac", "#fff176", "#7986cb"];
const GAP_RING = 0.4;

/** Gathers a drag's points, and hands them over at its end. */
function stroke(start: Point, ink: Ink, done: (points: Point[], last: ToolPointer) => void): Drag<Mark[]> {
  const points = [start];
  return {
    move({ at, pixel }) {
      if (lengthBetween(at, points[points.length - 1]) >= 2 * pixel) points.push(at);
      return [{ kind: "line", points: [...points], ink }];
    },
    drop: (pointer) => done(points, pointer),
  };
}

/** A drag draws a wall that keeps to the picture's edge. Its ends snap to other walls. */
export function freehand({ client, ground }: EditedScene, tracing: Tracing): EditMode {
  const end = (pointer: ToolPointer): Point => snap(ground, pointer, { snapToGrid: false });
  return {
    click: () => client.toast("Drag along the wall."),
    drag: (press) => stroke(end(press), "accent", (points, last) => void tracing.draw([...points, end(last)])),
  };
}

/** A click takes a likely door or strikes out a wall, and a second takes that back. A drag draws, or strikes out. */
export function reviewing(edited: EditedScene, tracing: Tracing, options: WallStore): EditMode {
  const { proposal, struck = [], doors = [] } = tracing.review ?? {};
  const standing = proposal?.walls.filter((wall) => !struck.includes(wall)) ?? [];
  const toggled = (list: readonly Segment[], item: Segment): Segment[] =>
    list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
  const under = (pointer: ToolPointer): [Segment, hint: string, change: Partial<Review>] | undefined => {
    const pick = (segments: readonly Segment[]): Segment | undefined =>
      nearest(segments, (segment) => distanceTo(segment, pointer.at), reachOf(pointer));
    const door = pick([...(proposal?.likelyDoors ?? []), ...doors]);
    if (door) return [door, doors.includes(door) ? "No door" : "Make a door", { doors: toggled(doors, door) }];
    const wall = pick([...standing, ...struck]);
    return wall && [wall, struck.includes(wall) ? "Bring back" : "Strike out", { struck: toggled(struck, wall) }];
  };
  const strike = (points: Point[], last: ToolPointer): void => {
    const steps = chain([...points, last.at]);
    const isHit = (wall: Segment): boolean =>
      steps.some((step) => meeting(step, wall) || distanceTo(step, along(wall, 0.5)) <= reachOf(last));
    tracing.revise({ struck: [...(tracing.review?.struck ?? []), ...standing.filter(isHit)] });
  };
  return {
    hover(pointer) {
      const [segment, text = ""] = under(pointer) ?? [];
      return segment ? [wallMark(segment, "#ffffff"), { kind: "label", at: pointer.at, text, ink: "muted" }] : [];
    },
    click(pointer) {
      const [, , change] = under(pointer) ?? [];
      if (change) tracing.revise(change);
    },
    drag: (press) =>
      options.getState().striking ? stroke(press.at, "bad", strike) : freehand(edited, tracing).drag?.(press),
  };
}

/** The board builds a tint anew for each new mark, so a proposal's are made once. */
const tints = new WeakMap<Proposal, Mark[]>();

function roomMarks(proposal: Proposal): Mark[] {
  const marks =
    tints.get(proposal) ??
    proposal.rooms.map(
      (points, i): Mark => ({ kind: "polygon", points, ink: ROOM_INKS[i % ROOM_INKS.length], filled: true }),
    );
  tints.set(proposal, marks);
  return marks;
}

/** The proposal, and the strokes that are still on their way. */
export function tracingMarks({ review, strokes }: WallOptions): Mark[] {
  const waiting = strokes.map((points): Mark => ({ kind: "line", points, ink: "muted", dashed: true }));
  if (!review?.proposal) return waiting;
  const { proposal, struck, doors } = review;
  const dashed = ({ from, to }: Segment, ink: Ink): Mark => ({ kind: "line", points: [from, to], ink, dashed: true });
  const handle = (segment: Segment, ink: Ink, shape: "dot" | "square" | "cross"): Mark => ({
    kind: "handle",
    at: along(segment, 0.5),
    ink,
    shape,
  });
  return [
    ...roomMarks(proposal),
    ...proposal.walls.filter((wall) => !struck.includes(wall)).map((wall) => wallMark(wall)),
    ...struck.flatMap((wall) => [dashed(wall, "muted"), handle(wall, "muted", "cross")]),
    ...proposal.gaps.flatMap((gap): Mark[] => [
      dashed(gap, "bad"),
      { kind: "circle", at: gap.from, radius: GAP_RING, ink: "bad" },
    ]),
    ...proposal.likelyDoors.flatMap((door) => [dashed(door, "#ffffff"), handle(door, "#ffffff", "dot")]),
    ...doors.flatMap((door) => [wallMark(door, "good"), handle(door, "good", "square")]),
    ...waiting,
  ];
}
