import equal from "fast-deep-equal";
import * as Y from "yjs";
import type { Write } from "../table/records";
import { VIEW_COLLECTIONS, type ViewRecords } from "../table/view/records";

type Collection = keyof ViewRecords;

/** Below this many dead entries, a collection isn't worth sending again. */
const FEW_DEAD = 500;
/** Swapping a collection frees most of each dead entry, but not all. This many leave about a megabyte. */
const MOST_DEAD = 20_000;

/** The collections of a view document: Y.Maps inside one root, so that each can be swapped for a copy. */
export function collectionsOf(doc: Y.Doc): Y.Map<Y.Map<unknown>> {
  return doc.getMap("view");
}

/** The server's end of a view document. */
export class ViewWriter {
  readonly doc = new Y.Doc();
  private readonly collections = collectionsOf(this.doc);
  /** Yjs keeps a stub of every overwritten entry for as long as its map lives. */
  private readonly dead = new Map<Collection, number>();
  private deadEver = 0;

  constructor() {
    for (const name of VIEW_COLLECTIONS) this.collections.set(name, new Y.Map());
  }

  /** Whether it is time for a new document. */
  get spent(): boolean {
    return this.deadEver >= MOST_DEAD;
  }

  ids(collection: Collection): string[] {
    return [...this.map(collection).keys()];
  }

  /** One update, of only those writes that change something. */
  write(writes: readonly Write<ViewRecords>[]): void {
    if (writes.length === 0) return;
    this.doc.transact(() => {
      const worn = new Set<Collection>();
      for (const { collection, id, after } of writes) {
        const map = this.map(collection);
        const before = map.get(id);
        if (equal(before, after)) continue;
        if (after === undefined) map.delete(id);
        else map.set(id, after);
        if (before === undefined) continue;
        this.deadEver++;
        const dead = (this.dead.get(collection) ?? 0) + 1;
        this.dead.set(collection, dead);
        if (dead % FEW_DEAD === 0) worn.add(collection);
      }
      for (const collection of worn) this.compact(collection);
    });
  }

  /** Makes the document hold these records and no others. */
  replace(records: readonly Write<ViewRecords>[]): void {
    const kept = new Set(records.map(({ collection, id }) => `${collection}/${id}`));
    const gone = VIEW_COLLECTIONS.flatMap((collection) =>
      this.ids(collection)
        .filter((id) => !kept.has(`${collection}/${id}`))
        .map((id) => ({ collection, id, after: undefined })),
    );
    this.write([...gone, ...records]);
  }

  private map(collection: Collection): Y.Map<unknown> {
    return this.collections.get(collection) as Y.Map<unknown>;
  }

  private compact(collection: Collection): void {
    const map = this.map(collection);
    if ((this.dead.get(collection) ?? 0) < 4 * map.size) return;
    this.collections.set(collection, new Y.Map([...map.entries()]));
    this.dead.delete(collection);
  }
}
