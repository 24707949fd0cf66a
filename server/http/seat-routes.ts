import type { FastifyInstance, FastifyRequest } from "fastify";
import { z } from "zod";
import { nameSchema } from "../../src/map/scene";
import { tableUrl } from "../../src/sync/addresses";
import type { KeyInfo } from "../../src/sync/http";
import type { SeatRequest } from "../../src/sync/protocol";
import type { Seat } from "../../src/table/records/play";
import { HttpError, unlessRefused } from "../errors";
import type { Room } from "../rooms/room";
import { keyOfSeat, replaceSeatKey, takeSeat } from "../rooms/seating";
import type { Access } from "./access";
import type { Services } from "./services";

const NO_SEAT = "That seat is no longer at this table.";

/** A seat's key is for that seat, for the host and, unless it is another GM's, for a GM. */
function seatAskedFor(access: Access, request: FastifyRequest): { room: Room; seat: Seat } {
  const { seatId } = z.object({ seatId: z.string() }).parse(request.params);
  const asker = access.isHost(request) ? undefined : access.requireSeat(request);
  if (asker?.seat.id === seatId && asker.seat.role !== "display") return asker;
  const room = access.room(access.requireKeeper(request));
  const seat = room.table.get("seats", seatId);
  if (!seat) throw new HttpError(404, NO_SEAT);
  if (asker && seat.role === "gm") throw new HttpError(403, "Only the host can open another GM's seat.");
  return { room, seat };
}

function requireInvitation(access: Access, request: FastifyRequest): Room {
  const { room, grant } = access.requireKey(request);
  if (grant.seat || grant.role !== "player") throw new HttpError(403, "That needs the players' invitation.");
  return room;
}

function seatRequestIn(room: Room, request: FastifyRequest): SeatRequest & { key?: string } {
  const found = room.seatRequests.find(z.object({ id: z.string() }).parse(request.params).id);
  if (!found) throw new HttpError(404, "That request for a seat was turned down, or has lapsed.");
  return found;
}

/** Taking a seat, and getting back into one. Under `/api/tables/:tableId`. */
export async function seatRoutes(app: FastifyInstance, { access, originsFor }: Services): Promise<void> {
  app.get("/key", async (request): Promise<KeyInfo> => {
    const { room, grant } = access.requireKey(request);
    const invited = grant.role === "player" && !grant.seat;
    const absent = invited
      ? room.seatRequests.absent().map(({ id, name }) => ({ id, name, vacant: !room.keys.ofSeat(id) }))
      : undefined;
    return { tableName: room.table.settings.name, role: grant.role, seat: grant.seat, absent };
  });

  app.post("/seats", async (request, reply) => {
    const { room, grant } = access.requireKey(request);
    if (grant.seat) throw new HttpError(403, "You have a seat already.");
    const { name } = z.object({ name: nameSchema.optional() }).parse(request.body ?? {});
    const { key, seat } = unlessRefused(takeSeat(room, grant.role, name));
    return reply.code(201).send({ key, seat });
  });

  app.get("/seats/:seatId/link", async (request) => {
    const [origin] = await originsFor(request);
    const { room, seat } = seatAskedFor(access, request);
    return { url: tableUrl(origin, room.id, keyOfSeat(room, seat)) };
  });

  app.post("/seats/:seatId/link", async (request) => {
    const [origin] = await originsFor(request);
    const { room, seat } = seatAskedFor(access, request);
    return { url: tableUrl(origin, room.id, replaceSeatKey(room, seat).key) };
  });

  app.post("/seat-requests", async (request, reply) => {
    const { table, seatRequests } = requireInvitation(access, request);
    const { seat } = z.object({ seat: z.string() }).parse(request.body);
    if (table.get("seats", seat)?.role !== "player") throw new HttpError(404, NO_SEAT);
    return reply.code(201).send({ id: seatRequests.ask(seat) });
  });

  app.get("/seat-requests/:id", async (request) => ({
    key: seatRequestIn(requireInvitation(access, request), request).key,
  }));

  app.delete("/seat-requests/:id", async (request, reply) => {
    const room = requireInvitation(access, request);
    room.seatRequests.settle(seatRequestIn(room, request));
    return reply.code(204).send();
  });

  app.post("/seat-requests/:id/:answer", async (request, reply) => {
    const room = access.room(access.requireKeeper(request));
    const { answer } = z.object({ answer: z.enum(["allow", "refuse"]) }).parse(request.params);
    const asked = seatRequestIn(room, request);
    const seat = answer === "allow" ? room.table.get("seats", asked.seat) : undefined;
    room.seatRequests.settle(asked, seat && keyOfSeat(room, seat));
    return reply.code(204).send();
  });
}
