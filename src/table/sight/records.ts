import { z } from "zod";
import { lightSchema, terrainSchema, wallSchema } from "../../map/scene";
import { idSchema } from "../../map/units";

const onScene = { scene: idSchema };

/** What the party knows. A player's view copies these whole, for the scene that it shows. */
export const sharedSightSchemas = {
  /** As last seen. `door` is the id to open it by; a secret door has none, and its kind is `wall`. */
  seenWalls: wallSchema.extend({ ...onScene, door: idSchema.optional() }),
  seenTerrain: terrainSchema.extend(onScene),
  seenLights: lightSchema.extend(onScene),
  /** The ground that players may be shown, in chunks. */
  fog: z.object(onScene),
  /** What is in sight now. */
  sight: z.object(onScene),
};

export const sightSchemas = {
  ...sharedSightSchemas,
  /** The tokens that the party sees now, its own included, keyed by the token's id. */
  sighted: z.object(onScene),
};

export type SightRecords = { [Name in keyof typeof sightSchemas]: z.infer<(typeof sightSchemas)[Name]> };
