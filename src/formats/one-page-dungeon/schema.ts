import { z } from "zod";
import { SCENE_LIMITS } from "../../map/limits";
import { list, optionalList } from "../checking";
import { MAP_FILE_LIMITS } from "../map-file";

const whole = z.int().min(-5_000).max(5_000);
const cell = z.object({ x: whole, y: whole });
const point = z.object({ x: z.number().min(-5_000).max(5_000), y: z.number().min(-5_000).max(5_000) });
const text = z.string().catch("");

const direction = cell.refine(({ x, y }) => Math.abs(x) + Math.abs(y) === 1, "expected one step along x or y");

export const dungeonSchema = z.object({
  title: text,
  story: text,
  rects: list(
    cell.extend({ w: whole.min(1), h: whole.min(1), rotunda: z.boolean().catch(false) }),
    MAP_FILE_LIMITS.floorRectangles,
    "rooms and corridors",
  ).refine((rects) => rects.length > 0, "expected at least one room"),
  doors: optionalList(cell.extend({ dir: direction, type: z.int() }), MAP_FILE_LIMITS.floorRectangles, "doors"),
  notes: optionalList(z.object({ pos: point, text: z.string(), ref: text }), SCENE_LIMITS.notes, "notes"),
  columns: optionalList(point, 2_000, "columns"),
  water: optionalList(cell, SCENE_LIMITS.spacesAcross ** 2, "spaces of water"),
});
export type Dungeon = z.infer<typeof dungeonSchema>;
export type Rect = Dungeon["rects"][number];
export type Doorway = Dungeon["doors"][number];
