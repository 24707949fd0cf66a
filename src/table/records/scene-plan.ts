import { z } from "zod";
import { SCENE_LIMITS } from "../../map/limits";
import { propSchema } from "../../map/props/prop";
import { DIAGONALS } from "../../map/rules";
import {
  FOG_STARTS,
  lightSchema,
  nameSchema,
  noteSchema,
  sceneSchema,
  terrainSchema,
  wallSchema,
  zoneSchema,
} from "../../map/scene";
import { plannedStairSchema } from "../../map/stairs";
import { pieceFields } from "../../tokens/piece";
import { TABLE_LIMITS } from "../limits";
import { profileSchema, templateSchema } from "./play";

const atMost = <T extends z.ZodType>(item: T, most: number, what: string): z.ZodArray<T> =>
  z.array(item).max(most, `A scene holds at most ${most} ${what}`);

/** A whole scene before it has ids: what an importer gives, and what `add-scene` takes. */
export const scenePlanSchema = sceneSchema.omit({ id: true, order: true }).extend({
  fog: z.enum(FOG_STARTS),
  /** The game that its tokens' sheets and ready-made ids are of. A table made from the plan plays it. */
  game: z.string().max(64).optional(),
  /** The option that a table made from the plan starts with. */
  diagonals: z.enum(DIAGONALS).optional(),
  walls: atMost(wallSchema, SCENE_LIMITS.walls, "walls"),
  terrain: atMost(terrainSchema, SCENE_LIMITS.spacesAcross ** 2, "spaces of terrain"),
  props: atMost(propSchema, SCENE_LIMITS.props, "props").optional(),
  lights: atMost(lightSchema, SCENE_LIMITS.lights, "lights"),
  notes: atMost(noteSchema, SCENE_LIMITS.notes, "notes"),
  zones: atMost(zoneSchema, SCENE_LIMITS.zones, "zones").optional(),
  stairs: atMost(plannedStairSchema, SCENE_LIMITS.stairEnds, "ends of stairs").optional(),
  /** Each one's `token` is the place in `tokens` of the one that it follows. */
  templates: atMost(
    templateSchema.omit({ scene: true, seat: true }).extend({ token: z.int().min(0).optional() }),
    TABLE_LIMITS.templates,
    "area templates",
  ).optional(),
  tokens: atMost(
    z.object({
      ...pieceFields,
      name: nameSchema,
      /** These two, if absent, are as the ready-made one has them. */
      size: pieceFields.size.optional(),
      flying: pieceFields.flying.optional(),
      sheet: profileSchema.shape.sheet.optional(),
      look: profileSchema.shape.look.optional(),
      alias: profileSchema.shape.alias,
      temper: profileSchema.shape.temper,
      darkvision: profileSchema.shape.darkvision.optional(),
      /** One of the game's ready-made heroes or monsters, by id. */
      readyMade: z.string().max(64).optional(),
      torch: z.number().min(0).max(100).optional(),
    }),
    SCENE_LIMITS.tokens,
    "tokens",
  ),
});
export type ScenePlan = z.infer<typeof scenePlanSchema>;
export type PlannedToken = ScenePlan["tokens"][number];
