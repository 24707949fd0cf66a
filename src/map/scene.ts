import { z } from "zod";
import { shortRecord } from "../parsing";
import { SCENE_LIMITS } from "./limits";
import { colorSchema, idSchema, pointSchema, spaceSchema } from "./units";

/** A name that may be blank. */
export const labelSchema = z
  .string()
  .trim()
  .max(SCENE_LIMITS.nameLength, `A name holds at most ${SCENE_LIMITS.nameLength} characters`);
export const nameSchema = labelSchema.min(1, "A name can't be empty");

const across = z
  .int()
  .min(1)
  .max(SCENE_LIMITS.spacesAcross, `A grid is at most ${SCENE_LIMITS.spacesAcross} spaces across`);

export const UNITS = ["feet", "yards", "metres", "miles", "kilometres"] as const;
export type Unit = (typeof UNITS)[number];

export const GRID_KINDS = ["square", "hex-pointy", "hex-flat", "none"] as const;
export const gridSpecSchema = z.object({
  kind: z.enum(GRID_KINDS),
  columns: across,
  rows: across,
  /** A space's length, whatever unit it is shown in. */
  feet: z.number().min(0.1, "A space is at least 0.1 feet long").max(10_000_000, "That is too long for a space"),
  /** Feet, if absent. */
  unit: z.enum(UNITS).optional(),
});
export type GridSpec = z.infer<typeof gridSpecSchema>;
export type GridKind = GridSpec["kind"];

export const WALL_KINDS = ["wall", "door", "secret-door", "window", "fence", "curtain", "barrier"] as const;
export const wallSchema = z.object({
  from: pointSchema,
  to: pointSchema,
  kind: z.enum(WALL_KINDS),
  open: z.boolean().optional(),
  locked: z.boolean().optional(),
  /** Graded cover: the penalty for attacking through this partial obstacle, where it is more than 1. */
  cover: z.int().min(1).max(20).optional(),
});
export type Wall = z.infer<typeof wallSchema>;
export type WallKind = Wall["kind"];

/** Of the ground, in whole spaces. */
export const heightSchema = z.int().min(-SCENE_LIMITS.height).max(SCENE_LIMITS.height);

/** Each makes the ground difficult. */
export const TERRAIN_KINDS = ["rubble", "growth", "darkness", "other", "water"] as const;
export type TerrainKind = (typeof TERRAIN_KINDS)[number];

/** These change only how the ground looks. */
export const SURFACES = ["grass", "road", "stone", "pit"] as const;
export type Surface = (typeof SURFACES)[number];

export function isSurface(name: string): name is Surface {
  return SURFACES.some((surface) => surface === name);
}

/** All that is painted on one space. */
export const terrainSchema = z.object({
  at: spaceSchema,
  kind: z.enum(TERRAIN_KINDS).optional(),
  surface: z.enum(SURFACES).optional(),
  height: heightSchema.optional(),
});
export type Terrain = z.infer<typeof terrainSchema>;

/** Without its empty fields, or nothing for a bare space. */
export function tidyTerrain({ at, kind, surface, height }: Terrain): Terrain | undefined {
  if (!kind && !surface && !height) return undefined;
  return { at, ...(kind && { kind }), ...(surface && { surface }), ...(height ? { height } : {}) };
}

export const TORCHLIGHT = "#ffb45c";

export const lightSchema = z.object({
  at: pointSchema,
  /** In spaces. */
  radius: z.number().positive().max(SCENE_LIMITS.spacesAcross),
  /** Absent where the picture already shows the light, so that it isn't tinted twice. */
  color: colorSchema.optional(),
  off: z.boolean().optional(),
});
export type Light = z.infer<typeof lightSchema>;

/** Pinned for the GM alone. */
export const noteSchema = z.object({
  at: pointSchema,
  text: z.string().max(SCENE_LIMITS.noteLength, `A note holds at most ${SCENE_LIMITS.noteLength} characters`),
});
export type Note = z.infer<typeof noteSchema>;

