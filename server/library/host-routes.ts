import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { idSchema } from "../../src/map/units";
import type { Refusal } from "../../src/refusal";
import { type Addition, entryChangeSchema, LIBRARY_LIMITS, tagsSchema } from "../../src/sync/library";
import { refuseSize } from "../../src/sync/pictures";
import { type Packed, writeBundle } from "../archive/bundle-file";
import { HttpError, unlessRefused } from "../errors";
import { pathIdOf } from "../http/access";
import type { Services } from "../http/services";
import { sizeOf } from "../storage/files";

const additionSchema = z.object({
  /** A finished upload, in place of a body. */
  upload: idSchema.optional(),
  file: z.string().max(1_000).default(""),
  tags: z
    .string()
    .default("")
    .transform((tags) => tags.split(","))
    .pipe(tagsSchema),
});

/** Lends `read` the file of a request: its body, or else the upload that it names. */
export type WithFile = <Result>(
  request: FastifyRequest,
  upload: string | undefined,
  read: (path: string) => Promise<Result>,
) => Promise<Result | Refusal>;

/** A game file leaves as the text that it is. */
export function fileOf(packed: Packed, reply: FastifyReply): unknown {
  const { kind, gameFile } = packed.bundle;
  const [type, name] = kind === "game" ? ["application/yaml", "game.yaml"] : ["application/zip", `${kind}.sightline`];
  reply.type(type).header("content-disposition", `attachment; filename="${name}"`);
  return kind === "game" ? gameFile : writeBundle(packed);
}

/** For a scope that lets in only the host, and leaves bodies unread. */
export function addToLibraryRoute(app: FastifyInstance, { aside }: Services, withFile: WithFile): void {
  app.post("/api/library", async (request, reply) => {
    const { upload, file, tags } = additionSchema.parse(request.query);
    const add = async (path: string): Promise<Addition | Refusal> =>
      refuseSize(sizeOf(path), LIBRARY_LIMITS.fileBytes, "A file for the library") ??
      aside(sizeOf(path), (jobs) => jobs.addToLibrary(path, file, tags));
    return reply.code(201).send(unlessRefused(await withFile(request, upload, add)));
  });
}

/** For a scope that lets in only the host, and reads JSON. */
export function libraryRoutes(app: FastifyInstance, { library, access, tables }: Services): void {
  app.get("/api/library", async () => library.list());

  app.get("/api/library/:id", async (request, reply) =>
    fileOf(unlessRefused(await library.packed(pathIdOf(request))), reply),
  );

  app.get("/api/library/:id/picture", async (request, reply) => {
    const picture = unlessRefused(await library.picture(pathIdOf(request)));
    return reply.type("image/webp").send(picture);
  });

  app.patch("/api/library/:id", async (request) =>
    unlessRefused(library.change(pathIdOf(request), entryChangeSchema.parse(request.body))),
  );

  app.delete("/api/library/:id", async (request, reply) => {
    await library.remove(pathIdOf(request));
    return reply.code(204).send();
  });

  const READERS = "/api/tables/:tableId/library-readers";
  app.get(READERS, async (request) => ({ everyGm: library.isOpenTo(access.requireKeeper(request)) }));

  app.post(READERS, async (request, reply) => {
    const id = access.requireKeeper(request);
    const { seat } = z.object({ seat: idSchema.optional() }).parse(request.body);
    const grant = seat === undefined ? undefined : tables.keysOf(id).ofSeat(seat);
    if (seat !== undefined && grant?.role !== "gm") throw new HttpError(422, "Only a GM's seat can use the library.");
    library.openTo(id, grant?.key);
    return reply.code(204).send();
  });

  app.delete(READERS, async (request, reply) => {
    library.closeTo(access.requireKeeper(request));
    return reply.code(204).send();
  });
}
