import type { FastifyInstance } from "fastify";
import { importRoutes } from "../importing/routes";
import { type Route, router, type SeatOf } from "./routing";
import type { PictureStore } from "./store";
import { tileRoutes } from "./tiles/routes";
import { uploadRoutes } from "./upload-routes";
import { Uploads } from "./uploads";

interface PictureRouting {
  readonly pictures: PictureStore;
  readonly seatOf: SeatOf;
  /** Adds other routes that take a seat's uploads. */
  more?(route: Route, uploads: Uploads): void;
}

/** A Fastify plugin with every route for a table's pictures, imports and scene exports. */
export async function pictureRoutes(app: FastifyInstance, { pictures, seatOf, more }: PictureRouting): Promise<void> {
  // The pieces of an upload are left unread, to be streamed to the disk.
  app.removeContentTypeParser("application/octet-stream");
  app.addContentTypeParser("application/octet-stream", (_request, _body, done) => done(null));
  const uploads = new Uploads();
  app.addHook("onClose", async () => uploads.close());

  const route = router(app, seatOf);
  tileRoutes(route, pictures);
  uploadRoutes(route, pictures, uploads);
  importRoutes(route, pictures, uploads);
  more?.(route, uploads);
}