const gameKey = z.string().max(64);
const gameChoices = shortRecord(gameKey, z.union([z.string().max(200), z.number(), z.boolean()]));

/** A game's effects, as a zone has them: on whoever entered it, and with amounts still to be rolled. */
const zoneEffectSchema = z.discriminatedUnion("kind", [
  /** `choices` are the other fields of the game's check of that name, such as a type of damage. */
  z.object({ kind: z.enum(["harm", "heal"]), amount: z.string().max(200), choices: gameChoices.optional() }),
  /** Half the harm of a failure. */
  z.object({ kind: z.literal("half") }),
  z.object({ kind: z.literal("add-condition"), name: nameSchema, rounds: z.int().min(1).max(10_000).optional() }),
  z.object({ kind: z.literal("remove-condition"), name: nameSchema }),
  /** Spends what is left of this part of the turn. */
  z.object({ kind: z.literal("budget"), budget: gameKey }),
  z.object({ kind: z.literal("check"), action: gameKey, choices: gameChoices }),
]);
export type ZoneEffect = z.infer<typeof zoneEffectSchema>;

const zoneEffects = z
  .array(zoneEffectSchema)
  .max(SCENE_LIMITS.zoneEffects, `A result has at most ${SCENE_LIMITS.zoneEffects} effects`);

/** Ground that does something to whoever enters it. The game reads `check` and `choices`. */
export const zoneSchema = z.object({
  name: nameSchema,
  spaces: z.array(spaceSchema).max(10_000),
  /** Empty for none. */
  check: gameKey,
  choices: gameChoices,
  /** Also what follows where there is nothing to roll. */
  failure: zoneEffects.optional(),
  success: zoneEffects.optional(),
  /** What the players read. */
  text: z
    .string()
    .max(SCENE_LIMITS.zoneText, `A zone's text holds at most ${SCENE_LIMITS.zoneText} characters`)
    .optional(),
  /** Whether it stops a walker. Absent, it stops a player's who has a roll to make. */
  stops: z.boolean().optional(),
  once: z.boolean().optional(),
  /** Players are shown it once it has been sprung. */
  reveals: z.boolean().optional(),
  /** A token in the air passes over it. */
  groundOnly: z.boolean().optional(),
});
export type Zone = z.infer<typeof zoneSchema>;

/** A pen stroke, shape or label. Shapes are given by two opposite corners, a label by one point. */
export const drawingSchema = z.object({
  kind: z.enum(["pen", "line", "rectangle", "ellipse", "text"]),
  points: z.array(pointSchema).min(1).max(SCENE_LIMITS.drawingPoints),
  color: colorSchema,
  width: z.number().min(0.01).max(4),
  /** For a shape or a pen stroke: whether its inside is coloured too. */
  filled: z.boolean().optional(),
  text: z.string().max(500).optional(),
});
export type Drawing = z.infer<typeof drawingSchema>;

export const sharedDrawingSchema = drawingSchema.extend({ scene: idSchema, seat: idSchema });
export type SharedDrawing = z.infer<typeof sharedDrawingSchema>;

/** Where a picture lies on the map: its pixel (x, y) is at `origin + (x, y) / pixels`. */
export const pictureSchema = z.object({
  id: idSchema,
  width: z.int().positive(),
  height: z.int().positive(),
  /** Picture pixels from centre to centre; it may be fractional. */
  pixels: z.number().min(1).max(20_000),
  origin: pointSchema,
});
export type Picture = z.infer<typeof pictureSchema>;

export const sceneSchema = z.object({
  id: idSchema,
  name: nameSchema,
  grid: gridSpecSchema,
  lighting: z.enum(["lit", "dim", "dark"]),
  picture: pictureSchema.optional(),
  /** Sorts the GM's list of scenes. */
  order: z.number(),
});
export type Scene = z.infer<typeof sceneSchema>;

/** Where the GM hasn't brushed: ground is found by sight, is covered in spite of sight, or is known from the start. */
export const FOG_STARTS = ["sight", "covered", "uncovered"] as const;
export type FogStart = (typeof FOG_STARTS)[number];
