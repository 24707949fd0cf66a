import type { FastifyInstance, FastifyRequest } from "fastify";
import { z } from "zod";
import { nameSchema } from "../../src/map/scene";
import { tableUrl } from "../../src/sync/addresses";
import type { KeyInfo, Snapshot } from "../../src/sync/http";
import { SYNC_LIMITS } from "../../src/sync/limits";
import { type Seat, seatSchema } from "../../src/table/play";
import { writeArchive } from "../archive/write-archive";
import { SERVER_LIMITS } from "../limits";
import type { Room } from "../rooms/room";
import { replaceLink, replaceSeatKey, takeSeat } from "../rooms/seating";
import { listSnapshots } from "../storage/snapshots";
import { type Access, tableIdOf } from "./access";
import { HttpError, unlessRefused } from "./errors";
import { linksOf, type Services } from "./services";

const COPYING = { config: { rateLimit: { max: SERVER_LIMITS.copiesPerMinute } } };

/** A seat's key is for that seat, for the host and, unless it is another GM's, for a GM. */
function seatAskedFor(access: Access, request: FastifyRequest): { room: Room; seat: Seat } {
  const { seatId } = z.object({ seatId: z.string() }).parse(request.params);
  const asker = access.isHost(request) ? undefined : access.requireSeat(request);
  if (asker?.seat.id === seatId && asker.seat.role !== "display") return asker;
  const room = access.room(access.requireKeeper(request));
  const seat = room.table.get("seats", seatId);
  if (!seat) throw new HttpError(404, "That seat is no longer at this table.");
  if (asker && seat.role === "gm") throw new HttpError(403, "Only the host can open another GM's seat.");
  return { room, seat };
}

/** Under `/api/tables/:tableId`. */
export async function tableRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const { access, folder, rooms, tables, pictures, originsFor } = services;
  const snapshotsOf = (id: string): Snapshot[] =>
    listSnapshots(folder, id).map(({ takenAt, bytes }) => ({ takenAt, bytes }));
  app.addHook("preHandler", (request) => rooms.writable(tableIdOf(request)));

  app.get("/key", async (request): Promise<KeyInfo> => {
    const { room, grant } = access.requireKey(request);
    return { tableName: room.table.settings.name, role: grant.role, seat: grant.seat };
  });

  app.post("/seats", async (request, reply) => {
    const { room, grant } = access.requireKey(request);
    if (grant.seat) throw new HttpError(403, "You have a seat already.");
    const { name } = z.object({ name: nameSchema.optional() }).parse(request.body ?? {});
    const { key, seat } = unlessRefused(takeSeat(room, grant.role, name));
    return reply.code(201).send({ key, seat });
  });

  app.get("/seats/:seatId/link", async (request) => {
    const { room, seat } = seatAskedFor(access, request);
    const { key } = room.keys.ofSeat(seat.id) ?? replaceSeatKey(room, seat);
    return { url: tableUrl(originsFor(request)[0], room.id, key) };
  });

  app.post("/seats/:seatId/link", async (request) => {
    const { room, seat } = seatAskedFor(access, request);
    return { url: tableUrl(originsFor(request)[0], room.id, replaceSeatKey(room, seat).key) };
  });

  app.get("/log", async (request) => {
    const { room, seat, borrowed } = access.requireViewer(request);
    const { before } = z.object({ before: z.coerce.number() }).parse(request.query);
    return room.log.before(seat.id, before, SYNC_LIMITS.logPageLines, borrowed);
  });

  app.get("/links", async (request) => linksOf(services, request, access.requireKeeper(request)));

  app.get("/addresses", async (request) => {
    access.requireKeeper(request);
    return originsFor(request);
  });

  app.post("/links/:role", async (request) => {
    const room = access.room(access.requireKeeper(request));
    replaceLink(room, seatSchema.pick({ role: true }).parse(request.params).role);
    return linksOf(services, request, room.id);
  });

  app.get("/snapshots", async (request) => snapshotsOf(access.requireKeeper(request)));

  app.post("/snapshots", COPYING, async (request) => {
    const room = access.room(access.requireKeeper(request));
    await rooms.takeSnapshot(room);
    return snapshotsOf(room.id);
  });

  app.post("/snapshots/:takenAt/restore", COPYING, async (request, reply) => {
    const id = access.requireKeeper(request);
    const { takenAt } = z.object({ takenAt: z.coerce.number().int() }).parse(request.params);
    const restored = unlessRefused(await tables.restore(id, takenAt));
    return reply.code(201).send(linksOf(services, request, restored));
  });

  app.get("/export", COPYING, async (request, reply) => {
    const room = access.room(access.requireKeeper(request));
    const archive = await writeArchive(room, folder.tableFile(room.id), pictures);
    return reply
      .type("application/zip")
      .header("content-disposition", 'attachment; filename="table.sightline"')
      .send(archive);
  });
}
