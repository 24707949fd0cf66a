import rateLimit from "@fastify/rate-limit";
import Fastify, { type FastifyInstance, LogController } from "fastify";
import { answerError, HttpError } from "./errors";
import { Access, keyOf, tableIdOf } from "./http/access";
import { addSecurityHeaders } from "./http/pages";
import type { Services } from "./http/services";
import { tableRoutes } from "./http/table-routes";
import { importRoutes } from "./importing/routes";
import { Library } from "./library/library";
import { bundleRoutes } from "./library/table-routes";
import { SERVER_LIMITS, type SeatRates } from "./limits";
import { router } from "./pictures/routing";
import { PictureStore } from "./pictures/store";
import { tileRoutes } from "./pictures/tiles/routes";
import { uploadRoutes } from "./pictures/upload-routes";
import { digestOf } from "./rooms/keys";
import { NOT_FLUSHED, Rooms } from "./rooms/rooms";
import { Sockets } from "./rooms/sockets";
import { DataFolder } from "./storage/data-folder";
import { Tables } from "./tables";
import { BUILDING, HEAVY } from "./threads/heavy";
import { Jobs } from "./threads/jobs";
import type { Relief } from "./threads/relief";
import type { Shared } from "./threads/shared";
import { Threads } from "./threads/threads";

/** The same for every thread. */
export interface TableAppOptions {
  readonly data: string;
  readonly hostKey: string;
  /** What the client's build calls itself. */
  readonly build: string | undefined;
  readonly rates: SeatRates;
  readonly logLevel: string;
}

export interface TableApp {
  /** Not yet listening. */
  readonly http: FastifyInstance;
  readonly services: Services;
  readonly jobs: Jobs;
  /** Once `http` has closed. */
  close(): Promise<void>;
}

function createHttp(level: string, write: (line: string) => void): FastifyInstance {
  const http = Fastify({
    logger: { level, stream: { write } },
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
  addSecurityHeaders(http);
  return http;
}

async function ratedRoutes(api: FastifyInstance, services: Services): Promise<void> {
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

/** Pictures, imports and bundles, which have a queue for each seat in place of a rate. */
async function queuedRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const { access, pictures, uploads } = services;
  // The pieces of an upload are left unread, to be streamed to the disk.
  app.removeContentTypeParser("application/octet-stream");
  app.addContentTypeParser("application/octet-stream", (_request, _body, done) => done(null));
  const route = router(app, access);
  tileRoutes(route, pictures);
  uploadRoutes(route, pictures, uploads);
  importRoutes(route, services);
  bundleRoutes(route, services);
}

/** All that is served under `/api/tables/ID/`. With `reliefFor`, heavy tables and jobs are passed on. */
export function createTableApp(
  { data, hostKey, build, rates, logLevel }: TableAppOptions,
  shared: Shared,
  reliefFor?: (rooms: Rooms) => Relief,
): TableApp {
  const http = createHttp(logLevel, shared.log);
  const folder = new DataFolder(data, shared.background);
  const rooms = new Rooms(folder, rates, http.log, shared.noteFault);
  const relief = reliefFor?.(rooms);
  const threads = relief instanceof Threads ? relief : undefined;
  const sockets = new Sockets(rooms, http.log, build, relief, threads);
  const pictures = new PictureStore(folder.path, shared.pictureWork);
  const library = new Library(folder, pictures, shared.inTurn);
  const tables = new Tables(folder, rooms, pictures);
  const jobs = new Jobs({ rooms, tables, library, pictures });
  const services: Services = {
    ...{ folder, rooms, pictures, library, tables, threads, uploads: shared.uploads },
    access: new Access(hostKey, folder, rooms),
    originsFor: ({ protocol, host }) => shared.origins({ protocol, host }),
    aside(bytes, work, tableId) {
      const run = (): ReturnType<typeof work> =>
        work(relief?.isOver(Math.max(bytes / HEAVY.bytes, BUILDING), tableId) ? relief.jobs : jobs);
      return bytes > HEAVY.bytes ? shared.withMemory(run) : run();
    },
  };

  // As on a socket, nothing is said of a table until it is on disk.
  http.addHook("onSend", async (request, reply) => {
    if (reply.statusCode < 400 && !(await rooms.flushed(tableIdOf(request)))) throw new HttpError(503, NOT_FLUSHED);
  });
  http.register(async (table) => {
    table.addHook("onRequest", async (request, reply) => {
      if (await threads?.forward(tableIdOf(request), request.raw, reply.raw)) reply.hijack();
    });
    table.register(ratedRoutes, services);
    table.register(queuedRoutes, services);
  });
  http.server.on("upgrade", (request, stream, head) => sockets.upgrade(request, stream, head));
  http.addHook("preClose", async () => sockets.close());
  const close = async (): Promise<void> => {
    await threads?.close();
    await library.close();
    await rooms.close();
  };
  return { http, services, jobs, close };
}
