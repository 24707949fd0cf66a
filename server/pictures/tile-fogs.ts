import { LRUCache } from "lru-cache";
import type { Picture } from "../../src/map/scene";
import { type Tile, tileName } from "../../src/map/tiles";
import { newId } from "../../src/sync/new-id";
import { type TileFog, tileFog } from "../../src/table/sight/fog/tiles";
import type { Table } from "../../src/table/table";

const CACHE_BYTES = 16_000_000;

/** A coarse tile can span millions of cells, so its fog is worked out once for each change, however often it is asked. */
export class TileFogs {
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
