import { z } from "zod";
import { type Box, boxOfPoints } from "../box";
import { clampSpace, type Grid } from "../grid";
import { SCENE_LIMITS } from "../limits";
import { TOUCH } from "../plane";
import { type Light, lightSchema, nameSchema, TORCHLIGHT, type Wall, type WallKind } from "../scene";
import { idSchema, type Point, pointSchema, type Space } from "../units";
import { STAMP_IDS, STAMPS, type StampId } from "./stamps";

export const SMALLEST_PROP = 0.25;

const side = z
  .number()
  .min(SMALLEST_PROP, `A prop is at least ${SMALLEST_PROP} space across`)
  .max(SCENE_LIMITS.propSize, `A prop is at most ${SCENE_LIMITS.propSize} spaces across`);
const flag = z.boolean().optional();

/** A thing that stands on the map: one of the bundled stamps, or an uploaded picture. */
export const propSchema = z.object({
  stamp: z.enum(STAMP_IDS).optional(),
  picture: idSchema.optional(),
  /** In place of its stamp's. */
  name: nameSchema.optional(),
  /** Its middle. */
  at: pointSchema,
  /** Across and down before it is turned, in spaces. */
  size: z.tuple([side, side]).readonly(),
  /** Clockwise, in degrees. */
  turn: z.number().min(-360).max(360).optional(),
  /** A higher one is drawn over a lower. */
  layer: z.int().optional(),
  cover: flag,
  blocksWay: flag,
  blocksSight: flag,
  difficult: flag,
  light: lightSchema.shape.radius.optional(),
  locked: flag,
  /** For the GM alone. It has no effect on the map until it is shown. */
  hidden: flag,
});
export type Prop = z.infer<typeof propSchema>;

export function stampAt(stamp: StampId, at: Point): Prop {
  const { size, rules } = STAMPS[stamp];
  return { stamp, at, size, ...rules };
}

/** Sets it squarely on whole spaces, so that its rules hold in the spaces that it is seen in. */
export function onSpaces(grid: Grid, prop: Prop, at: Point): Prop {
  if (grid.gridless) return { ...prop, at };
  if (grid.hex) return { ...prop, at: grid.centre(grid.spaceAt(at)) };
  const sideways = Math.round((prop.turn ?? 0) / 90) % 2 !== 0;
  const [x, y] = at.map((place, axis) => {
    const half = Math.max(1, Math.round(prop.size[sideways ? 1 - axis : axis])) / 2;
    return Math.round(place - half) + half;
  });
  return { ...prop, at: [x, y] };
}

export function propName({ name, stamp }: Prop): string {
  return name ?? (stamp ? STAMPS[stamp].name : "Prop");
}

/** From the bottom up. Within a layer the tall lie over the flat, and then the southern over the northern. */
export function byDepth(a: Prop, b: Prop): number {
  const height = (prop: Prop): number =>
    Number(Boolean(prop.cover || prop.blocksWay || prop.blocksSight)) +
    Number(Boolean(prop.stamp && STAMPS[prop.stamp].core));
  const area = ({ size }: Prop): number => size[0] * size[1];
  const flatness = height(a) === 0 ? area(b) - area(a) : 0;
  return (a.layer ?? 0) - (b.layer ?? 0) || height(a) - height(b) || flatness || a.at[1] - b.at[1];
}

function turned(point: Point, degrees: number): Point {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return [point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos];
}

/** The point on the map that lies so far across and down from the prop's middle, as the prop is turned. */
export function fromProp({ at, turn = 0 }: Prop, offset: Point): Point {
  const [x, y] = turned(offset, turn);
  // Browsers round sines differently, and each must find the same walls as the server.
  return [Math.round((at[0] + x) * 1e7) / 1e7, Math.round((at[1] + y) * 1e7) / 1e7];
}

/** The inverse of `fromProp`. */
export function toProp({ at, turn = 0 }: Prop, point: Point): Point {
  return turned([point[0] - at[0], point[1] - at[1]], -turn);
}

