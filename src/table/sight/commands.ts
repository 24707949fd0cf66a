import { z } from "zod";
import { FOG_STARTS } from "../../map/scene";
import { idSchema, pointSchema } from "../../map/units";

export const BRUSH_LIMITS = { points: 2_000, radius: 20 } as const;

export const fogCommandSchemas = [
  z.object({
    type: z.literal("paint-fog"),
    scene: idSchema,
    reveal: z.boolean(),
    shape: z.discriminatedUnion("kind", [
      z.object({
        kind: z.literal("brush"),
        points: z.array(pointSchema).min(1).max(BRUSH_LIMITS.points),
        radius: z.number().min(0.1).max(BRUSH_LIMITS.radius),
      }),
      z.object({ kind: z.literal("rectangle"), from: pointSchema, to: pointSchema }),
      z.object({ kind: z.literal("room"), at: pointSchema }),
    ]),
  }),
  /** Forgets all that was explored or brushed. "Reveal all" is a reset to `uncovered`. */
  z.object({ type: z.literal("reset-fog"), scene: idSchema, to: z.enum(FOG_STARTS) }),
] as const;

export type FogCommand = z.infer<(typeof fogCommandSchemas)[number]>;
export type FogShape = Extract<FogCommand, { type: "paint-fog" }>["shape"];
