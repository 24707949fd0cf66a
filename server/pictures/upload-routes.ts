import { readFile } from "node:fs/promises";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { idSchema } from "../../src/map/units";
import { refuse } from "../../src/refusal";
import { PICTURE_USES, refuseMapSize, refuseSize, UPLOAD_LIMITS } from "../../src/sync/pictures";
import { pictureAccess } from "../../src/table/view/picture-access";
import { pathIdOf } from "../http/access";
import { NOT_FOUND } from "./refusals";
import { type Route, SeatQueues } from "./routing";
import type { PictureStore } from "./store";
import { beginningSchema, pieceSchema, piecesOf, type UploadDesk, withUpload } from "./uploads";

const HOUR_MS = 3_600_000;

const smallPicture = z.object({ upload: idSchema, use: z.enum(PICTURE_USES) });

/** Files on their way in, and the pictures of tokens and handouts. */
export function uploadRoutes(route: Route, pictures: PictureStore, uploads: UploadDesk): void {
  const begun = new LRUCache<string, number>({ max: 10_000, ttl: HOUR_MS, noUpdateTTL: true });
  const pieces = new SeatQueues(4, 4);
  const encodings = new SeatQueues(1, 16);

  route("POST", "/uploads", "people", async ({ role, owner, request }) => {
    const { name, bytes } = beginningSchema.parse(request.body);
    const { smallBytes, playerPicturesAnHour } = UPLOAD_LIMITS;
    if (bytes === 0) return refuse("damaged", "This file is empty.");
    const tooLarge = role === "gm" ? refuseMapSize(bytes) : refuseSize(bytes, smallBytes, "A token's picture");
    if (tooLarge) return tooLarge;
    if (role === "player") {
      const count = begun.get(owner) ?? 0;
      if (count >= playerPicturesAnHour)
        return refuse("busy", `A player can send ${playerPicturesAnHour} pictures an hour.`);
      begun.set(owner, count + 1);
    }
    return { ok: true, id: await uploads.begin({ owner, name, bytes, path: pictures.scratchFile() }) };
  });

  route("PUT", "/uploads/:id", "seats", async ({ owner, request }) => {
    const [id, { at }] = [pathIdOf(request), pieceSchema.parse(request.query)];
    try {
      return await pieces.run(owner, () => uploads.write(owner, id, at, piecesOf(request.raw)));
    } finally {
      // What a refusal leaves unread would block the connection, and between threads everybody shares those.
      request.raw.forEach(() => {}).catch(() => undefined);
    }
  });

  route("POST", "/pictures", "people", async ({ tableId, owner, request }) => {
    const { upload, use } = smallPicture.parse(request.body);
    const stored = await withUpload(uploads, owner, upload, ({ path }) =>
      encodings.run(owner, () => pictures.addSmall(tableId, path, use)),
    );
    if (!stored.ok) return stored;
    await uploads.noteSender(owner, stored.id);
    return { ok: true, id: stored.id };
  });

  route("GET", "/pictures/:id", "seats", async ({ table, tableId, seatId, owner, request, reply }) => {
    const id = pathIdOf(request);
    const allowed = pictureAccess(table, seatId, id)?.kind === "whole" || (await uploads.isSender(owner, id));
    // A map is never stored as WebP, so no map leaves by this door.
    const bytes = allowed && (await readFile(pictures.pathOf(tableId, id, "webp")).catch(() => undefined));
    if (!bytes) return NOT_FOUND;
    reply
      .type("image/webp")
      .headers({ vary: "authorization, sightline-view-as", "cache-control": "private, max-age=31536000, immutable" });
    return bytes;
  });
}