// biome-ignore format: an outline reads best on one line
const SQUARE: readonly Point[] = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
const FLAT = Math.SQRT2 - 1;
// biome-ignore format: as above
const OCTAGON: readonly Point[] = [[-FLAT, -1], [FLAT, -1], [1, -FLAT], [1, FLAT], [FLAT, 1], [-FLAT, 1], [-1, FLAT], [-1, -FLAT]];

/** The corners of its picture, clockwise from the top left. */
export function frameOf(prop: Prop): Point[] {
  return SQUARE.map(([x, y]) => fromProp(prop, [(x * prop.size[0]) / 2, (y * prop.size[1]) / 2]));
}

export function boxOfProp(prop: Prop, margin = 0): Box {
  return boxOfPoints(frameOf(prop), margin);
}

/** Half the width and depth of the part in which its rules hold. */
export function bodyReach({ stamp, size }: Prop): Point {
  const core = (stamp && STAMPS[stamp].core) ?? 1;
  return [(size[0] * core) / 2, (size[1] * core) / 2];
}

function isRound({ stamp }: Prop): boolean {
  return Boolean(stamp && STAMPS[stamp].round);
}

/** The outline in which its rules hold, clockwise, or one that lies `margin` outside that. */
export function bodyOf(prop: Prop, margin = 0): Point[] {
  const [across, down] = bodyReach(prop).map((reach) => Math.max(0, reach + margin));
  return (isRound(prop) ? OCTAGON : SQUARE).map(([x, y]) => fromProp(prop, [x * across, y * down]));
}

export function bodyHolds(prop: Prop, point: Point): boolean {
  const reach = bodyReach(prop);
  const offset = toProp(prop, point);
  const x = Math.abs(offset[0]) / reach[0];
  const y = Math.abs(offset[1]) / reach[1];
  return Math.max(x, y, isRound(prop) ? (x + y) / Math.SQRT2 : 0) <= 1 + TOUCH;
}

function wallKindOf({ cover, blocksWay, blocksSight }: Prop): WallKind | undefined {
  if (blocksSight) return blocksWay ? "wall" : "curtain";
  if (cover) return blocksWay ? "window" : "fence";
  return blocksWay ? "barrier" : undefined;
}

/** A prop's rules, as the map's own things. */
export interface PropEffects {
  readonly walls: readonly Wall[];
  readonly difficult: readonly Space[];
  readonly floored: readonly Space[];
}

export function effectsOf(prop: Prop, grid: Grid): PropEffects {
  const kind = prop.hidden ? undefined : wallKindOf(prop);
  const walls = kind ? bodyOf(prop).map((from, i, all) => ({ from, to: all[(i + 1) % all.length], kind })) : [];
  const spacesIf = (holds?: boolean): Space[] => (holds && !prop.hidden ? spacesUnder(prop, grid) : []);
  return { walls, difficult: spacesIf(prop.difficult), floored: spacesIf(prop.stamp && STAMPS[prop.stamp].floor) };
}

/** A light, with the id of the prop that gives it, if one does. */
export type GivenLight = Light & { readonly prop?: string };

export function lightOf(id: string, { at, light, hidden }: Prop): GivenLight | undefined {
  return light && !hidden ? { at, radius: light, color: TORCHLIGHT, prop: id } : undefined;
}

/** Those whose centres it covers, or else the one under its middle. */
function spacesUnder(prop: Prop, grid: Grid): Space[] {
  const box = boxOfProp(prop, 1);
  const [left, top] = clampSpace(grid, grid.spaceAt([box.left, box.top]));
  const [right, bottom] = clampSpace(grid, grid.spaceAt([box.right, box.bottom]));
  const spaces: Space[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (bodyHolds(prop, grid.centre([column, row]))) spaces.push([column, row]);
    }
  }
  return spaces.length > 0 ? spaces : [grid.spaceAt(prop.at)].filter(grid.contains);
}
