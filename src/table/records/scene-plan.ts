import { z } from "zod";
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
import { sceneList } from "../limits";
import { profileSchema, templateSchema } from "./play";

/** A whole scene before it has ids: what an importer gives, and what `add-scene` takes. */
export const scenePlanSchema = sceneSchema.omit({ id: true, order: true }).extend({
  fog: z.enum(FOG_STARTS),
  /** The game that its tokens' sheets and ready-made ids are of. A table made from the plan plays it. */
  game: z.string().max(64).optional(),
  /** The option that a table made from the plan starts with. */
  diagonals: z.enum(DIAGONALS).optional(),
  walls: sceneList("walls", wallSchema),
  terrain: sceneList("terrain", terrainSchema),
  props: sceneList("props", propSchema).optional(),
  lights: sceneList("lights", lightSchema),
  notes: sceneList("notes", noteSchema),
  zones: sceneList("zones", zoneSchema).optional(),
  stairs: sceneList("stairs", plannedStairSchema).optional(),
  /** Each one's `token` is the place in `tokens` of the one that it follows. */
  templates: sceneList(
    "templates",
    templateSchema.omit({ scene: true, seat: true }).extend({ token: z.int().min(0).optional() }),
  ).optional(),
  tokens: sceneList(
    "tokens",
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
  ),
});
export type ScenePlan = z.infer<typeof scenePlanSchema>;

/** A lit scene with nothing on it. */
export function blankPlan(name: string, grid: ScenePlan["grid"]): ScenePlan {
  return { name, grid, lighting: "lit", fog: "sight", walls: [], terrain: [], lights: [], notes: [], tokens: [] };
}

export type PlannedToken = ScenePlan["tokens"][number];
