import type { z } from "zod";
import { propSchema } from "../../map/props/prop";
import {
  drawingSchema,
  lightSchema,
  noteSchema,
  sceneSchema,
  terrainSchema,
  wallSchema,
  zoneSchema,
} from "../../map/scene";
import { stairEndSchema } from "../../map/stairs";
import { idSchema, type Space } from "../../map/units";
import type { Records } from "./records";

export type OnScene<T> = T & { readonly scene: string };

const onScene = { scene: idSchema };

/** What GMs write straight into the layout document, a Y.Map for each collection. */
export const layoutSchemas = {
  scenes: sceneSchema,
  /** A door's `open` and `locked` here are how it starts; `doors` holds what play has made of it. */
  walls: wallSchema.extend(onScene),
  /** Keyed by `terrainId`. */
  terrain: terrainSchema.extend(onScene),
  props: propSchema.extend(onScene),
  lights: lightSchema.extend(onScene),
  /** A page, pinned to a place. */
  notes: noteSchema.omit({ text: true }).extend({ ...onScene, page: idSchema }),
  zones: zoneSchema.extend(onScene),
  stairs: stairEndSchema.extend(onScene),
  privateDrawings: drawingSchema.extend(onScene),
};

export type LayoutRecords = { [Name in keyof typeof layoutSchemas]: z.infer<(typeof layoutSchemas)[Name]> };

export const LAYOUT_COLLECTIONS = Object.keys(layoutSchemas) as (keyof LayoutRecords)[];

export function isLayoutCollection(name: string): name is keyof LayoutRecords {
  return Object.hasOwn(layoutSchemas, name);
}

export function terrainId(scene: string, [column, row]: Space): string {
  return `${scene}_${column}_${row}`;
}

export function placeOfTerrain(id: string): { scene: string; at: Space } {
  const parts = id.split("_");
  const [column, row] = parts.splice(-2).map(Number);
  return { scene: parts.join("_"), at: [column, row] };
}

/** The collections of what people put on a scene. */
export const PLACED = ["tokens" as const, ...LAYOUT_COLLECTIONS.filter((name) => name !== "scenes")];

export function holdsAnything<Shape extends Record<(typeof PLACED)[number], unknown>>(
  records: Records<Shape>,
  scene: string,
): boolean {
  return PLACED.some((collection) => records.on(collection, scene).size > 0);
}
