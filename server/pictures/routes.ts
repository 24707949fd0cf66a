import type { FastifyInstance } from "fastify";
import { importRoutes } from "../importing/routes";
import { router, type SeatOf } from "./routing";
import type { PictureStore } from "./store";
import { tileRoutes } from "./tiles/routes";
import { uploadRoutes } from "./upload-routes";
import { Uploads } from "./uploads";

/** A Fastify plugin with every route for a table's pictures, imports and scene exports. */
export async function pictureRoutes(
  app: FastifyInstance,
  { pictures, seatOf }: { pictures: PictureStore; seatOf: SeatOf },
): Promise<void> {
  // The pieces of an upload are left unread, to be streamed to the disk.
  app.removeContentTypeParser("application/octet-stream");
  app.addContentTypeParser("application/octet-stream", (_request, _body, done) => done(null));
  const uploads = new Uploads();
  app.addHook("onClose", async () => uploads.close());

  const route = router(app, seatOf);
  tileRoutes(route, pictures);
  uploadRoutes(route, pictures, uploads);
  importRoutes(route, pictures, uploads);
}
