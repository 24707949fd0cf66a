import equal from "fast-deep-equal";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import { type EditedShape, keysIn, type RecordKey, readEntries, touchedBy, writeChanges } from "../../sync/documents";
import { megabytes, SYNC_LIMITS } from "../../sync/limits";
import { CLOSE } from "../../sync/protocol";
import { type Change, Records, type Write } from "../../table/records/records";
import { Channel, type Closure } from "./channel";
import { remade } from "./edit-step";
import type { Endpoint } from "./endpoint";
import type { UnsentEdits } from "./unsent-edits";

export interface EditedListener {
  /** Any of the feed's public state may have changed. */
  changed(): void;
  /** The server refused these edits, and they are gone from the records. */
  rejected(reason: string, writes: readonly unknown[]): void;
}

const TOO_LARGE =
  `Edits are sent at most ${megabytes(SYNC_LIMITS.gmMessageBytes)} at a time by a GM, ` +
  `and ${megabytes(SYNC_LIMITS.playerMessageBytes)} by a player.`;

function nameOf({ collection, id }: { collection: PropertyKey; id: string }): string {
  return `${String(collection)}/${id}`;
}

/** The layout or a sketch as records, with the edits that the server has yet to save. */
export class EditedFeed<Shape> {
  readonly records = new Records<Shape>();
  /** Why each entry that fails its schema does. */
  readonly faults = new Map<string, string>();
  filled = false;
  ended = false;
  complaint?: string;
  private channel: Channel;
  /** Whether the present document has ever had the server's entries. */
  private caughtUp = false;
  private flushes = 0;
  private waiting: { flush: number; resolve(): void }[] = [];

  constructor(
    private readonly endpoint: Endpoint,
    private readonly path: string,
    private readonly shape: EditedShape<Shape>,
    private readonly unsaved: UnsentEdits<Shape>,
    private readonly listener: EditedListener,
  ) {
    this.channel = this.open();
  }

  get live(): boolean {
    return this.channel.live;
  }

  get unsent(): boolean {
    return !this.unsaved.isEmpty;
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

    this.unsaved.add(changes, ++this.flushes);
    writeChanges(this.channel.doc, this.shape, changes);
    this.flush();
    this.listener.changed();
    return changes;
  }

  /** Resolves once all that the server held at the time of asking is here. */
  roundTrip(): Promise<void> {
    if (this.ended) return Promise.resolve();
    const flush = ++this.flushes;
    this.flush();
    return new Promise((resolve) => this.waiting.push({ flush, resolve }));
  }

  /** Edits that are still unsent are rejected for this reason or, without one, left in storage for the next tab. */
  close(reason?: string): void {
    this.ended = true;
    this.channel.close();
    if (reason !== undefined) this.rejectUnsaved(reason);
    this.settle(this.flushes);
  }

  private open(): Channel {
    const channel = new Channel(this.endpoint, this.path, {
      synced: () => {
        const first = !this.caughtUp;
        if (first) this.dropStaleRecords();
        this.caughtUp = true;
        this.filled = true;
        this.complaint = undefined;
        if (first) this.sendLeftovers();
        this.flush();
        this.listener.changed();
      },
      dropped: (complaint) => {
        this.complaint = complaint;
        this.listener.changed();
      },
      ended: (closure) => this.end(closure),
      message: (message) => {
        if (message.type !== "flushed") return;
        this.unsaved.settle(message.number);
        this.settle(message.number);
        this.listener.changed();
      },
    });
    channel.doc.on("afterTransaction", (transaction) => this.read(touchedBy(transaction, this.shape).keys));
    return channel;
  }

  private flush(): void {
    this.channel.send({ type: "flush", number: this.flushes });
  }

  private settle(flushed: number): void {
    for (const { flush, resolve } of this.waiting) if (flush <= flushed) resolve();
    this.waiting = this.waiting.filter(({ flush }) => flush > flushed);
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
    const stale = [...this.records.everything()].filter((write) => !held.has(nameOf(write)));
    this.records.apply(stale.map((write) => ({ ...write, after: undefined })));
  }

  private rejectUnsaved(reason: string): void {
    const lost = this.unsaved.changes.map(({ collection, id, after }) => ({ collection, id, after }));
    this.unsaved.settle(this.flushes);
    if (lost.length > 0) this.listener.rejected(reason, lost);
  }

  private end({ code, reason }: Closure): void {
    if (code === CLOSE.editRefused || code === CLOSE.tooLarge) {
      // Later updates would build on the refused one, so the whole document goes.
      this.caughtUp = false;
      this.faults.clear();
      this.channel = this.open();
      this.listener.changed();
      this.rejectUnsaved(code === CLOSE.tooLarge ? TOO_LARGE : reason);
    } else {
      this.close(code === CLOSE.outdated ? undefined : reason);
    }
    this.listener.changed();
  }
}
