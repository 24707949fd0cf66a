import { z } from "zod";
import { Cells } from "../../../los/sight/cells";
import { addStroke, fillPolygons } from "../../../los/sight/raster";
import { roomAround } from "../../../los/sight/room";
import { boxAround, boxBetween, cornersOf, enclosing, mapBox, overlap } from "../../../map/box";
import type { Ground } from "../../../map/ground";
import { FOG_STARTS } from "../../../map/scene";
import { idSchema, pointSchema } from "../../../map/units";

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

/** The ground that one stroke of the GM's takes in. A room ends at all but fences, and at doors even when open. */
export function cellsOfShape(ground: Ground, shape: FogShape): Cells {
  const map = mapBox(ground.grid);
  if (shape.kind === "room") {
    const walls = [...ground.walls.all()].map(({ wall }) => wall).filter(({ kind }) => kind !== "fence");
    return roomAround(walls, shape.at, map);
  }
  if (shape.kind === "rectangle") {
    const box = overlap(boxBetween(shape.from, shape.to), map);
    return fillPolygons(Cells.over(box), [cornersOf(box)]);
  }
  const { points, radius } = shape;
  const cells = Cells.over(overlap(points.map((point) => boxAround(point, radius)).reduce(enclosing), map));
  for (const [i, point] of points.entries()) addStroke(cells, points[Math.max(0, i - 1)], point, radius);
  return cells;
}
