import { z } from "zod";
import { SCENE_LIMITS } from "../../map/limits";
import { propSchema } from "../../map/props/prop";
import { DIAGONALS } from "../../map/rules";
import {
  FOG_STARTS,
  gridSpecSchema,
  heightSchema,
  lightSchema,
  nameSchema,
  noteSchema,
  SURFACES,
  sceneSchema,
  TERRAIN_KINDS,
  wallSchema,
  zoneSchema,
} from "../../map/scene";
import { plannedStairSchema } from "../../map/stairs";
import { spaceSchema } from "../../map/units";
import { TABLE_LIMITS } from "../../table/limits";
import { profileSchema, sheetSchema, templateSchema } from "../../table/records/play";
import { PIECE_DEFAULTS, pieceFields } from "../../tokens/piece";
import { list, optionalList } from "../checking";
import { statsSchema } from "../stat-blocks/stats";

const SPACES = SCENE_LIMITS.spacesAcross ** 2;
const spaces = list(spaceSchema, SPACES, "spaces");

export const scenarioTokenSchema = z.object({
  id: nameSchema,
  name: nameSchema.optional(),
  at: pieceFields.at,
  side: pieceFields.side,
  size: pieceFields.size.default(PIECE_DEFAULTS.size),
  elevation: pieceFields.elevation.default(PIECE_DEFAULTS.elevation),
  rateBonus: pieceFields.rateBonus.default(PIECE_DEFAULTS.rateBonus),
  small: pieceFields.small.default(PIECE_DEFAULTS.small),
  heavyArmor: pieceFields.heavyArmor.default(PIECE_DEFAULTS.heavyArmor),
  flying: pieceFields.flying.default(PIECE_DEFAULTS.flying),
  down: pieceFields.down.default(PIECE_DEFAULTS.down),
  hidden: pieceFields.hidden.default(PIECE_DEFAULTS.hidden),
  readyMade: z.string().max(64).optional(),
  alias: profileSchema.shape.alias,
  temper: profileSchema.shape.temper,
  sheet: sheetSchema.optional(),
  darkvision: profileSchema.shape.darkvision.optional(),
  torch: profileSchema.shape.torch.optional(),
  stats: statsSchema.optional(),
});

export const scenarioWallSchema = wallSchema.extend({ kind: wallSchema.shape.kind.default("wall") });

/** What it leaves out is as its stamp has it. A `light` of 0 is none. */
export const scenarioPropSchema = propSchema.omit({ picture: true }).extend({
  stamp: propSchema.shape.stamp.unwrap(),
  size: propSchema.shape.size.optional(),
  light: z.number().min(0).max(SCENE_LIMITS.spacesAcross).optional(),
});

export const scenarioZoneSchema = zoneSchema.extend({
  check: zoneSchema.shape.check.default(""),
  choices: zoneSchema.shape.choices.default({}),
});

export const scenarioStairSchema = plannedStairSchema.extend({ name: nameSchema.default("Stairs") });

export const scenarioTemplateSchema = templateSchema
  .omit({ scene: true, seat: true })
  .partial({ origin: true, aim: true })
  .extend({ token: nameSchema.optional() });

export const scenarioSchema = z.object({
  name: z.string().optional(),
  game: z.string().max(64).optional(),
  grid: gridSpecSchema.extend({ feet: gridSpecSchema.shape.feet.default(5) }),
  rules: z.object({ diagonals: z.enum(DIAGONALS).optional() }).optional(),
  lighting: sceneSchema.shape.lighting.default("lit"),
  fog: z.enum(FOG_STARTS).default("uncovered"),
  walls: optionalList(scenarioWallSchema, SCENE_LIMITS.walls, "walls"),
  terrain: optionalList(
    z.object({ kind: z.enum([...TERRAIN_KINDS, ...SURFACES]), spaces }),
    SPACES,
    "areas of terrain",
  ),
  heights: optionalList(z.object({ height: heightSchema, spaces }), SPACES, "areas of height"),
  props: optionalList(scenarioPropSchema, SCENE_LIMITS.props, "props"),
  lights: optionalList(lightSchema, SCENE_LIMITS.lights, "lights"),
  notes: optionalList(noteSchema, SCENE_LIMITS.notes, "notes"),
  zones: optionalList(scenarioZoneSchema, SCENE_LIMITS.zones, "zones"),
  stairs: optionalList(scenarioStairSchema, SCENE_LIMITS.stairEnds, "ends of stairs"),
  templates: optionalList(scenarioTemplateSchema, TABLE_LIMITS.templates, "templates"),
  tokens: optionalList(scenarioTokenSchema, SCENE_LIMITS.tokens, "tokens"),
});
export type Scenario = z.infer<typeof scenarioSchema>;
