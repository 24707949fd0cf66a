import equal from "fast-deep-equal";
import * as Y from "yjs";
import { SYNC_LIMITS } from "../../src/sync/limits";
import { encodeSync, SYNC } from "../../src/sync/protocol";
import { latestEpoch, ViewDocument } from "../../src/sync/view-document";
import type { LogEntry, LogLine } from "../../src/table/log";
import type { Presence } from "../../src/table/presence";
import type { Table, TableChange } from "../../src/table/table";
import { presenceFor } from "../../src/table/view/presence-for";
import type { ViewWrite } from "../../src/table/view/records";
import { viewFor, viewPatch } from "../../src/table/view/view-for";
import type { Connection } from "./connection";
import type { LogReader } from "./log-reader";

function lineWrite(order: number, after?: LogLine): ViewWrite {
  return { collection: "log", id: String(order), after };
}

/** One seat's view. It is kept up to date only while somebody reads it, so what comes and goes meanwhile leaves no trace. */
export class SeatView {
  readonly connections = new Set<Connection>();
  private document = new ViewDocument(Date.now());
  private logOrders: number[] = [];
  /** What it has been told of the other seats. */
  private readonly told = new Map<string, Presence>();

  constructor(
    readonly seatId: string,
    /** Whether it is read by GMs who view as the seat, and not by the seat itself. */
    readonly borrowed: boolean,
    private readonly table: Table,
    private readonly log: LogReader,
  ) {}

  /** Sends the connection what its state vector lacks, and all that changes from then on. */
  add(connection: Connection, stateVector: Uint8Array): void {
    if (this.connections.size === 0) this.refresh();
    const held = latestEpoch(stateVector);
    // The clock has been put back since that epoch.
    if (held > this.document.epoch) this.startEpoch(held);
    this.catchUp(connection, stateVector);
    connection.subscribed = true;
    this.connections.add(connection);
    this.told.clear();
  }

  /** Returns whether the whole view was made again. */
  follow(changes: readonly TableChange[], entries: readonly LogEntry[], struck: readonly LogEntry[]): boolean {
    const patch = viewPatch(this.table, this.seatId, changes);
    if (patch === "everything") {
      this.refresh();
      return true;
    }
    const lines = this.log.linesOf(this.seatId, entries, this.borrowed);
    this.logOrders.push(...lines.map(({ order }) => order));
    const dropped = this.logOrders.splice(0, Math.max(0, this.logOrders.length - SYNC_LIMITS.recentLogLines));
    const held = struck.filter(({ order }) => this.logOrders.includes(order));
    lines.push(...this.log.linesOf(this.seatId, held, this.borrowed));
    const log = [...lines.map((line) => lineWrite(line.order, line)), ...dropped.map((order) => lineWrite(order))];
    this.publish(this.document.write([...patch, ...log]));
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

  private refresh(): void {
    const lines = this.log.before(this.seatId, Number.MAX_SAFE_INTEGER, SYNC_LIMITS.recentLogLines, this.borrowed);
    this.logOrders = lines.map(({ order }) => order);
    const log = lines.map((line) => lineWrite(line.order, line));
    this.publish(this.document.replace([...viewFor(this.table, this.seatId), ...log]));
  }

  private publish(update: Uint8Array | undefined): void {
    if (this.document.worn) this.startEpoch(this.document.epoch);
    else if (update) for (const connection of this.connections) connection.send(encodeSync(SYNC.update, update));
  }

  private startEpoch(after: number): void {
    const held = Y.encodeStateVector(this.document.doc);
    this.document = this.document.next(Math.max(Date.now(), after + 1));
    for (const connection of this.connections) this.catchUp(connection, held);
  }

  /** A page throws another epoch's document away, which keeps its memory flat. A stock provider has it emptied. */
  private catchUp(connection: Connection, stateVector: Uint8Array): void {
    const { document } = this;
    const restarts = connection.isPage && latestEpoch(stateVector) !== document.epoch;
    if (restarts) connection.tell({ type: "epoch" });
    const update = restarts ? Y.encodeStateAsUpdate(document.doc) : document.updateFor(stateVector);
    connection.send(encodeSync(connection.subscribed ? SYNC.update : SYNC.missing, update));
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

  of(seatId: string, borrowed = false): SeatView {
    const name = borrowed ? `${seatId}/borrowed` : seatId;
    const view = this.views.get(name) ?? new SeatView(seatId, borrowed, this.table, this.log);
    this.views.set(name, view);
    return view;
  }

  subscribe(seatId: string, connection: Connection, stateVector: Uint8Array): void {
    const own = connection.seatId === seatId;
    const view = this.of(seatId, !own);
    view.add(connection, stateVector);
    this.showEveryone(view);

    if (own && !this.present.has(view.seatId)) this.setPresence(view.seatId, {});
    connection.onLeave(() => {
      view.connections.delete(connection);
      if (own && view.connections.size === 0) this.setPresence(view.seatId, undefined);
    });
  }

  setPresence(seatId: string, presence: Presence | undefined): void {
    if (presence) this.present.set(seatId, { ...presence, ping: undefined });
    else this.present.delete(seatId);
    for (const view of this.views.values()) {
      if (view.connections.size > 0 && this.table.get("seats", view.seatId)) view.showPresence(seatId, presence);
    }
  }

  /** `struck` are earlier entries that have been struck through, or stand again. */
  follow(changes: readonly TableChange[], entries: readonly LogEntry[], struck: readonly LogEntry[]): void {
    for (const view of this.views.values()) {
      if (view.connections.size === 0) continue;
      try {
        if (view.follow(changes, entries, struck)) this.showEveryone(view);
      } catch (error) {
        // The change is saved, so the other seats must still get it. This one starts again.
        this.fail(error);
        this.drop(view.seatId, 1011, "");
      }
    }
  }

  /** The next view of this seat has a new epoch, and nothing of this one's past. */
  drop(seatId: string, code: number, reason: string): void {
    for (const [name, view] of this.views) {
      if (view.seatId !== seatId) continue;
      for (const connection of view.connections) connection.close(code, reason);
      this.views.delete(name);
    }
  }

  private showEveryone(view: SeatView): void {
    for (const [seat, presence] of this.present) view.showPresence(seat, presence);
  }
}
