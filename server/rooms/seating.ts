import { type Refusal, refuse } from "../../src/refusal";
import type { Role } from "../../src/sync/http";
import { decideJoin } from "../../src/table/decide";
import type { Seat } from "../../src/table/records/play";
import type { Grant } from "../storage/table-store";
import { newGrant } from "./keys";
import type { Room } from "./room";

const NOTHING = { changes: [], log: [] };

function seatsOf(room: Room, role: Role): Seat[] {
  return [...room.table.all("seats").values()].filter((seat) => seat.role === role);
}

/** A seat for whoever holds a link. All displays share one. */
export function takeSeat(room: Room, role: Role, name: string | undefined): Grant | Refusal {
  if (role === "player" && name === undefined) return refuse("no-name", "Type your name to join.");
  const seats = seatsOf(room, role);
  const shared = role === "display" && seats[0] && room.keys.ofSeat(seats[0].id);
  if (shared) return shared;

  const context = room.ledger.context();
  const namesake = (seat: Seat): boolean => role !== "player" || seat.name.toLowerCase() === name?.toLowerCase();
  const vacant = seats.find((seat) => !room.keys.ofSeat(seat.id) && namesake(seat));
  if (vacant) {
    // A name proves nothing, so the seat's earlier whispers stay shut.
    const grant = newGrant(role, vacant.id, role === "player" ? context.now * 1000 : 0);
    return room.commit(NOTHING, { added: [grant] }) ?? grant;
  }
  const seat = { role, name: name ?? (role === "gm" ? "GM" : "Display") };
  const decision = decideJoin(room.table, seat, context);
  if (!decision.ok) return decision;
  const grant = newGrant(role, decision.reply.ids?.[0]);
  return room.commit(decision, { added: [grant] }) ?? grant;
}

/** Gives a seat a new key, and shuts out whoever has the old one. */
export function replaceSeatKey(room: Room, seat: Seat): Grant {
  const old = room.keys.ofSeat(seat.id);
  const grant = newGrant(seat.role, seat.id);
  room.commit(NOTHING, { dropped: old ? [old] : [], added: [grant] });
  return grant;
}

/** A seat that has none is given one. */
export function keyOfSeat(room: Room, seat: Seat): string {
  return (room.keys.ofSeat(seat.id) ?? replaceSeatKey(room, seat)).key;
}

/** Those who joined by the old link keep their seats, but for displays, whose seat is nobody's own. */
export function replaceLink(room: Room, role: Role): void {
  const displays = role === "display" ? seatsOf(room, role).flatMap(({ id }) => room.keys.ofSeat(id) ?? []) : [];
  room.commit(NOTHING, { dropped: [room.keys.ofLink(role), ...displays], added: [newGrant(role)] });
}
