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
import { beginningSchema, pieceSchema, Uploads } from "../pictures/uploads";
import { linksOf, type Services } from "./services";

const HOST = "host";

function tooLarge(what: string, most: number): HttpError {
  return new HttpError(413, `${what} can be at most ${megabytes(most)}.`);
}

/** A body past its limit is refused by its stated length as soon as its first bytes say what it is. */
async function* limited(request: FastifyRequest): AsyncGenerator<Buffer> {
  let [size, first] = [0, 0];
  // The socket must outlive a refusal, to carry the answer.
  for await (const chunk of request.raw.iterator({ destroyOnReturn: false })) {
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

export async function hostRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const { access, folder, tables } = services;
  app.addHook("onRequest", async (request) => access.requireHost(request));
  // A file is told by its content, whatever type the request gives it.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, _body, done) => done(null));

  const uploads = new Uploads();
  app.addHook("onClose", async () => uploads.close());
  /** By route and upload. A proxy gives up on a long import, so the page asks again, and must not get a second table. */
  const taken = new LRUCache<string, Promise<unknown>>({ max: 100 });

  const withFile: WithFile = async <Result>(
    request: FastifyRequest,
    upload: string | undefined,
    read: (path: string) => Promise<Result>,
  ) => {
    if (upload) {
      const key = `${request.routeOptions.url}/${upload}`;
      const reading = taken.get(key) ?? uploads.use(HOST, upload, ({ path }) => read(path));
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
    const empty = (await stat(path)).size === 0;
    if (empty && options.file) throw new HttpError(422, "This file is empty.");
    return tables.create(options, empty ? undefined : path);
  };

  addToLibraryRoute(app, services, withFile);
  app.register(async (json) => {
    json.addContentTypeParser("application/json", { parseAs: "string" }, json.getDefaultJsonParser("error", "error"));
    libraryRoutes(json, services);
    json.post("/api/uploads", async (request) => {
      const { name, bytes } = beginningSchema.parse(request.body);
      if (bytes === 0) throw new HttpError(422, "This file is empty.");
      if (bytes > SERVER_LIMITS.archiveBytes) throw tooLarge("An export", SERVER_LIMITS.archiveBytes);
      return { id: uploads.begin({ owner: HOST, name, bytes, path: folder.unfinishedFile() }) };
    });
  });

  app.put<{ Params: { id: string } }>("/api/uploads/:id", async (request) => {
    const { at } = pieceSchema.parse(request.query);
    return unlessRefused(await uploads.write(HOST, request.params.id, at, request.raw));
  });

  app.get("/api/tables", async () => tables.list());

  app.post("/api/tables", async (request, reply) => {
    const options = newTableSchema.parse(request.query);
    const id = unlessRefused(await withFile(request, options.upload, (path) => create(options, path)));
    request.log.info({ table: id }, "Made a table");
    return reply.code(201).send(linksOf(services, request, id));
  });

  app.delete("/api/tables/:tableId", async (request, reply) => {
    const id = access.requireKeeper(request);
    await tables.delete(id);
    request.log.info({ table: id }, "Deleted a table");
    return reply.code(204).send();
  });
}
