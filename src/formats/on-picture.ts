import { createGrid, HEX_RADIUS, HEX_ROW } from "../map/grid";
import { SCENE_LIMITS } from "../map/limits";
import { swap } from "../map/plane";

import { type Scale, scaleFrom } from "../map/scale";
import type { GridKind, Light, Note, Wall } from "../map/scene";
import type { PlannedStair } from "../map/stairs";

import type { Point } from "../map/units";
import type { ScenePlan } from "../table/records/scene-plan";
import { anchorAt } from "../tokens/footprint";
import { Fault } from "./checking";
import { type Frame, remarkOn } from "./map-file";
import { cleanWalls } from "./walls/clean";
import { isWithin } from "./walls/clip";
import { stubsOverEdge } from "./walls/overhang";

/** A picture and what lies over it, measured in spaces on the file's own endless grid. */
export interface Drawn extends Scale {
  readonly kind: GridKind;
  readonly picture: Frame;
  readonly walls: readonly Wall[];
  /** Doors and windows that take the place of any wall beneath them. */
  readonly portals: readonly Wall[];
  readonly lights: readonly Light[];
  readonly notes: readonly Note[];
  /** Each `at` a point, not yet a space. */
  readonly stairs?: readonly PlannedStair[];
}

export interface Placed {
  readonly plan: Omit<ScenePlan, "name" | "lighting">;
  readonly frame: Frame;
  readonly remarks: readonly string[];
}

/** Numbers the spaces from the picture's corner, and keeps what lies on the picture. One shift moves everything. */
export function placeOnPicture(drawn: Drawn): Placed {
  const { columns, rows, frame } = fitGrid(drawn.kind, drawn.picture);
  checkGridSize(columns, rows);
  const [dx, dy] = [0, 1].map((axis) => drawn.picture.origin[axis] - frame.origin[axis]);
  const shift = ([x, y]: Point): Point => [x - dx, y - dy];
  const shiftWall = (wall: Wall): Wall => ({ ...wall, from: shift(wall.from), to: shift(wall.to) });
  const onPicture = <Pin extends { at: Point }>(pins: readonly Pin[]): Pin[] =>
    pins.map((pin) => ({ ...pin, at: shift(pin.at) })).filter((pin) => isWithin(frame, pin.at));

  const { walls, remarks } = cleanWalls(drawn.walls.map(shiftWall), drawn.portals.map(shiftWall), frame);
  const grid = { kind: drawn.kind, columns, rows, ...scaleFrom(drawn) };
  const stubs = stubsOverEdge(walls, grid, frame);
  const shining = drawn.lights.filter((light) => light.radius > 0);
  const lights = onPicture(shining).map((light) => ({
    ...light,
    radius: Math.min(light.radius, SCENE_LIMITS.spacesAcross),
  }));
  const stairs = onPicture(drawn.stairs ?? []).map((end) => ({ ...end, at: anchorAt(createGrid(grid), 1, end.at) }));
  return {
    plan: {
      grid,
      fog: walls.length > 0 ? "sight" : "covered",
      walls: [...walls, ...stubs],
      terrain: [],
      lights,
      notes: onPicture(drawn.notes),
      ...(stairs.length > 0 && { stairs }),
      tokens: [],
    },
    frame,
    remarks: [
      ...remarks,
      ...remarkOn(stubs.length, "wall", (some) => `Carried ${some} on into hexes that overhang the picture.`),
      ...remarkOn(shining.length - lights.length, "light", (some) => `Left out ${some} beyond the picture.`),
      ...(walls.length > 0 ? [] : ["The map has no walls, so it starts covered by fog."]),
    ],
  };
}

export function checkGridSize(columns: number, rows: number): void {
  if (columns <= SCENE_LIMITS.spacesAcross && rows <= SCENE_LIMITS.spacesAcross) return;
  throw new Fault(
    `This map is ${columns} by ${rows} spaces. A grid is at most ${SCENE_LIMITS.spacesAcross} spaces across.`,
    "over-limit",
  );
}

interface FittedGrid {
  readonly columns: number;
  readonly rows: number;
  readonly frame: Frame;
}

/** So that a space with exactly half of it on the picture counts, whatever the rounding. */
const SLACK = 1e-9;

/**
 * The spaces whose centres lie on a picture, numbered from its top-left one.
 * `picture` is where it lies on an endless grid of this kind.
 */
function fitGrid(kind: GridKind, picture: Frame): FittedGrid {
  const { origin, size } = picture;
  if (kind === "none") return fitGrid("square", { origin: [0, 0], size });
  if (kind === "hex-flat") {
    const { columns, rows, frame } = fitGrid("hex-pointy", transposed(picture));
    return { columns: rows, rows: columns, frame: transposed(frame) };
  }
  const [stride, firstCentre] = kind === "square" ? [1, 0.5] : [HEX_ROW, HEX_RADIUS];
  const [top, rows] = wholeNumbers((origin[1] - firstCentre) / stride, size[1] / stride);
  const shift = kind === "hex-pointy" && top % 2 !== 0 ? 0.5 : 0;
  const [left, columns] = wholeNumbers(origin[0] - shift - 0.5, size[0]);
  return { columns, rows, frame: { origin: [origin[0] - shift - left, origin[1] - top * stride], size } };
}

/** The first whole number in a range, and how many it holds (at least one). */
function wholeNumbers(start: number, length: number): [first: number, count: number] {
  const first = Math.ceil(start - SLACK) + 0;
  return [first, Math.max(1, Math.floor(start + length + SLACK) - first + 1)];
}

function transposed({ origin, size }: Frame): Frame {
  return { origin: swap(origin), size: swap(size) };
}
