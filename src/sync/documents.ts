import type * as Y from "yjs";
import type { z } from "zod";
import { drawingSchema } from "../map/scene";
import { idSchema } from "../map/units";
import { LAYOUT_COLLECTIONS, type LayoutRecords, layoutSchemas, terrainId } from "../table/layout";
import type { Write } from "../table/records";

const sketchDrawingSchema = drawingSchema.extend({ scene: idSchema, seat: idSchema });

export interface SketchRecords {
  drawings: z.infer<typeof sketchDrawingSchema>;
}

export interface RecordKey {
  readonly collection: string;
  readonly id: string;
}

/** A document that people write straight into: a Y.Map for each collection, holding each record as one value. */
export interface EditedShape<Shape> {
  readonly collections: readonly (keyof Shape & string)[];
  /** The record that an entry stands for, or why it stands for none. */
  parse(
    key: RecordKey,
    value: unknown,
  ): { record: Shape[keyof Shape]; fault?: never } | { record?: never; fault: string };
}

function faultIn(error: z.ZodError): { fault: string } {
  const [{ path, message }] = error.issues;
  return { fault: path.length > 0 ? `${path.join(".")}: ${message}` : message };
}

function fitsId(collection: string, id: string, record: LayoutRecords[keyof LayoutRecords]): boolean {
  if (collection === "scenes") return id === (record as LayoutRecords["scenes"]).id;
  if (collection !== "terrain") return idSchema.safeParse(id).success;
  const { scene, at } = record as LayoutRecords["terrain"];
  return id === terrainId(scene, at);
}

const WRONG_ID = { fault: "Its id doesn't fit it" };

export const LAYOUT: EditedShape<LayoutRecords> = {
  collections: LAYOUT_COLLECTIONS,
  parse({ collection, id }, value) {
    const { data, error } = layoutSchemas[collection as keyof LayoutRecords].safeParse(value);
    if (error) return faultIn(error);
    return fitsId(collection, id, data) ? { record: data } : WRONG_ID;
  },
};

export const SKETCH: EditedShape<SketchRecords> = {
  collections: ["drawings"],
  parse({ id }, value) {
    const { data, error } = sketchDrawingSchema.safeParse(value);
    if (error) return faultIn(error);
    return idSchema.safeParse(id).success ? { record: data } : WRONG_ID;
  },
};

export function keysIn<Shape>(doc: Y.Doc, shape: EditedShape<Shape>): RecordKey[] {
  return shape.collections.flatMap((collection) =>
    Array.from(doc.getMap(collection).keys(), (id) => ({ collection, id })),
  );
}

type Entry<Shape> = Write<Shape> & { readonly fault?: string };

/** What the document holds under these keys. An entry that fails its schema counts as absent. */
export function readEntries<Shape>(doc: Y.Doc, shape: EditedShape<Shape>, keys: readonly RecordKey[]): Entry<Shape>[] {
  return keys.map(({ collection, id }) => {
    const value = doc.getMap(collection).get(id);
    const entry = value === undefined ? undefined : shape.parse({ collection, id }, value);
    return { collection, id, after: entry?.record, fault: entry?.fault } as Entry<Shape>;
  });
}

export function writeEntries<Shape>(doc: Y.Doc, writes: readonly Write<Shape>[]): void {
  doc.transact(() => {
    for (const { collection, id, after } of writes) {
      const map = doc.getMap(collection as string);
      if (after === undefined) map.delete(id);
      else map.set(id, after);
    }
  });
}

/** The entries that a transaction touched, and whether it also wrote outside the shape's collections. */
export function touchedBy<Shape>(
  transaction: Y.Transaction,
  shape: EditedShape<Shape>,
): { keys: RecordKey[]; strayed: boolean } {
  const keys: RecordKey[] = [];
  let strayed = false;
  for (const [type, ids] of transaction.changed) {
    const collection = shape.collections.find((name) => transaction.doc.share.get(name) === type);
    for (const id of ids) {
      if (collection === undefined || id === null) strayed = true;
      else keys.push({ collection, id });
    }
  }
  return { keys, strayed };
}
