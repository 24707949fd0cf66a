import { z } from "zod";
import { nameSchema } from "./scene";
import { idSchema, spaceSchema } from "./units";

/** One end of a way between two places: a stair, a ladder, a chute, a portal. Each end is a record on its own scene. */
export const stairEndSchema = z.object({
  at: spaceSchema,
  /** Players read it, so it shouldn't tell of the far side. */
  name: nameSchema,
  /** The far end's id. Players are never sent it. */
  other: idSchema.optional(),
  /** The foot of a chute: tokens arrive here, and can't leave by it. */
  arrivalOnly: z.boolean().optional(),
  /** Players are neither shown it nor offered it. */
  hidden: z.boolean().optional(),
});
export type StairEnd = z.infer<typeof stairEndSchema>;

/** In a file, an end has an id of its own, by which another end names it. */
export const plannedStairSchema = stairEndSchema.extend({ id: idSchema });
export type PlannedStair = z.infer<typeof plannedStairSchema>;

/** Two ends are joined only while each names the other, so a copy of one, or one whose far scene is gone, leads nowhere. */
export function farEndOf<End extends StairEnd>(ends: ReadonlyMap<string, End>, id: string): End | undefined {
  const far = ends.get(ends.get(id)?.other ?? "");
  return far?.other === id ? far : undefined;
}

/** Where a token comes out if it takes this end. */
export function destinationOf<End extends StairEnd>(ends: ReadonlyMap<string, End>, id: string): End | undefined {
  return ends.get(id)?.arrivalOnly ? undefined : farEndOf(ends, id);
}

/** The other scenes that stairs join to this one, either way. */
export function scenesJoinedTo(ends: ReadonlyMap<string, StairEnd & { scene: string }>, scene: string): string[] {
  const joined = [...ends].flatMap(([id, end]) => (end.scene === scene && farEndOf(ends, id)?.scene) || []);
  return [...new Set(joined)].filter((other) => other !== scene);
}
