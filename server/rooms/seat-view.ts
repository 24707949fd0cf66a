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
import { viewFor, viewPatch, WHOLE_VIEW, WITHOUT_GROUND } from "../../src/table/view/view-for";
import type { Connection } from "./connection";
import type { LogReader } from "./log-reader";
import type { SharedGround, SharedGrounds } from "./shared-ground";

function lineWrite(order: number, after?: LogLine): ViewWrite {
  return { collection: "log", id: String(order), after };
}

/** One seat's view. It is kept up to date only while somebody reads it, so what comes and goes meanwhile leaves no trace. */
export class SeatView {
  readonly connections = new Set<Connection>();
  private document = new ViewDocument(Date.now());
  /** That of the shared ground which goes with this epoch. */
  private groundEpoch?: number;
  private logOrders: number[] = [];
  /** What it has been told of the other seats. */
  private readonly told = new Map<string, Presence>();

  constructor(
    readonly seatId: string,
    /** Whether it is read by GMs who view as the seat, and not by the seat itself. */
    readonly borrowed: boolean,
    private readonly table: Table,
    private readonly log: LogReader,
    /** With these, its own document holds no ground. */
    private readonly grounds?: SharedGrounds,
  ) {}

  /** Sends the connection what its state vector lacks, and all that changes from then on. */
  add(connection: Connection, stateVector: Uint8Array): void {
    if (this.connections.size === 0) this.refresh();
    else if (this.needsEpoch) this.startEpoch(this.document.epoch);
    const held = latestEpoch(stateVector);
    // The clock has been put back since that epoch.
    if (held > this.document.epoch) this.startEpoch(held);
    this.catchUp(connection, stateVector);
    connection.subscribed = true;
    this.connections.add(connection);
    this.told.clear();
  }

  remove(connection: Connection): void {
    this.connections.delete(connection);
    this.grounds?.assign(connection);
  }

  /** Returns whether the whole view was made again. */
  follow(changes: readonly TableChange[], entries: readonly LogEntry[], struck: readonly LogEntry[]): boolean {
    const patch = viewPatch(this.table, this.seatId, changes, this.part);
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

  private get part(): typeof WHOLE_VIEW {
    // A GM's stock provider has no maps to lay every scene's fog over.
    return this.grounds || this.table.get("seats", this.seatId)?.role === "gm" ? WITHOUT_GROUND : WHOLE_VIEW;
  }

  private get ground(): SharedGround | undefined {
    const seat = this.grounds && this.table.get("seats", this.seatId);
    return seat && this.grounds?.of(seat);
  }

  private get needsEpoch(): boolean {
    return this.document.worn || this.groundEpoch !== this.ground?.document.epoch;
  }

  private refresh(): void {
    const { ground } = this;
    if (ground?.rehidden) this.grounds?.renew(ground);
    const lines = this.log.before(this.seatId, Number.MAX_SAFE_INTEGER, SYNC_LIMITS.recentLogLines, this.borrowed);
    this.logOrders = lines.map(({ order }) => order);
    const log = lines.map((line) => lineWrite(line.order, line));
    this.publish(this.document.replace([...viewFor(this.table, this.seatId, this.part), ...log]));
  }

  private publish(update: Uint8Array | undefined): void {
    if (this.needsEpoch) this.startEpoch(this.document.epoch);
    else if (update) for (const connection of this.connections) connection.send(encodeSync(SYNC.update, update));
  }

  private startEpoch(after: number): void {
    const held = Y.encodeStateVector(this.document.doc);
    this.document = this.document.next(Math.max(Date.now(), after + 1));
    this.groundEpoch = this.ground?.document.epoch;
    for (const connection of this.connections) this.catchUp(connection, held);
  }

  /** A page throws another epoch's document away, which keeps its memory flat. A stock provider has it emptied. */
  private catchUp(connection: Connection, stateVector: Uint8Array): void {
    const { document, ground } = this;
    const restarts = connection.isPage && latestEpoch(stateVector) !== document.epoch;
    if (restarts) connection.tell({ type: "epoch" });
    const missing = ({ doc }: ViewDocument): Uint8Array =>
      Y.encodeStateAsUpdate(doc, restarts ? undefined : stateVector);
    const parts = ground ? [document, ground.document] : [document];
    const update = connection.isPage ? Y.mergeUpdates(parts.map(missing)) : document.updateFor(stateVector);
    if (connection.isPage) this.grounds?.assign(connection, ground);
    connection.send(encodeSync(connection.subscribed ? SYNC.update : SYNC.missing, update));
  }
}
