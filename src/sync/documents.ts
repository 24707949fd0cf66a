import type * as Y from "yjs";
import type { z } from "zod";
import { within } from "../collections";
import { type SharedDrawing, sharedDrawingSchema } from "../map/scene";
import { idSchema } from "../map/units";
import { LAYOUT_COLLECTIONS, type LayoutRecords, layoutSchemas, terrainId } from "../table/records/layout";
import type { Change, Write } from "../table/records/records";
import { changedParts, type Parts, withParts } from "./parts";

export interface SketchRecords {
  drawings: SharedDrawing;
}

export interface RecordKey {
  readonly collection: string;
  readonly id: string;
}

/** A document that people write straight into: a Y.Map for each collection, holding each record as one value. */
export interface EditedShape<Shape> {
  readonly collections: readonly (keyof Shape & string)[];
  /**
   * Whether two people's changes to one record merge. A second Y.Map for each collection then holds the parts that have
   * changed since the record was written whole, under keys such as `ID/kind`.
   */
  readonly merges: boolean;
  /**
   * The fields of records that two people can make at once, since the id is that of a place. They are written as parts
   * from the start, and are such a record's only ones.
   */
  readonly looseFields?: Readonly<Record<string, readonly string[] | undefined>>;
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
  merges: true,
  looseFields: { terrain: ["kind", "surface", "height"] },
  parse({ collection, id }, value) {
    const { data, error } = layoutSchemas[collection as keyof LayoutRecords].safeParse(value);
    if (error) return faultIn(error);
    return fitsId(collection, id, data) ? { record: data } : WRONG_ID;
  },
};

export const SKETCH: EditedShape<SketchRecords> = {
  collections: ["drawings"],
  merges: false,
  parse({ id }, value) {
    const { data, error } = sharedDrawingSchema.safeParse(value);
    if (error) return faultIn(error);
    return idSchema.safeParse(id).success ? { record: data } : WRONG_ID;
  },
};

/** All that a page's document holds. */
export function textIn(doc: Y.Doc): Y.Text {
  return doc.getText("text");
}

export function keysIn<Shape>(doc: Y.Doc, shape: EditedShape<Shape>): RecordKey[] {
  return shape.collections.flatMap((collection) =>
    Array.from(doc.getMap(collection).keys(), (id) => ({ collection, id })),
  );
}

function partsMap(doc: Y.Doc, collection: PropertyKey): Y.Map<unknown> {
  return doc.getMap(`${String(collection)}/parts`);
}

function splitKey(key: string): [id: string, part: string] {
  const [id] = key.split("/", 1);
  return [id, key.slice(id.length + 1)];
}

/** Looks up records' changed parts, going through each collection at most once. */
function partsIn<Shape>(
  doc: Y.Doc,
  shape: EditedShape<Shape>,
): (collection: PropertyKey, id: string) => Parts | undefined {
  const collections = new Map<PropertyKey, Map<string, Parts>>();
  return (collection, id) => {
    const loose = shape.looseFields?.[String(collection)];
    if (loose) {
      const map = partsMap(doc, collection);
      return new Map(
        loose.filter((field) => map.has(`${id}/${field}`)).map((field) => [field, map.get(`${id}/${field}`)]),
      );
    }
    if (!collections.has(collection) && doc.share.has(`${String(collection)}/parts`)) {
      const records = within(collections, collection);
      partsMap(doc, collection).forEach((value, key) => {
        const [owner, part] = splitKey(key);
        within(records, owner).set(part, value);
      });
    }
    return collections.get(collection)?.get(id);
  };
}

export type Entry<Shape> = Write<Shape> & { readonly fault?: string };

/** What the document holds under these keys. An entry that fails its schema counts as absent. */
export function readEntries<Shape>(doc: Y.Doc, shape: EditedShape<Shape>, keys: readonly RecordKey[]): Entry<Shape>[] {
  const partsOf = partsIn(doc, shape);
  return keys.map(({ collection, id }) => {
    const [whole, parts] = [doc.getMap(collection).get(id), partsOf(collection, id)];
    // Sorted, since each copy of the document has met them in an order of its own.
    const value =
      whole && parts?.size
        ? withParts(
            whole,
            [...parts].sort(([a], [b]) => (a < b ? -1 : 1)),
          )
        : whole;
    const entry = value === undefined ? undefined : shape.parse({ collection, id }, value);
    return { collection, id, after: entry?.record, fault: entry?.fault } as Entry<Shape>;
  });
}

/** Writes whole records. Parts that somebody changes at the same time still go on top of them. */
export function writeEntries<Shape>(doc: Y.Doc, shape: EditedShape<Shape>, writes: readonly Write<Shape>[]): void {
  const partsOf = partsIn(doc, shape);
  doc.transact(() => {
    for (const { collection, id, after } of writes) {
      for (const part of partsOf(collection, id)?.keys() ?? []) partsMap(doc, collection).delete(`${id}/${part}`);
      const map = doc.getMap(collection as string);
      if (after === undefined) map.delete(id);
      else map.set(id, after);
    }
  });
}

/** Writes no more than has changed, so that it merges with what others change. */
export function writeChanges<Shape>(doc: Y.Doc, shape: EditedShape<Shape>, changes: readonly Change<Shape>[]): void {
  const inParts = ({ before, after }: Change<Shape>): boolean => Boolean(shape.merges && before && after);
  const bare = ({ collection, after }: Change<Shape>): unknown => {
    const loose = after && shape.looseFields?.[String(collection)];
    return loose
      ? withParts(
          after,
          loose.map((field) => [field, undefined]),
        )
      : after;
  };
  doc.transact(() => {
    const wholes = changes.filter((change) => !inParts(change)).map((change) => ({ ...change, after: bare(change) }));
    writeEntries(doc, shape, wholes as Write<Shape>[]);
    for (const change of changes.filter(({ after }) => shape.merges && after)) {
      for (const [part, value] of changedParts(change.before ?? bare(change), change.after))
        partsMap(doc, change.collection).set(`${change.id}/${part}`, value);
    }
  });
}

/** The entries that a transaction touched, and whether it also wrote outside the shape's collections. */
export function touchedBy<Shape>(
  { changed, doc }: Y.Transaction,
  shape: EditedShape<Shape>,
): { keys: RecordKey[]; strayed: boolean } {
  const keys = new Map<string, RecordKey>();
  let strayed = false;
  for (const [type, names] of changed) {
    const whole = shape.collections.find((name) => doc.share.get(name) === type);
    const collection =
      whole ?? shape.collections.find((name) => shape.merges && doc.share.get(`${name}/parts`) === type);
    for (const name of names) {
      if (collection === undefined || name === null) strayed = true;
      else {
        const id = whole ? name : splitKey(name)[0];
        keys.set(`${collection}/${id}`, { collection, id });
      }
    }
  }
  return { keys: [...keys.values()], strayed };
}
