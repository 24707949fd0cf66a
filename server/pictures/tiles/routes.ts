import { LRUCache } from "lru-cache";
import { z } from "zod";
import { SCENE_LIMITS } from "../../../src/map/limits";
import type { Picture } from "../../../src/map/scene";
import { hasTile, type Tile, tileName } from "../../../src/map/tiles";
import { idSchema } from "../../../src/map/units";
import { isRefusal, type Refusal } from "../../../src/refusal";
import { newId } from "../../../src/sync/new-id";
import { ALL_SHOWN, NONE_SHOWN, type TileFog, tileFog } from "../../../src/table/sight/fog/tiles";
import type { Table } from "../../../src/table/table";
import { pictureAccess } from "../../../src/table/view/picture-access";
import { pathIdOf } from "../../http/access";
import { NOT_FOUND } from "../refusals";
import { type Call, type Route, SeatQueues } from "../routing";
import type { PictureStore } from "../store";
import { TilePainter, tileType } from "./painter";

const CACHE_BYTES = 16_000_000;

/** A coarse tile can span millions of cells, so its fog is worked out once for each change, however often it is asked. */
class TileFogs {
  /** A table that is loaded again counts its versions afresh. */
  private readonly loadings = new WeakMap<Table, string>();
  private readonly known = new LRUCache<string, TileFog>({
    max: 2_000,
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ cells }) => cells.words.byteLength,
  });

  over(table: Table, scene: string, picture: Picture, tile: Tile): TileFog {
    const loading = this.loadings.get(table) ?? newId();
    this.loadings.set(table, loading);
    const versions = (["fog", "sceneStates", "scenes"] as const).map((collection) => table.version(collection));
    const key = [loading, ...versions, scene, tileName(tile)].join("/");
    const fog = this.known.get(key) ?? tileFog(table, scene, picture, tile);
    this.known.set(key, fog);
    return fog;
  }
}

const index = z.coerce.number().int().min(0).max(100);
const tileParams = z.object({ id: idSchema, level: index, x: index, y: index });

/** A request waits this long for a cut to end, so a small map needs no second one. */
const PATIENCE_MS = 400;

/** A GM has the whole picture. Anyone else has the picture of their scene, through its fog. */
function sightOf({ table, seatId }: Call, id: string): { fogged?: { scene: string; picture: Picture } } | Refusal {
  if (table.get("seats", seatId)?.role === "gm") return {};
  const access = pictureAccess(table, seatId, id);
  const scene = access?.kind === "masked" ? table.get("scenes", access.scene) : undefined;
  return scene?.picture ? { fogged: { scene: scene.id, picture: scene.picture } } : NOT_FOUND;
}

/** A picture spread far wider than any grid would take a mask too large to make. */
function liesOnMap({ width, height, pixels }: Picture): boolean {
  return Math.max(width, height) / pixels <= 2 * SCENE_LIMITS.spacesAcross;
}

export function tileRoutes(route: Route, pictures: PictureStore): void {
  const painter = new TilePainter();
  const fogs = new TileFogs();
  const queues = new SeatQueues(2, 64);

  route("GET", "/pictures/:id/progress", "seats", async (call) => {
    const id = pathIdOf(call.request);
    const pyramid = !isRefusal(sightOf(call, id)) && (await pictures.pyramid(call.tableId, id));
    const done = pyramid ? await pictures.cutter.progress(pyramid) : NOT_FOUND;
    return isRefusal(done) ? done : { done };
  });

  route("GET", "/pictures/:id/tiles/:level/:x/:y", "seats", async (call) => {
    const { request, reply } = call;
    const { id, ...tile } = tileParams.parse(request.params);
    const pyramid = !isRefusal(sightOf(call, id)) && (await pictures.pyramid(call.tableId, id));
    if (!pyramid || !hasTile(pyramid, tile)) return NOT_FOUND;
    const done = await pictures.cutter.progress(pyramid, PATIENCE_MS);
    if (isRefusal(done)) return done;
    if (done < 1) {
      reply.code(202);
      return { done };
    }

    return queues.run(call.owner, async () => {
      // Play gets its turn between two tiles; and the fog is read after all the waiting, as it stands now.
      await new Promise(setImmediate);
      const sight = sightOf(call, id);
      if (isRefusal(sight) || request.socket.destroyed) return NOT_FOUND;
      const { fogged } = sight;
      // The mask is worked out from the stored picture's own size, whatever a scene says of it.
      const picture = fogged && { ...fogged.picture, width: pyramid.width, height: pyramid.height };
      if (picture && !liesOnMap(picture)) return NOT_FOUND;
      const fog = picture && { picture, ...fogs.over(call.table, fogged.scene, picture, tile) };
      const stamp = fog?.stamp ?? ALL_SHOWN;
      const fresh = request.headers["if-none-match"]?.includes(`"${stamp}"`);

      let body: Buffer | undefined;
      if (stamp === NONE_SHOWN) reply.code(204);
      else if (fresh) reply.code(304);
      else {
        body = await painter.tile(pyramid, tile, stamp, stamp === ALL_SHOWN ? undefined : fog).catch(async (error) => {
          await pictures.cutter.discard(pyramid.folder);
          throw error;
        });
        reply.type(tileType(pyramid));
      }
      reply.headers({
        etag: `"${stamp}"`,
        vary: "authorization, sightline-view-as",
        "cache-control": fog ? "private, no-cache" : "private, max-age=31536000, immutable",
      });
      return body;
    });
  });
}
