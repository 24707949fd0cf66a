import type { AddressInfo } from "node:net";
import rateLimit from "@fastify/rate-limit";
import Fastify, { type FastifyInstance, type FastifyServerOptions, LogController } from "fastify";
import { answerError, HttpError } from "./errors";
import { Access, keyOf, tableIdOf } from "./http/access";
import { hostRoutes } from "./http/host-routes";
import { sharedOrigins } from "./http/origin";
import { addSecurityHeaders, buildOf, pageRoutes } from "./http/pages";
import type { Services } from "./http/services";
import { tableRoutes } from "./http/table-routes";
import { Library } from "./library/library";
import { bundleRoutes } from "./library/table-routes";
import { SEAT_RATES, SERVER_LIMITS, type SeatRates } from "./limits";
import { pictureRoutes } from "./pictures/routes";
import type { SeatOf } from "./pictures/routing";
import { PictureStore } from "./pictures/store";
import { digestOf, newKey } from "./rooms/keys";
import { NOT_FLUSHED, Rooms } from "./rooms/rooms";
import { Sockets } from "./rooms/sockets";
import { DataFolder } from "./storage/data-folder";
import { flushFolder } from "./storage/files";
import { Tables } from "./tables";

export interface AppOptions {
  readonly data: string;
  /** In place of the one kept in the data folder. */
  readonly hostKey?: string;
  /** Asked for each link, since a tunnel's changes. */
  readonly publicUrl?: () => string | undefined;
  /** The built client. Without it, there are no pages. */
  readonly clientFolder?: string;
  readonly logger?: FastifyServerOptions["logger"];
  readonly rates?: SeatRates;
}

export interface App {
  /** Not yet listening. Closing it closes everything. */
  readonly http: FastifyInstance;
  readonly rooms: Rooms;
  readonly hostKey: string;
}

function createHttp(logger: AppOptions["logger"]): FastifyInstance {
  const http = Fastify({
    logger,
    // A mangled link can put its key in the path, so a request is logged by its route, never by its URL.
    logController: new LogController({ disableRequestLogging: true }),
    frameworkErrors: answerError,
    // What a proxy says is used only to word the links that go back to the same asker.
    trustProxy: true,
    bodyLimit: SERVER_LIMITS.jsonBodyBytes,
    forceCloseConnections: true,
  });
  http.setErrorHandler(answerError);
  http.setNotFoundHandler((_request, reply) => reply.code(404).send({ error: "There is no such page." }));
  http.addHook("onRequest", async (request, reply) => {
    if (request.url.startsWith("/api/")) reply.header("cache-control", "no-store");
  });
  http.addHook("onResponse", async ({ log, method, routeOptions }, { statusCode: status, elapsedTime }) => {
    log.debug({ method, route: routeOptions.url, status, ms: Math.round(elapsedTime) }, "Answered");
  });
  return http;
}

async function addApi(api: FastifyInstance, services: Services): Promise<void> {
  await api.register(rateLimit, {
    max: SERVER_LIMITS.requestsPerMinute,
    timeWindow: 60_000,
    // By key, since everybody behind a tunnel has one address.
    keyGenerator: (request) => digestOf(keyOf(request)),
    errorResponseBuilder: (_request, { max, after }) =>
      new HttpError(429, `Too fast: a link gets ${max} such requests a minute. Try again in ${after}.`),
  });
  await api.register(tableRoutes, { ...services, prefix: "/api/tables/:tableId" });
}

/** Claims the data folder, and wires the server together. Its routes are added as it gets ready. */
export function createApp({ data, publicUrl, clientFolder, logger, rates = SEAT_RATES, ...given }: AppOptions): App {
  const build = clientFolder && buildOf(clientFolder);
  const folder = new DataFolder(data);
  const release = folder.claim();
  const hostKey = given.hostKey ?? folder.hostKey(newKey);
  const http = createHttp(logger);
  const rooms = new Rooms(folder, rates, http.log);
  const sockets = new Sockets(rooms, http.log, build);
  const pictures = new PictureStore(folder.path, http.log);
  const access = new Access(hostKey, folder, rooms);
  const services: Services = {
    access,
    folder,
    rooms,
    pictures,
    library: new Library(folder, pictures),
    tables: new Tables(folder, rooms, pictures),
    originsFor: (request) =>
      sharedOrigins({ ...(http.server.address() as AddressInfo), publicUrl: publicUrl?.() }, request),
  };
  const seatOf: SeatOf = (request) => {
    const viewer = access.viewer(request);
    return viewer && { tableId: viewer.room.id, table: viewer.room.table, seatId: viewer.seat.id };
  };

  addSecurityHeaders(http);
  // As on a socket, nothing is said of a table until it is on disk.
  http.addHook("onSend", async (request, reply) => {
    if (reply.statusCode < 400 && !(await rooms.flushed(tableIdOf(request)))) throw new HttpError(503, NOT_FLUSHED);
  });
  http.register(async (open) => void open.get("/healthz", async () => ({ ok: true })));
  http.register(hostRoutes, services);
  http.register(addApi, services);
  http.register(pictureRoutes, { pictures, seatOf, more: (route, uploads) => bundleRoutes(route, uploads, services) });
  if (clientFolder) http.register(pageRoutes, { root: clientFolder });

  http.server.on("upgrade", (request, stream, head) => sockets.upgrade(request, stream, head));
  // The host's key and the folders may be new.
  http.addHook("onReady", () => flushFolder(folder.path));
  http.addHook("preClose", async () => sockets.close());
  http.addHook("onClose", async () => {
    await pictures.close();
    await services.library.close();
    await rooms.close();
    release();
  });
  return { http, rooms, hostKey };
}
