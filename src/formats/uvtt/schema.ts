import { z } from "zod";
import type { Point } from "../../map/units";
import { list, optionalList } from "../checking";
import { MAP_FILE_LIMITS } from "../map-file";

const coordinate = z.number().min(-1e6).max(1e6);
const point = z.object({ x: coordinate, y: coordinate }).transform(({ x, y }): Point => [x, y]);
const polylines = optionalList(list(point, MAP_FILE_LIMITS.segments, "points"), MAP_FILE_LIMITS.segments, "walls");
const portal = z.object({ bounds: z.tuple([point, point]), closed: z.boolean().nullish() });
const light = z.object({ position: point, range: z.number(), color: z.string().catch("") });

/** Only `resolution` is needed. `format` is ignored, since every exporter numbers it differently. */
export const uvttSchema = z.object({
  software: z.string().catch(""),
  resolution: z.object({
    map_origin: point.nullish(),
    map_size: z.object({ x: coordinate.min(0.5), y: coordinate.min(0.5) }),
    pixels_per_grid: z.number().positive(),
  }),
  line_of_sight: polylines,
  objects_line_of_sight: polylines,
  portals: optionalList(portal, MAP_FILE_LIMITS.segments, "portals"),
  lights: optionalList(light, MAP_FILE_LIMITS.lights, "lights"),
  environment: z.object({ baked_lighting: z.boolean().catch(false), ambient_light: z.string().catch("") }).nullish(),
});
export type Uvtt = z.infer<typeof uvttSchema>;
