import type { SeatRequest } from "../../src/sync/protocol";
import type { Seat } from "../../src/table/records/play";
import type { Table } from "../../src/table/table";
import type { Connection } from "./connection";
import { newKey } from "./keys";

export interface Asked extends SeatRequest {
  /** The seat's key, once a GM has let the asker in. */
  key?: string;
}

/** Players whose browsers have forgotten their seats, waiting for a GM to let them back in. Nothing is stored. */
export class SeatRequests {
  /** By seat: a later request takes the place of an earlier one, as after a reload. */
  private readonly asked = new Map<string, Asked>();

  constructor(
    private readonly table: Table,
    private readonly connections: ReadonlySet<Connection>,
  ) {}

  /** For the table's next thread. */
  get all(): Asked[] {
    return [...this.asked.values()];
  }

  resume(requests: readonly Asked[]): void {
    for (const request of requests) this.asked.set(request.seat, request);
  }

  /** The players' seats that nobody has open. */
  absent(): Seat[] {
    const here = new Set(Array.from(this.connections, ({ seatId, isPage }) => isPage && seatId));
    return [...this.table.all("seats").values()].filter(({ id, role }) => role === "player" && !here.has(id));
  }

  /** Returns the request's id, which only the asker and the GMs learn. */
  ask(seat: string): string {
    const id = newKey();
    this.asked.set(seat, { id, seat });
    this.tellGms();
    return id;
  }

  find(id: string): Readonly<Asked> | undefined {
    return this.all.find((request) => request.id === id && this.table.get("seats", request.seat));
  }

  /** With a key, lets the asker in; without, ends the request. */
  settle({ id, seat }: SeatRequest, key?: string): void {
    if (key) this.asked.set(seat, { id, seat, key });
    else this.asked.delete(seat);
    this.tellGms();
  }

  /** Does nothing unless it is a GM's own view. */
  tell(connection: Connection): void {
    if (connection.path !== "view" || this.table.get("seats", connection.seatId)?.role !== "gm") return;
    connection.tell({ type: "seat-requests", requests: this.all.filter(({ key }) => !key) });
  }

  private tellGms(): void {
    for (const connection of this.connections) this.tell(connection);
  }
}
