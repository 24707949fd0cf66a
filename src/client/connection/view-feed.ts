import { createStore } from "zustand/vanilla";
import type { ClientMessage, SeatRequest, ServerMessage } from "../../sync/protocol";
import { followView } from "../../sync/view-document";
import type { Presence } from "../../table/presence";
import { Records } from "../../table/records/records";
import type { ViewRecords } from "../../table/view/records";
import { Channel, type Closure } from "./channel";
import type { Endpoint } from "./endpoint";

export interface ViewListener {
  /** `live`, `lost`, `filled` or `complaint` may have changed. */
  changed(): void;
  ended(closure: Closure): void;
  synced?(): void;
  seatsRequested?(requests: readonly SeatRequest[]): void;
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
  private readonly channel: Channel;

  constructor(
    endpoint: Endpoint,
    path: string,
    private readonly listener: ViewListener,
  ) {
    this.channel = this.open(endpoint, path);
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

  private open(endpoint: Endpoint, path: string): Channel {
    return new Channel(endpoint, path, {
      synced: () => {
        this.filled = true;
        this.lost = false;
        this.complaint = undefined;
        this.others.setState(new Map(), true);
        this.listener.synced?.();
        this.listener.changed();
      },
      dropped: (complaint) => {
        this.lost = true;
        this.complaint = complaint;
        this.listener.changed();
      },
      ended: (closure) => this.listener.ended(closure),
      message: (message) => this.hear(message),
    });
  }

  private hear(message: ServerMessage): void {
    if (message.type === "epoch") followView(this.channel.doc, this.records);
    if (message.type === "reply") this.listener.replied?.(message);
    if (message.type === "seat-requests") this.listener.seatsRequested?.(message.requests);
    if (message.type !== "presence") return;
    const others = new Map(this.others.getState());
    if (message.presence) others.set(message.seat, message.presence);
    else others.delete(message.seat);
    this.others.setState(others, true);
  }
}
