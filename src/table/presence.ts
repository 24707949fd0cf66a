import { z } from "zod";
import { idSchema, pointSchema, spaceSchema } from "../map/units";
import { TABLE_LIMITS } from "./limits";

const cameraSchema = z.object({ centre: pointSchema, spacesAcross: z.number().min(1).max(2_000) });
export type Camera = z.infer<typeof cameraSchema>;

/** What a person is doing right now. It is relayed, filtered like a view, and never stored. */
export const presenceSchema = z.object({
  scene: idSchema.optional(),
  cursor: pointSchema.optional(),
  /** A new `id` is a new ping. With `pull` (a GM's), every view on the scene goes there. */
  ping: z.object({ id: idSchema, at: pointSchema, pull: z.boolean() }).optional(),
  ruler: z.array(pointSchema).max(100).optional(),
  /** `path` starts at the token's space, and `at` is where the token is held. */
  drag: z
    .object({ token: idSchema, at: pointSchema, path: z.array(spaceSchema).max(TABLE_LIMITS.pathLength) })
    .optional(),
  /** A GM's camera, for displays to follow. A new `id` is a new look. While it is `held`, they don't trail the party. */
  steer: cameraSchema.extend({ id: idSchema, held: z.boolean() }).optional(),
});
export type Presence = z.infer<typeof presenceSchema>;
