import equal from "fast-deep-equal";
import { SYNC_LIMITS } from "../../src/sync/limits";
import { newId } from "../../src/sync/new-id";
import { encodeSync, SYNC } from "../../src/sync/protocol";
import { PatchEncoder, ViewWriter } from "../../src/sync/view-document";
import type { LogEntry, LogLine } from "../../src/table/log";
import type { Presence } from "../../src/table/presence";
import type { Table, TableChange } from "../../src/table/table";
import { presenceFor } from "../../src/table/view/presence-for";
import type { ViewWrite } from "../../src/table/view/records";
import { viewFor, viewPatch } from "../../src/table/view/view-for";
import type { Connection } from "./connection";
import type { LogReader } from "./log-reader";

function lineWrite(order: number, after: LogLine | undefined): ViewWrite {
  return { collection: "log", id: String(order), after };
}

/** One seat's view document. It is kept up to date only while somebody reads it. */
export class SeatView {
  /** Names this document. A browser that holds another must throw it away, not merge the two. */
  readonly epoch = newId();
  readonly writer = new ViewWriter();
  /** The seat's own sockets, and those of GMs who view as it. */
  readonly connections = new Set<Connection>();
  private logOrders: number[] = [];
  /** What it has been told of the other seats. */
  private readonly told = new Map<string, Presence>();

  constructor(
    readonly seatId: string,
    private readonly table: Table,
    private readonly log: LogReader,
  ) {
    this.writer.doc.on("update", (update) => {
      const message = encodeSync(SYNC.update, update);
      for (const connection of this.connections) connection.send(message);
    });
  }

  refresh(): void {
    const lines = this.log.before(this.seatId, Number.MAX_SAFE_INTEGER, SYNC_LIMITS.recentLogLines);
    this.logOrders = lines.map(({ order }) => order);
    this.writer.replace([...viewFor(this.table, this.seatId), ...lines.map((line) => lineWrite(line.order, line))]);
  }

  /** Whether the seat itself is reading, and not only GMs who view as it. */
  get attended(): boolean {
    for (const { seatId } of this.connections) if (seatId === this.seatId) return true;
    return false;
  }

  /** Returns whether the whole view was made again. */
  follow(changes: readonly TableChange[], entries: readonly LogEntry[], encoder: PatchEncoder): boolean {
    const patch = viewPatch(this.table, this.seatId, changes);
    if (patch === "everything") {
      this.refresh();
      return true;
    }
    const lines = this.log.linesOf(this.seatId, entries);
    this.logOrders.push(...lines.map(({ order }) => order));
    const dropped = this.logOrders.splice(0, Math.max(0, this.logOrders.length - SYNC_LIMITS.recentLogLines));
    this.writer.write(
      [
        ...patch,
        ...lines.map((line) => lineWrite(line.order, line)),
        ...dropped.map((order) => lineWrite(order, undefined)),
      ],
      encoder,
    );
    return false;
  }

  /** Says nothing if all that changed is hidden from this seat: a message's timing would tell. */
  showPresence(seat: string, whole: Presence | undefined): void {
    if (seat === this.seatId) return;
    const presence = whole && presenceFor(this.table, seat, this.seatId, whole);
    if (equal(this.told.get(seat), presence)) return;
    if (presence) this.told.set(seat, presence);
    else this.told.delete(seat);
    for (const connection of this.connections) connection.tell({ type: "presence", seat, presence });
  }

  forgetPresence(): void {
    this.told.clear();
  }
}

/** Every seat's view, and who is here. */
export class Views {
  private readonly views = new Map<string, SeatView>();
  private readonly present = new Map<string, Presence>();

  constructor(
    private readonly table: Table,
    private readonly log: LogReader,
    private readonly fail: (error: unknown) => void,
  ) {}

  of(seatId: string): SeatView {
    const view = this.views.get(seatId) ?? new SeatView(seatId, this.table, this.log);
    this.views.set(seatId, view);
    return view;
  }

  /** Sends the connection what its state vector lacks, and all that changes from then on. */
  subscribe(view: SeatView, connection: Connection, stateVector: Uint8Array): void {
    if (view.connections.size === 0) view.refresh();
    view.writer.prepareFor(stateVector);
    connection.sendMissing(view.writer.doc, stateVector);
    view.connections.add(connection);
    view.forgetPresence();
    this.showEveryone(view);

    const own = connection.seatId === view.seatId;
    if (own && !this.present.has(view.seatId)) this.setPresence(view.seatId, {});
    connection.onLeave(() => {
      view.connections.delete(connection);
      if (own && !view.attended) this.setPresence(view.seatId, undefined);
    });
  }

  setPresence(seatId: string, presence: Presence | undefined): void {
    if (presence) this.present.set(seatId, { ...presence, ping: undefined });
    else this.present.delete(seatId);
    for (const view of this.views.values()) {
      if (view.connections.size > 0 && this.table.get("seats", view.seatId)) view.showPresence(seatId, presence);
    }
  }

  follow(changes: readonly TableChange[], entries: readonly LogEntry[]): void {
    const encoder = new PatchEncoder();
    for (const view of this.views.values()) {
      if (view.connections.size === 0) continue;
      try {
        if (view.follow(changes, entries, encoder)) this.showEveryone(view);
        // What a GM shows and hides again while the seat is away must not reach it later.
        if (!view.attended) view.writer.forget();
      } catch (error) {
        // The change is saved, so the other seats must still get it. This one starts again.
        this.fail(error);
        this.drop(view.seatId, 1011, "");
      }
    }
  }

  /** The next view of this seat has a new epoch, and nothing of this one's past. */
  drop(seatId: string, code: number, reason: string): void {
    for (const connection of this.views.get(seatId)?.connections ?? []) connection.close(code, reason);
    this.views.delete(seatId);
  }

  private showEveryone(view: SeatView): void {
    for (const [seat, presence] of this.present) view.showPresence(seat, presence);
  }
}
