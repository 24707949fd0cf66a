import type * as Y from "yjs";
import { megabytes, SYNC_LIMITS } from "../../sync/limits";
import { CLOSE } from "../../sync/protocol";
import { Channel, type ChannelListener, type Closure } from "./channel";
import type { Endpoint } from "./endpoint";
import type { UnsentEdits } from "./unsent-edits";

export interface EditedListener {
  /** Any of the feed's public state may have changed. */
  changed(): void;
  /** The server refused these edits, and they are gone from the document. */
  rejected(reason: string, writes: readonly unknown[]): void;
}

const TOO_LARGE =
  `Edits are sent at most ${megabytes(SYNC_LIMITS.gmMessageBytes)} at a time by a GM, ` +
  `and ${megabytes(SYNC_LIMITS.playerMessageBytes)} by a player.`;

/** A document that this browser writes straight into, with the edits that the server has yet to save. */
export abstract class DocumentFeed<Edit> {
  filled = false;
  ended = false;
  complaint?: string;
  protected channel: Channel;
  /** Whether the present document has ever had the server's content. */
  protected caughtUp = false;
  private flushes = 0;
  private waiting: { flush: number; resolve(): void }[] = [];

  /** If `held`, it doesn't connect until its channel is started. */
  constructor(
    private readonly endpoint: Endpoint,
    private readonly path: string,
    protected readonly unsaved: UnsentEdits<Edit>,
    protected readonly listener: EditedListener,
    held = false,
  ) {
    this.channel = this.open(held);
  }

  get live(): boolean {
    return this.channel.live;
  }

  get moving(): boolean {
    return this.channel.moving;
  }

  get unsent(): boolean {
    return !this.unsaved.isEmpty;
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
    if (reason !== undefined) this.rejectUnsaved(reason, this.channel.doc);
    this.settle(this.flushes);
  }

  /** Listens to a new document. The first comes before a subclass's fields are set. */
  protected abstract watch(doc: Y.Doc): void;
  /** The server's content has arrived in the present document. */
  protected abstract catchUp(): void;
  /** Refused edits, in a form worth saving as a file. */
  protected abstract salvage(edits: readonly Edit[], doc: Y.Doc): unknown[];

  /** Keeps the edits until the server has saved them. `write` puts them into the document, unless they are there. */
  protected keep(edits: readonly Edit[], write?: () => void): void {
    this.unsaved.add(edits, ++this.flushes);
    write?.();
    this.flush();
    this.listener.changed();
  }

  private open(held = false): Channel {
    const listener: ChannelListener = {
      synced: () => {
        const first = !this.caughtUp;
        this.caughtUp = true;
        this.filled = true;
        this.complaint = undefined;
        if (first) this.catchUp();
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
    };
    const channel = new Channel(this.endpoint, this.path, listener, held);
    this.watch(channel.doc);
    return channel;
  }

  private flush(): void {
    this.channel.send({ type: "flush", number: this.flushes });
  }

  private settle(flushed: number): void {
    for (const { flush, resolve } of this.waiting) if (flush <= flushed) resolve();
    this.waiting = this.waiting.filter(({ flush }) => flush > flushed);
  }

  private rejectUnsaved(reason: string, doc: Y.Doc): void {
    const lost = this.unsent ? this.salvage(this.unsaved.changes, doc) : [];
    this.unsaved.settle(this.flushes);
    if (lost.length > 0) this.listener.rejected(reason, lost);
  }

  private end({ code, reason }: Closure): void {
    if (code === CLOSE.editRefused || code === CLOSE.tooLarge) {
      const { doc } = this.channel;
      // Later updates would build on the refused one, so the whole document goes.
      this.caughtUp = false;
      this.channel = this.open();
      this.listener.changed();
      this.rejectUnsaved(code === CLOSE.tooLarge ? TOO_LARGE : reason, doc);
    } else {
      this.close(code === CLOSE.outdated ? undefined : reason);
    }
    this.listener.changed();
  }
}
