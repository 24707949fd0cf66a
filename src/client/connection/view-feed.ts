import { createStore } from "zustand/vanilla";
import type { ClientMessage, SeatRequest, ServerMessage } from "../../sync/protocol";
import { followView } from "../../sync/view-document";
import type { Presence } from "../../table/presence";
import { ONLY } from "../../table/records/play";
import { Records } from "../../table/records/records";
import type { ViewRecords } from "../../table/view/records";
import { Channel, type Closure } from "./channel";
import type { Endpoint } from "./endpoint";
import { isLoaded, loadGame } from "./game-loader";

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
  /** The view as it has come, which is ahead of `records` while they wait for the game's script. */
  private readonly arrived = new Records<ViewRecords>();
  private held?: (() => void)[];
  private loading?: Promise<unknown>;

  constructor(
    endpoint: Endpoint,
    path: string,
    private readonly listener: ViewListener,
  ) {
    this.arrived.subscribe((changes) => {
      const settings = this.arrived.get("settings", ONLY);
      if (settings && !isLoaded(settings)) this.holdFor(loadGame(settings));
      this.inTurn(() => this.records.apply(changes));
    });
    this.channel = this.open(endpoint, path);
  }

  get live(): boolean {
    return this.channel.live;
  }

  get moving(): boolean {
    return this.channel.moving;
  }

  send(message: ClientMessage): void {
    this.channel.send(message);
  }

  close(): void {
    this.channel.close();
  }

  private inTurn(event: () => void): void {
    if (this.held) this.held.push(event);
    else event();
  }

  /** The game may change again meanwhile, so the view waits for every script that it has come to need. */
  private holdFor(script: Promise<void>): void {
    const held = this.held ?? [];
    const loading = Promise.all([this.loading, script]);
    this.held = held;
    this.loading = loading;
    loading.then(
      () => {
        if (this.loading !== loading) return;
        this.held = undefined;
        for (const event of held) event();
      },
      () => {
        this.lost = true;
        this.complaint = "This table's rules couldn't be loaded. Reload the page.";
        this.listener.changed();
      },
    );
  }

  private open(endpoint: Endpoint, path: string): Channel {
    return new Channel(endpoint, path, {
      synced: () =>
        this.inTurn(() => {
          this.filled = true;
          this.lost = false;
          this.complaint = undefined;
          this.others.setState(new Map(), true);
          this.listener.synced?.();
          this.listener.changed();
        }),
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
    if (message.type === "epoch") followView(this.channel.doc, this.arrived);
    if (message.type === "reply") this.inTurn(() => this.listener.replied?.(message));
    if (message.type === "seat-requests") this.listener.seatsRequested?.(message.requests);
    // In turn, or a `synced` that is waiting would forget who is here.
    if (message.type === "presence") this.inTurn(() => this.place(message));
  }

  private place(message: Extract<ServerMessage, { type: "presence" }>): void {
    const others = new Map(this.others.getState());
    if (message.presence) others.set(message.seat, message.presence);
    else others.delete(message.seat);
    this.others.setState(others, true);
  }
}
