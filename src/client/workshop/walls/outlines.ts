import { nearest } from "../../../collections";
import { lengthBetween, TOUCH } from "../../../map/plane";
import { circle, loop, rectangle } from "../../../map/segments";
import type { Point } from "../../../map/units";
import type { Mark } from "../../marks";
import type { Drag, ToolPointer } from "../../tool";
import { type EditedScene, type EditMode, ontoMap } from "../edit-mode";
import { build } from "./build";
import { endMark, measure } from "./marks";
import type { WallStore } from "./options";
import { isOnGrid, snap } from "./snap";

interface Outline {
  readonly corners: readonly Point[];
  readonly size: string;
}

export interface Shape {
  readonly hint: string;
  start(edited: EditedScene, pointer: ToolPointer, snapToGrid: boolean): Point;
  /** Undefined while it encloses nothing. */
  outline(edited: EditedScene, start: Point, pointer: ToolPointer, snapToGrid: boolean): Outline | undefined;
}

export const ROOM: Shape = {
  hint: "Drag from one corner of the room to the opposite one.",
  start: ({ ground }, pointer, snapToGrid) => snap(ground, pointer, { snapToGrid }),
  outline({ ground }, from, pointer, snapToGrid) {
    const to = snap(ground, pointer, { snapToGrid });
    const sides = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
    if (Math.min(...sides) <= TOUCH) return undefined;
    return { corners: rectangle({ from, to }), size: sides.map(measure).join(" × ") };
  },
};

const SMALLEST_RADIUS = 0.1;
/** How far a circle's straight sides may stray from the true curve. */
const ROUNDNESS = 0.02;

export const CIRCLE: Shape = {
  hint: "Drag from the circle's centre to its edge.",
  start({ ground }, pointer, snapToGrid) {
    const at = ontoMap(ground, pointer.at);
    if (!isOnGrid(ground, pointer, snapToGrid)) return at;
    const space = ground.grid.spaceAt(at);
    const places = [ground.grid.centre(space), ...ground.grid.corners(space)];
    return nearest(places, (place) => lengthBetween(place, at)) ?? at;
  },
  outline({ ground }, centre, pointer, snapToGrid) {
    const length = lengthBetween(centre, ontoMap(ground, pointer.at));
    const radius = isOnGrid(ground, pointer, snapToGrid) ? Math.round(length * 2) / 2 : length;
    if (radius < SMALLEST_RADIUS) return undefined;
    const quarter = Math.ceil(Math.PI / Math.acos(1 - ROUNDNESS / radius) / 4);
    return { corners: circle(centre, radius, 4 * quarter), size: `radius ${measure(radius)}` };
  },
};

/** A closed ring of walls with one drag. */
export function outlines(edited: EditedScene, options: WallStore, shape: Shape): EditMode {
  const start = (pointer: ToolPointer): Point => shape.start(edited, pointer, options.getState().snapToGrid);
  return {
    hover: (pointer) => [endMark(start(pointer))],
    click: () => edited.client.toast(shape.hint),
    drag(press): Drag<Mark[]> {
      const from = start(press);
      const outlineTo = (pointer: ToolPointer): Outline | undefined =>
        shape.outline(edited, from, pointer, options.getState().snapToGrid);
      return {
        move(pointer): Mark[] {
          const outline = outlineTo(pointer);
          if (!outline) return [endMark(from)];
          return [
            { kind: "line", points: [...outline.corners, outline.corners[0]], ink: "accent", width: 4 },
            endMark(from),
            { kind: "label", at: pointer.at, text: outline.size, ink: "muted" },
          ];
        },
        drop(pointer): void {
          const outline = outlineTo(pointer);
          if (outline) edited.client.editLayout(build(edited, loop(outline.corners), options.getState().kind));
        },
      };
    },
  };
}
