import type { LogEntry } from "../../src/table/log";
import type { Presence } from "../../src/table/presence";
import type { Table, TableChange } from "../../src/table/table";
import type { Connection } from "./connection";
import type { LogReader } from "./log-reader";
import { SeatView } from "./seat-view";
import { SharedGrounds } from "./shared-ground";

/** The seat's own page or stock provider, or a GM who views as the seat. */
type Reader = "page" | "provider" | "borrower";

/** Every seat's view, and who is here. */
export class Views {
  private readonly views = new Map<string, SeatView>();
  private readonly present = new Map<string, Presence>();
  private readonly grounds: SharedGrounds;
  /** Apart, since a GM's reading must leave players no trace. */
  private readonly gmsGrounds: SharedGrounds;

  constructor(
    private readonly table: Table,
    private readonly log: LogReader,
    private readonly fail: (error: unknown) => void,
  ) {
    this.grounds = new SharedGrounds(table);
    this.gmsGrounds = new SharedGrounds(table);
  }

  /** A stock provider can't throw a document away, so it shares no ground. */
  of(seatId: string, reader: Reader = "page"): SeatView {
    const name = `${seatId}/${reader}`;
    const byGm = reader === "borrower" || this.table.get("seats", seatId)?.role === "gm";
    const grounds = reader === "provider" ? undefined : byGm ? this.gmsGrounds : this.grounds;
    const view = this.views.get(name) ?? new SeatView(seatId, reader === "borrower", this.table, this.log, grounds);
    this.views.set(name, view);
    return view;
  }

  subscribe(seatId: string, connection: Connection, stateVector: Uint8Array): void {
    const own = connection.seatId === seatId;
    const view = this.of(seatId, !own ? "borrower" : connection.isPage ? "page" : "provider");
    connection.onLeave(() => {
      view.remove(connection);
      this.look(connection, undefined);
      if (own && !this.isRead(seatId)) this.setPresence(seatId, undefined);
    });
    view.add(connection, stateVector);
    this.showEveryone(view);
    if (own && !this.present.has(seatId)) this.setPresence(seatId, {});
  }

  /** The scene that a page has on its board. */
  look(page: Connection, scene: string | undefined): void {
    if (this.gmsGrounds.look(page, scene)) this.follow([], [], []);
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
    for (const grounds of [this.grounds, this.gmsGrounds])
      this.orStartAgain(this.views.values(), () => grounds.follow(changes));
    for (const view of this.views.values()) {
      if (view.connections.size === 0) continue;
      this.orStartAgain([view], () => {
        if (view.follow(changes, entries, struck)) this.showEveryone(view);
      });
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

  /** A change has been saved, so a view that fails to follow it must not keep it from the others. */
  private orStartAgain(views: Iterable<SeatView>, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
      for (const { seatId } of views) this.drop(seatId, 1011, "");
    }
  }

  private isRead(seatId: string): boolean {
    return [...this.views.values()].some(
      (view) => view.seatId === seatId && !view.borrowed && view.connections.size > 0,
    );
  }

  private showEveryone(view: SeatView): void {
    for (const [seat, presence] of this.present) view.showPresence(seat, presence);
  }
}
