import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import sharp from "sharp";
import { type Tile, tileName } from "../../../src/map/tiles";
import { eraseHidden, type Shown } from "./erase";
import { type Pyramid, readTile } from "./pyramid";

const CACHE_BYTES = 48_000_000;
/** Leaves one of Node's four threads for files. */
const AT_ONCE = 3;

/** JPEG encodes ten times as fast as WebP, so WebP is kept for maps with transparent parts. */
export function tileType({ channels }: Pyramid): string {
  return channels === 4 ? "image/webp" : "image/jpeg";
}

async function paint(pyramid: Pyramid, tile: Tile, shown?: Shown): Promise<Buffer> {
  const { data, ...raw } = await readTile(pyramid, tile);
  if (shown) eraseHidden({ data, ...raw }, tile, pyramid.lossless, shown);
  const image = sharp(data, { raw });
  if (raw.channels === 4) return image.webp({ quality: 85, effort: 0, smartSubsample: false }).toBuffer();
  return image.jpeg({ quality: 85, chromaSubsampling: "4:4:4", optimiseCoding: false }).toBuffer();
}

/** Encodes tiles for the wire. The party shares its fog, so each is made once for all of its seats. */
export class TilePainter {
  private readonly inTurn = pLimit(AT_ONCE);
  private readonly painted = new LRUCache<string, Buffer, () => Promise<Buffer>>({
    max: 10_000,
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ length }) => length,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.inTurn(context),
  });

  /** `stamp` stands for `shown`; without `shown`, the tile is whole. */
  tile(pyramid: Pyramid, tile: Tile, stamp: string, shown?: Shown): Promise<Buffer> {
    const key = `${pyramid.folder}/${tileName(tile)}/${stamp}`;
    return this.painted.forceFetch(key, { context: () => paint(pyramid, tile, shown) });
  }
}
