import { createStore } from "zustand/vanilla";
import { CLOSE, type ClientMessage, type ServerMessage } from "../../sync/protocol";
import { followView } from "../../sync/view-document";
import type { Presence } from "../../table/presence";
import { Records } from "../../table/records";
import type { ViewRecords } from "../../table/view/records";
import { Channel, type Closure } from "./channel";
import type { Endpoint } from "./endpoint";

export interface ViewListener {
  /** `live`, `lost`, `filled` or `complaint` may have changed. */
  changed(): void;
  ended(closure: Closure): void;
  synced?(): void;
  replied?(message: Extract<ServerMessage, { type: "reply" }>): void;
}

/** One seat's view as records, which outlive the documents that bring them. */
export class ViewFeed {
  readonly records = new Records<ViewRecords>();
  readonly others = createStore<ReadonlyMap<string, Presence>>(() => new Map());
  filled = false;
  /** Whether the link has failed since it was last live. */
  lost = false;
  complaint?: string;
  private channel: Channel;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly path: string,
    private readonly listener: ViewListener,
  ) {
    this.channel = this.open();
  }

  get live(): boolean {
    return this.channel.live;
  }

  send(message: ClientMessage): void {
    this.channel.send(message);
  }

  close(): void {
    this.channel.close();
  }

  private open(): Channel {
    const channel = new Channel(this.endpoint, this.path, {
      synced: () => {
        this.filled = true;
        this.lost = false;
        this.complaint = undefined;
        this.others.setState(new Map(), true);
        this.listener.changed();
        this.listener.synced?.();
      },
      dropped: (complaint) => {
        this.lost = true;
        this.complaint = complaint;
        this.listener.changed();
      },
      ended: (closure) => {
        if (closure.code === CLOSE.staleEpoch) this.channel = this.open();
        else this.listener.ended(closure);
      },
      message: (message) => this.hear(message),
    });
    followView(channel.doc, this.records);
    return channel;
  }

  private hear(message: ServerMessage): void {
    if (message.type === "reply") this.listener.replied?.(message);
    if (message.type !== "presence") return;
    const others = new Map(this.others.getState());
    if (message.presence) others.set(message.seat, message.presence);
    else others.delete(message.seat);
    this.others.setState(others, true);
  }
}
