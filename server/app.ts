import type { AddressInfo } from "node:net";
import type { FastifyInstance } from "fastify";
import pLimit from "p-limit";
import { hostRoutes } from "./http/host-routes";
import { sharedOrigins } from "./http/origin";
import { buildOf, pageRoutes } from "./http/pages";
import { SEAT_RATES, SERVER_LIMITS, type SeatRates } from "./limits";
import { PictureLanes } from "./pictures/store";
import { Uploads } from "./pictures/uploads";
import { newKey } from "./rooms/keys";
import type { Rooms } from "./rooms/rooms";
import { BACKGROUND } from "./storage/background";
import { DataFolder } from "./storage/data-folder";
import { flushFolder } from "./storage/files";
import { createTableApp } from "./table-app";
import { memoryQueue } from "./threads/memory";
import type { Shared } from "./threads/shared";
import { Thread } from "./threads/thread";
import { Threads } from "./threads/threads";

export interface AppOptions {
  readonly data: string;
  /** In place of the one kept in the data folder. */
  readonly hostKey?: string;
  /** Asked for each link, since a tunnel's changes. */
  readonly publicUrl?: () => string | undefined;
  /** The built client. Without it, there are no pages. */
  readonly clientFolder?: string;
  readonly logger?: { readonly level: string; readonly stream: { write(line: string): unknown } };
  readonly rates?: SeatRates;
  /** The most, beside the main one. */
  readonly threads?: number;
}

export interface App {
  /** Not yet listening. Closing it closes everything. */
  readonly http: FastifyInstance;
  /** The main thread's. */
  readonly rooms: Rooms;
  readonly threads?: Threads;
  readonly hostKey: string;
}

/** Claims the data folder, and wires the server together. Its routes are added as it gets ready. */
export function createApp({ data, publicUrl, clientFolder, logger, ...given }: AppOptions): App {
  const { rates = SEAT_RATES, threads: most = SERVER_LIMITS.threads } = given;
  const build = clientFolder && buildOf(clientFolder);
  const folder = new DataFolder(data);
  const release = folder.claim();
  const hostKey = given.hostKey ?? folder.hostKey(newKey);
  const options = { data: folder.path, hostKey, build, rates, logLevel: logger?.level ?? "silent" };

  const pictureWork = new PictureLanes(folder.path, { error: (details, message) => http.log.error(details, message) });
  const uploads = new Uploads();
  const faults = new Map<string, string | undefined>();
  const shared: Shared = {
    pictureWork,
    uploads,
    background: BACKGROUND,
    inTurn: pLimit(1),
    withMemory: memoryQueue(),
    origins: async (asked) =>
      sharedOrigins({ ...(http.server.address() as AddressInfo), publicUrl: publicUrl?.() }, asked),
    noteFault: (id, fault) => void faults.set(id, fault),
    log: (line) => void logger?.stream.write(line),
  };
  const threadsFor = (rooms: Rooms): Threads => {
    const threads: Threads = new Threads(
      rooms,
      most,
      (limited) => new Thread(options, { ...shared, threads }, http.log, limited),
    );
    return threads;
  };
  const { http, services, close } = createTableApp(options, shared, most > 0 ? threadsFor : undefined);

  http.register(async (open) => void open.get("/healthz", async () => ({ ok: true })));
  http.register(hostRoutes, { ...services, faults });
  if (clientFolder) http.register(pageRoutes, { root: clientFolder });
  // The host's key and the folders may be new.
  http.addHook("onReady", () => flushFolder(folder.path));
  http.addHook("onClose", async () => {
    uploads.close();
    await pictureWork.close();
    await close();
    release();
  });
  return { http, rooms: services.rooms, threads: services.threads, hostKey };
}
