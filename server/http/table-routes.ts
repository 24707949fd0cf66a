import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { idSchema } from "../../src/map/units";
import type { Snapshot } from "../../src/sync/http";
import { seatSchema } from "../../src/table/records/play";
import { writeArchive } from "../archive/write-archive";
import { unlessRefused } from "../errors";
import { SERVER_LIMITS } from "../limits";
import { replaceLink } from "../rooms/seating";
import { tableIdOf } from "./access";
import { logRoutes } from "./log-routes";
import { seatRoutes } from "./seat-routes";
import { linksOf, type Services } from "./services";

const COPYING = { config: { rateLimit: { max: SERVER_LIMITS.copiesPerMinute } } };

/** Under `/api/tables/:tableId`. */
export async function tableRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const { access, folder, rooms, tables, pictures, originsFor } = services;
  const snapshotsOf = (id: string): Snapshot[] =>
    folder.snapshots(id).map(({ takenAt, bytes }) => ({ takenAt, bytes }));
  app.addHook("preHandler", (request) => rooms.writable(tableIdOf(request)));
  await seatRoutes(app, services);

  logRoutes(app, services);

  app.get("/links", async (request) => linksOf(services, request, access.room(access.requireKeeper(request)).id));

  app.get("/addresses", async (request) => {
    access.requireKeeper(request);
    return originsFor(request);
  });

  app.post("/links/:role", async (request) => {
    const room = access.room(access.requireKeeper(request));
    replaceLink(room, seatSchema.pick({ role: true }).parse(request.params).role);
    return linksOf(services, request, room.id);
  });

  app.get("/thumbnail", async (request, reply) => {
    const id = access.requireKeeper(request);
    const { scene } = z.object({ scene: idSchema.optional() }).parse(request.query);
    const picture = unlessRefused(await tables.thumbnail(id, scene));
    return reply.type("image/webp").header("cache-control", "no-store").send(picture);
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
    return reply.code(201).send(await linksOf(services, request, restored));
  });

  app.get("/export", COPYING, async (request, reply) => {
    const room = access.room(access.requireKeeper(request));
    const archive = await writeArchive(room, folder, pictures);
    return reply
      .type("application/zip")
      .header("content-disposition", 'attachment; filename="table.sightline"')
      .send(archive);
  });
}
