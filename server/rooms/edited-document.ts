import * as Y from "yjs";
import { sumBy } from "../../src/numbers";
import { isRefusal, type Refusal, refuse } from "../../src/refusal";
import {
  type EditedShape,
  type Entry,
  keysIn,
  type RecordKey,
  readEntries,
  touchedBy,
  writeEntries,
} from "../../src/sync/documents";
import { megabytes } from "../../src/sync/limits";
import { encodeSync, SYNC } from "../../src/sync/protocol";
import type { Write } from "../../src/table/records/records";
import { StoredDataError } from "../storage/faults";
import type { TableStore } from "../storage/table-store";
import type { Connection } from "./connection";

/** Past this many stored updates, they are folded into one. */
const MOST_UPDATES = 500;

const MALFORMED = refuse("malformed", "The server couldn't read an edit from this page.");

/** A change is saved within a transaction and then published, or else discarded: nothing is sent that isn't on disk. */
export interface Staged {
  checkSize(): Refusal | undefined;
  save(): void;
  publish(): void;
  /** Does nothing after `publish`. */
  discard(): void;
}

/** A Yjs document that browsers write into, kept in the table's file. */
export abstract class StoredDocument implements Staged {
  readonly connections = new Set<Connection>();
  /** Absent after a discard or a rest, until it is next needed. */
  private loaded?: Y.Doc;
  private used = false;
  private staged: { update: Uint8Array; origin: unknown }[] = [];
  private stored = { updates: 0, bytes: 0 };

  constructor(
    private readonly store: TableStore,
    private readonly name: string,
    private readonly mostBytes: number,
    /** Names it in a refusal. */
    private readonly what: string,
  ) {}

  get doc(): Y.Doc {
    this.used = true;
    this.loaded ??= this.load();
    return this.loaded;
  }

  get hasStaged(): boolean {
    return this.staged.length > 0;
  }

  /** `deserted` runs when its last connection leaves. */
  join(connection: Connection, deserted?: () => void): this {
    this.connections.add(connection);
    connection.onLeave(() => {
      this.connections.delete(connection);
      if (this.connections.size === 0) deserted?.();
    });
    return this;
  }

  checkSize(): Refusal | undefined {
    if (!this.hasStaged || this.stored.bytes + this.stagedBytes <= this.mostBytes) return undefined;
    if (this.staged.every(({ update }) => Y.parseUpdateMeta(update).to.size === 0)) return undefined;
    if (Y.encodeStateAsUpdate(this.doc).length <= this.mostBytes) return undefined;
    return refuse("limit", `${this.what} take at most ${megabytes(this.mostBytes)}. Delete some first.`);
  }

  /** Within a transaction. */
  save(): void {
    if (!this.hasStaged) return;
    const bytes = this.stored.bytes + this.stagedBytes;
    if (this.stored.updates < MOST_UPDATES && bytes <= this.mostBytes) {
      for (const { update } of this.staged) this.store.addUpdate(this.name, update);
      this.stored = { updates: this.stored.updates + this.staged.length, bytes };
      return;
    }
    const whole = Y.encodeStateAsUpdate(this.doc);
    this.store.dropUpdates(this.name);
    this.store.addUpdate(this.name, whole);
    this.stored = { updates: 1, bytes: whole.length };
  }

  publish(): void {
    for (const { update, origin } of this.staged.splice(0)) {
      const message = encodeSync(SYNC.update, update);
      for (const connection of this.connections) {
        if (connection.subscribed && connection !== origin) connection.send(message);
      }
    }
  }

  /** Yjs can't take an update back, so the document is read from disk again. */
  discard(): void {
    if (this.hasStaged) this.loaded = undefined;
    this.staged = [];
  }

  /** Lets the document go if nothing has needed it since the last call. Play doesn't, and it is a third of a table's memory. */
  rest(): void {
    if (!this.used) this.loaded = undefined;
    this.used = false;
  }

  /** Gives a new document its shared types. */
  protected abstract define(doc: Y.Doc): void;
  /** Whether an honest edit can make such an item. */
  protected abstract holds(item: Y.Item): boolean;

  /** Stages a browser's update, and returns what `look` makes of it. After a refusal, call `discard`. */
  protected stage<Touched extends { strayed: boolean }>(
    update: Uint8Array,
    from: Connection,
    look: (transaction: Y.Transaction) => Touched,
  ): Touched | Refusal {
    const { doc } = this;
    let touched: Touched | undefined;
    try {
      if (!Y.decodeUpdate(update).structs.every((struct) => this.isPlain(struct))) return MALFORMED;
    } catch {
      return MALFORMED;
    }
    try {
      doc.once("afterTransaction", (transaction) => {
        touched = look(transaction);
      });
      Y.applyUpdate(doc, update, from);
    } catch {
      touched = undefined;
    }
    // What is pending would be applied later, unchecked, in the course of somebody else's update.
    if (!touched || touched.strayed || doc.store.pendingStructs || doc.store.pendingDs) {
      this.loaded = undefined;
      return MALFORMED;
    }
    return touched;
  }

  private isPlain(struct: Y.AbstractStruct): boolean {
    // Past 2 ** 53, a client's clock could be written but never read again.
    if (struct.length === 0 || Math.max(struct.id.client, struct.id.clock + struct.length) >= 2 ** 32) return false;
    return struct instanceof Y.Item ? this.holds(struct) : struct instanceof Y.GC;
  }

  private get stagedBytes(): number {
    return sumBy(this.staged, ({ update }) => update.length);
  }

  private load(): Y.Doc {
    const doc = new Y.Doc();
    this.define(doc);
    const updates = this.store.updates(this.name);
    try {
      doc.transact(() => {
        for (const update of updates) Y.applyUpdate(doc, update);
      });
    } catch {
      throw new StoredDataError("This table's maps are damaged. The host can restore a snapshot.");
    }
    this.stored = { updates: updates.length, bytes: sumBy(updates, (update) => update.length) };
    doc.on("update", (update, origin) => this.staged.push({ update, origin }));
    return doc;
  }
}

/** The layout or a sketch. */
export class EditedDocument<Shape> extends StoredDocument {
  constructor(
    store: TableStore,
    name: string,
    private readonly shape: EditedShape<Shape>,
    mostBytes: number,
  ) {
    super(store, name, mostBytes, name === "layout" ? "A table's maps" : "A scene's drawings");
  }

  /** Every entry that fits its schema. */
  records(): Write<Shape>[] {
    return this.read(keysIn(this.doc, this.shape)).filter(({ after }) => after !== undefined);
  }

  read(keys: readonly RecordKey[]): Entry<Shape>[] {
    return keys.length === 0 ? [] : readEntries(this.doc, this.shape, keys);
  }

  /** Stages a browser's update and names the entries that it touched. After a refusal, call `discard`. */
  receive(update: Uint8Array, from: Connection): RecordKey[] | Refusal {
    const touched = this.stage(update, from, (transaction) => touchedBy(transaction, this.shape));
    return isRefusal(touched) ? touched : touched.keys;
  }

  write(writes: readonly Write<Shape>[]): void {
    if (writes.length > 0) writeEntries(this.doc, this.shape, writes);
  }

  protected define(doc: Y.Doc): void {
    for (const collection of this.shape.collections) doc.getMap(collection);
  }

  /** What setting or deleting a whole value in a Y.Map makes. */
  protected holds({ content, length, rightOrigin }: Y.Item): boolean {
    return !rightOrigin && (content instanceof Y.ContentDeleted || (content instanceof Y.ContentAny && length === 1));
  }
}
