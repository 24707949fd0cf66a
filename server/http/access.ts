import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { idSchema } from "../../src/map/units";
import { VIEW_AS_HEADER } from "../../src/sync/http";
import type { Seat } from "../../src/table/records/play";
import { HttpError } from "../errors";
import { DEAD_LINK, digestOf } from "../rooms/keys";
import type { Room } from "../rooms/room";
import type { Rooms } from "../rooms/rooms";
import type { DataFolder } from "../storage/data-folder";
import type { Grant } from "../storage/table-store";

export function keyOf(request: FastifyRequest): string {
  return /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
}

export function tableIdOf(request: FastifyRequest): string {
  return (request.params as { tableId: string }).tableId;
}

/** The `:id` in a request's path. */
export function pathIdOf(request: FastifyRequest): string {
  return z.object({ id: idSchema }).parse(request.params).id;
}

/** Who a request comes from. Each `require…` throws 401 for a key that means nothing there, and 403 for too weak a one. */
export class Access {
  private readonly hostDigests: readonly string[];

  constructor(
    hostKey: string,
    private readonly folder: DataFolder,
    private readonly rooms: Rooms,
  ) {
    // A script sends the key as it is. A browser escapes it, since a header can't hold every character.
    this.hostDigests = [hostKey, encodeURIComponent(hostKey)].map(digestOf);
  }

  isHost(request: FastifyRequest): boolean {
    return this.hostDigests.includes(digestOf(keyOf(request)));
  }

  requireHost(request: FastifyRequest): void {
    if (!this.isHost(request))
      throw new HttpError(401, "That needs the host's link, which the server prints as it starts.");
  }

  /** Any of the table's own keys. */
  requireKey(request: FastifyRequest): { room: Room; grant: Grant } {
    const found = this.find(request);
    if (!found) throw new HttpError(401, DEAD_LINK);
    return found;
  }

  requireSeat(request: FastifyRequest): { room: Room; seat: Seat } {
    const { room, grant } = this.requireKey(request);
    const seat = room.table.get("seats", grant.seat ?? "");
    if (!seat) throw new HttpError(403, "Join the table first.");
    return { room, seat };
  }

  /** The host or a seated GM. Returns the table's id: the host may ask about a table that can't be opened. */
  requireKeeper(request: FastifyRequest): string {
    if (!this.isHost(request)) {
      if (this.requireSeat(request).seat.role !== "gm") throw new HttpError(403, "Only a GM can do that.");
    } else if (!this.folder.hasTable(tableIdOf(request))) {
      throw new HttpError(404, "There is no such table.");
    }
    return tableIdOf(request);
  }

  /** The seat whose eyes a request uses: its own or, for a GM, the one viewed as. */
  viewer(request: FastifyRequest): { room: Room; seat: Seat; borrowed?: boolean } | undefined {
    const found = this.find(request);
    const own = found?.room.table.get("seats", found.grant.seat ?? "");
    if (!found || !own) return undefined;
    const viewed = request.headers[VIEW_AS_HEADER];
    if (own.role !== "gm" || viewed === undefined) return { room: found.room, seat: own };
    const seat = found.room.table.get("seats", String(viewed));
    return seat && seat.role !== "gm" ? { room: found.room, seat, borrowed: true } : undefined;
  }

  requireViewer(request: FastifyRequest): { room: Room; seat: Seat; borrowed?: boolean } {
    const viewer = this.viewer(request);
    if (!viewer) throw new HttpError(401, DEAD_LINK);
    return viewer;
  }

  room(tableId: string): Room {
    const room = this.rooms.get(tableId);
    if (!room) throw new HttpError(404, "There is no such table.");
    return room;
  }

  private find(request: FastifyRequest): { room: Room; grant: Grant } | undefined {
    const room = keyOf(request) ? this.rooms.get(tableIdOf(request)) : undefined;
    const grant = room?.keys.find(keyOf(request));
    return room && grant && { room, grant };
  }
}
