import { z } from "zod";
import { SCENE_LIMITS } from "../../map/limits";
import { optionalList } from "../checking";
import { MAP_FILE_LIMITS } from "../map-file";

/** Old versions saved some numbers just as their forms gave them, as text. */
const number = z.preprocess(
  (value) => (typeof value === "string" && /^-?\d{1,9}(\.\d+)?$/.test(value) ? Number(value) : value),
  z.number().min(-1e7).max(1e7),
);
const positive = number.pipe(z.number().min(1));
const maybeNumber = number.nullish();
const maybeText = z.string().nullish().catch(undefined);
const maybeFlag = z.boolean().catch(false);
const lenient = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.infer<z.ZodObject<Shape>> | undefined> =>
  z.object(shape).optional().catch(undefined);

const wall = z.object({
  c: z.tuple([number, number, number, number]),
  move: maybeNumber,
  /** `sight`, before version 9. */
  sense: maybeNumber,
  sight: maybeNumber,
  door: maybeNumber,
  ds: maybeNumber,
  dir: maybeNumber,
  levels: z.unknown().optional(),
});
export type FoundryWall = z.infer<typeof wall>;

const light = z.object({
  x: number,
  y: number,
  hidden: maybeFlag,
  dim: maybeNumber,
  bright: maybeNumber,
  tintColor: maybeText,
  config: z.object({ dim: maybeNumber, bright: maybeNumber, color: maybeText, negative: maybeFlag }).nullish(),
  levels: z.unknown().optional(),
});

const note = z.object({ x: number, y: number, text: maybeText, levels: z.unknown().optional() });

const level = z.object({
  _id: maybeText,
  name: maybeText,
  background: lenient({ src: maybeText }),
  elevation: lenient({ bottom: maybeNumber }),
});

const measure = number.optional().catch(undefined);
const shape = z.object({
  type: maybeText,
  hole: maybeFlag,
  points: z.array(number).optional().catch(undefined),
  x: measure,
  y: measure,
  width: measure,
  height: measure,
  anchorX: measure,
  anchorY: measure,
  rotation: measure,
});

const region = z.object({
  _id: maybeText,
  levels: z.array(z.string()).catch([]),
  behaviors: z.array(z.object({ type: maybeText, disabled: maybeFlag })).catch([]),
  shapes: z.array(shape).catch([]),
});

/** The keys of every version at once: the reader takes whichever are there. */
export const foundrySchema = z.object({
  name: maybeText,
  width: positive,
  height: positive,
  padding: maybeNumber,
  grid: z.union([positive, z.object({ size: positive, type: maybeNumber, distance: maybeNumber, units: maybeText })], {
    error: "expected the size of a space, or an object that holds it",
  }),
  gridType: maybeNumber,
  gridDistance: maybeNumber,
  gridUnits: maybeText,
  shiftX: maybeNumber,
  shiftY: maybeNumber,
  img: maybeText,
  background: z.object({ src: maybeText, offsetX: maybeNumber, offsetY: maybeNumber }).nullish(),
  initialLevel: maybeText,
  levels: optionalList(level, 1_000, "levels"),
  flags: lenient({ core: lenient({ legacyHex: maybeFlag }) }),
  darkness: maybeNumber,
  globalLight: maybeFlag,
  environment: lenient({ darknessLevel: maybeNumber, globalLight: lenient({ enabled: maybeFlag }) }),
  walls: optionalList(wall, MAP_FILE_LIMITS.segments, "walls"),
  lights: optionalList(light, MAP_FILE_LIMITS.lights, "lights"),
  notes: optionalList(note, SCENE_LIMITS.notes, "notes"),
  regions: z.array(region).catch([]),
  tokens: z.array(z.unknown()).catch([]),
  tiles: z.array(z.unknown()).catch([]),
});
export type FoundryScene = z.infer<typeof foundrySchema>;
