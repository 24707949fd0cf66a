import { isRefusal, type Refusal, refuse } from "../../src/refusal";
import { bundleRequestSchema } from "../../src/sync/library";
import { type Bundle, type Source, sourceSchema } from "../../src/table/bundles/bundle";
import { pack, packForLibrary } from "../../src/table/bundles/pack";
import { pictureAccess } from "../../src/table/view/picture-access";
import { copyBundle, type Packed, withPictures } from "../archive/bundle-file";
import { keyOf, pathIdOf } from "../http/access";
import type { Services } from "../http/services";
import { type Call, GM_ONLY, type Route, SeatQueues } from "../pictures/routing";
import { withUpload } from "../pictures/uploads";
import { sketchDocument } from "../rooms/sketch";
import { fileOf } from "./host-routes";

const NOT_ALLOWED = refuse(
  "gm-only",
  "The host hasn't opened their library to this seat. They can allow it in this table's menu on their page.",
);

/** Bundles on their way out of a table and into it, and the host's library as its GMs reach it. */
export function bundleRoutes(route: Route, { access, library, pictures, uploads, aside }: Services): void {
  const queues = new SeatQueues(1, 16);
  const shutOut = ({ tableId, request }: Call): Refusal | undefined =>
    library.isOpenTo(tableId, keyOf(request)) ? undefined : NOT_ALLOWED;

  async function packed({ table, tableId, seatId }: Call, source: Source, packer = pack): Promise<Packed | Refusal> {
    const seat = table.get("seats", seatId);
    if (!seat) return GM_ONLY;
    const onScene = source.from === "scenes" && seat.role === "gm" && table.get("scenes", source.id);
    const drawings = onScene ? sketchDocument(access.room(tableId).store, source.id).records() : [];
    const bundle = packer(
      table,
      seat,
      source,
      new Map(drawings.flatMap(({ id, after }) => (after ? [[id, after]] : []))),
    );
    if (isRefusal(bundle)) return refuse("not-found", bundle.message);
    const { files } = await withPictures(pictures, tableId, bundle);
    // A player can type any picture's id into their sheet.
    return { bundle, files: files.filter(({ id }) => pictureAccess(table, seatId, id)?.kind === "whole") };
  }

  async function brought(call: Call): Promise<Bundle | Uint8Array | Refusal> {
    const { table, tableId, seatId, owner, request } = call;
    // Read after the wait in the queue, in which the seat may have been removed.
    const role = table.get("seats", seatId)?.role;
    const wanted = bundleRequestSchema.parse(request.body);
    if ("upload" in wanted) {
      return withUpload(uploads, owner, wanted.upload, ({ path, bytes }) =>
        aside(bytes, (jobs) => jobs.bundleOfFile(tableId, path, role !== "gm"), tableId),
      );
    }
    if (role !== "gm") return GM_ONLY;
    if ("entry" in wanted) {
      return (
        shutOut(call) ??
        aside(library.bytesOf(wanted.entry), (jobs) => jobs.bundleOfEntry(tableId, wanted.entry), tableId)
      );
    }
    const found = await packed(call, wanted);
    return isRefusal(found) ? found : copyBundle(pictures, tableId, found);
  }

  route("GET", "/bundles/:from/:id", "seats", async (call) => {
    const source = sourceSchema.parse(call.request.params);
    const found = await queues.run(call.owner, () => packed(call, source));
    return isRefusal(found) ? found : fileOf(found, call.reply);
  });

  /** Stores the pictures, and answers with the bundle for `add-bundle`. */
  route("POST", "/bundles", "people", (call) => {
    call.reply.type("application/json");
    return queues.run(call.owner, () => brought(call));
  });

  route("GET", "/library", "gms", async (call) => shutOut(call) ?? library.list());

  route("GET", "/library/:id/picture", "gms", async (call) => {
    const id = pathIdOf(call.request);
    const picture = shutOut(call) ?? (await library.picture(id));
    if (!isRefusal(picture)) call.reply.type("image/webp");
    return picture;
  });

  route("POST", "/library", "gms", (call) =>
    queues.run(call.owner, async () => {
      const found = shutOut(call) ?? (await packed(call, sourceSchema.parse(call.request.body), packForLibrary));
      return isRefusal(found) ? found : library.save(found);
    }),
  );
}
