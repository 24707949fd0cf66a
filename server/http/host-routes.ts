import { createWriteStream } from "node:fs";
import { rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { LRUCache } from "lru-cache";
import type { Refusal } from "../../src/refusal";
import { type NewTable, newTableSchema } from "../../src/sync/http";
import { megabytes } from "../../src/sync/limits";
import { UPLOAD_LIMITS } from "../../src/sync/pictures";
import { HttpError, unlessRefused } from "../errors";
import { addToLibraryRoute, libraryRoutes, type WithFile } from "../library/host-routes";
import { SERVER_LIMITS } from "../limits";
import { beginningSchema, pieceSchema, piecesOf, withUpload } from "../pictures/uploads";
import { linksOf, type Services } from "./services";

const HOST = "host";

function tooLarge(what: string, most: number): HttpError {
  return new HttpError(413, `${what} can be at most ${megabytes(most)}.`);
}

/** A body past its limit is refused by its stated length as soon as its first bytes say what it is. */
async function* limited(request: FastifyRequest): AsyncGenerator<Buffer> {
  let [size, first] = [0, 0];
  for await (const chunk of piecesOf(request.raw)) {
    if (size === 0) first = chunk[0];
    size += chunk.length;
    const [most, what] =
      first === "PK".charCodeAt(0)
        ? [SERVER_LIMITS.archiveBytes, "An export"]
        : [UPLOAD_LIMITS.mapFileBytes, "A map file"];
    if (Math.max(size, Number(request.headers["content-length"] ?? 0)) > most) throw tooLarge(what, most);
    yield chunk;
  }
}

interface HostServices extends Services {
  /** By table: why it failed to open or to be copied, the last time that it was tried. */
  readonly faults: ReadonlyMap<string, string | undefined>;
}

export async function hostRoutes(app: FastifyInstance, services: HostServices): Promise<void> {
  const { access, folder, tables, uploads, threads, aside, faults } = services;
  app.addHook("onRequest", async (request) => access.requireHost(request));
  // A file is told by its content, whatever type the request gives it.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, _body, done) => done(null));

  /** By route and upload. A proxy gives up on a long import, so the page asks again, and must not get a second table. */
  const taken = new LRUCache<string, Promise<unknown>>({ max: 100 });

  const withFile: WithFile = async <Result>(
    request: FastifyRequest,
    upload: string | undefined,
    read: (path: string) => Promise<Result>,
  ) => {
    if (upload) {
      const key = `${request.routeOptions.url}/${upload}`;
      const reading = taken.get(key) ?? withUpload(uploads, HOST, upload, ({ path }) => read(path));
      taken.set(key, reading);
      return reading as Promise<Result | Refusal>;
    }
    const path = folder.unfinishedFile();
    try {
      await pipeline(limited(request), createWriteStream(path));
      return await read(path);
    } finally {
      request.raw.resume();
      await rm(path, { force: true });
    }
  };

  const create = async (options: NewTable, path: string): Promise<string | Refusal> => {
    const { size } = await stat(path);
    if (size === 0 && options.file) throw new HttpError(422, "This file is empty.");
    return aside(size, (jobs) => jobs.createTable(options, size === 0 ? undefined : path));
  };

  addToLibraryRoute(app, services, withFile);
  app.register(async (json) => {
    json.addContentTypeParser("application/json", { parseAs: "string" }, json.getDefaultJsonParser("error", "error"));
    libraryRoutes(json, services);
    json.post("/api/uploads", async (request) => {
      const { name, bytes } = beginningSchema.parse(request.body);
      if (bytes === 0) throw new HttpError(422, "This file is empty.");
      if (bytes > SERVER_LIMITS.archiveBytes) throw tooLarge("An export", SERVER_LIMITS.archiveBytes);
      return { id: await uploads.begin({ owner: HOST, name, bytes, path: folder.unfinishedFile() }) };
    });
  });

  app.put<{ Params: { id: string } }>("/api/uploads/:id", async (request) => {
    const { at } = pieceSchema.parse(request.query);
    return unlessRefused(await uploads.write(HOST, request.params.id, at, piecesOf(request.raw)));
  });

  app.get("/api/tables", async () =>
    (await tables.list()).map((table) => ({ ...table, fault: table.fault ?? faults.get(table.id) })),
  );

  app.post("/api/tables", async (request, reply) => {
    const options = newTableSchema.parse(request.query);
    const id = unlessRefused(await withFile(request, options.upload, (path) => create(options, path)));
    request.log.info({ table: id }, "Made a table");
    return reply.code(201).send(await linksOf(services, request, id));
  });

  app.delete("/api/tables/:tableId", async (request, reply) => {
    const id = access.requireKeeper(request);
    const isDone = threads?.has(id) && (await threads.atHome(id, (_, jobs) => jobs.deleteTable(id)));
    if (!isDone) await tables.delete(id);
    request.log.info({ table: id }, "Deleted a table");
    return reply.code(204).send();
  });
}
