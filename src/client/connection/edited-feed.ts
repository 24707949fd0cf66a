import equal from "fast-deep-equal";
import type * as Y from "yjs";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import { type EditedShape, keysIn, type RecordKey, readEntries, touchedBy, writeChanges } from "../../sync/documents";
import { type Change, Records, type Write } from "../../table/records/records";
import { DocumentFeed, type EditedListener } from "./document-feed";
import { remade } from "./edit-step";
import type { Endpoint } from "./endpoint";
import type { UnsentEdits } from "./unsent-edits";

function nameOf({ collection, id }: { collection: PropertyKey; id: string }): string {
  return `${String(collection)}/${id}`;
}

/** The layout or a sketch as records. */
export class EditedFeed<Shape> extends DocumentFeed<Change<Shape>> {
  readonly records = new Records<Shape>();
  /** Why each entry that fails its schema does. */
  readonly faults = new Map<string, string>();

  constructor(
    endpoint: Endpoint,
    path: string,
    private readonly shape: EditedShape<Shape>,
    unsaved: UnsentEdits<Change<Shape>>,
    listener: EditedListener,
  ) {
    super(endpoint, path, unsaved, listener);
  }

  /** Makes the writes if they fit their schemas and pass `check`. Returns what they changed. */
  edit(
    writes: readonly Write<Shape>[],
    check: (writes: readonly Write<Shape>[]) => Refusal | undefined,
  ): Change<Shape>[] | Refusal {
    const changes: Change<Shape>[] = [];
    for (const { collection, id, after } of new Map(writes.map((write) => [nameOf(write), write])).values()) {
      const entry = after === undefined ? undefined : this.shape.parse({ collection: collection as string, id }, after);
      if (entry?.fault) return refuse("invalid", `That can't be saved. ${entry.fault}.`);
      const before = this.records.get(collection, id);
      if (!equal(before, entry?.record))
        changes.push({ collection, id, before, after: entry?.record } as Change<Shape>);
    }
    // A document that lacks the server's entry can't outrank it.
    if (this.ended || (!this.caughtUp && changes.some(({ before }) => before !== undefined))) {
      return refuse("loading", "The map is still loading. Try again in a moment.");
    }
    const refusal = check(changes);
    if (refusal || changes.length === 0) return refusal ?? changes;

    this.keep(changes, () => writeChanges(this.channel.doc, this.shape, changes));
    return changes;
  }

  protected watch(doc: Y.Doc): void {
    doc.on("afterTransaction", (transaction) => this.read(touchedBy(transaction, this.shape).keys));
  }

  protected catchUp(): void {
    this.dropStaleRecords();
    this.sendLeftovers();
  }

  protected salvage(changes: readonly Change<Shape>[]): unknown[] {
    return changes.map(({ collection, id, after }) => ({ collection, id, after }));
  }

  private read(keys: readonly RecordKey[]): void {
    const entries = readEntries(this.channel.doc, this.shape, keys);
    const faultsBefore = this.faults.size;
    for (const entry of entries) {
      if (entry.fault) this.faults.set(nameOf(entry), entry.fault);
      else this.faults.delete(nameOf(entry));
    }
    this.records.apply(entries.filter(({ collection, id, after }) => !equal(this.records.get(collection, id), after)));
    if (faultsBefore + this.faults.size > 0) this.listener.changed();
  }

  /** The edits that a closed tab never sent. Their limits and rights are left to the server to check. */
  private sendLeftovers(): void {
    const writes = remade(this.records, this.unsaved.takeLeftovers());
    const made = this.edit(writes, () => undefined);
    if (isRefusal(made)) this.listener.rejected(made.message, writes);
  }

  /** Those left from a document that was thrown away. */
  private dropStaleRecords(): void {
    const held = new Set(keysIn(this.channel.doc, this.shape).map(nameOf));
    for (const name of this.faults.keys()) if (!held.has(name)) this.faults.delete(name);
    const stale = [...this.records.everything()].filter((write) => !held.has(nameOf(write)));
    this.records.apply(stale.map((write) => ({ ...write, after: undefined })));
  }
}
