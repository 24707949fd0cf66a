import { createWriteStream } from "node:fs";
import { rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { newTableSchema } from "../../src/sync/http";
import { megabytes } from "../../src/sync/limits";
import { UPLOAD_LIMITS } from "../../src/sync/pictures";
import { SERVER_LIMITS } from "../limits";
import { HttpError, unlessRefused } from "./errors";
import { linksOf, type Services } from "./services";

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
    if (Math.max(size, Number(request.headers["content-length"] ?? 0)) > most) {
      throw new HttpError(413, `${what} can be at most ${megabytes(most)}.`);
    }
    yield chunk;
  }
}

export async function hostRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const { access, folder, tables } = services;
  app.addHook("onRequest", async (request) => access.requireHost(request));
  // A file is told by its content, whatever type the request gives it.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, _body, done) => done(null));

  app.get("/api/tables", async () => tables.list());

  app.post("/api/tables", async (request, reply) => {
    const options = newTableSchema.parse(request.query);
    const path = folder.unfinishedFile();
    try {
      await pipeline(limited(request), createWriteStream(path));
      const empty = (await stat(path)).size === 0;
      if (empty && options.file) throw new HttpError(422, "This file is empty.");
      const id = unlessRefused(await tables.create(options, empty ? undefined : path));
      request.log.info({ table: id }, "Made a table");
      reply.code(201);
      return linksOf(services, request, id);
    } finally {
      request.raw.resume();
      await rm(path, { force: true });
    }
  });

  app.delete("/api/tables/:tableId", async (request, reply) => {
    const id = access.requireKeeper(request);
    await tables.delete(id);
    request.log.info({ table: id }, "Deleted a table");
    return reply.code(204).send();
  });
}
