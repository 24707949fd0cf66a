import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { childrenOf, type Size, TILE, type Tile, tileSize, topLevel } from "../../../src/map/tiles";
import { STORED_JPEG, STORED_PNG } from "../encode";
import { decode } from "../probe";

/** A stored map, and the folder of its tiles. */
export interface Pyramid extends Size {
  readonly source: string;
  readonly folder: string;
  readonly lossless: boolean;
  readonly channels: 3 | 4;
}

export interface Pixels extends Size {
  readonly data: Buffer;
  readonly channels: 3 | 4;
}

/** The share of the work that level 0 takes. */
const BASE_SHARE = 0.25;

/** Levels above 0 are lossless: a lossy block there would mix ground that is many spaces apart. */
function tilePath({ folder, lossless }: Pyramid, { level, x, y }: Tile): string {
  return join(folder, String(level), `${x}_${y}.${level === 0 && !lossless ? "jpeg" : "png"}`);
}

/** The top tile is written last. */
export function isCut(pyramid: Pyramid): boolean {
  return existsSync(tilePath(pyramid, { level: topLevel(pyramid), x: 0, y: 0 }));
}

export async function readTile(pyramid: Pyramid, tile: Tile): Promise<Pixels> {
  const data = await sharp(tilePath(pyramid, tile)).raw().toBuffer();
  return { data, ...tileSize(pyramid, tile), channels: pyramid.channels };
}

/** Averages each 2 × 2 of `from` into a quarter of `to`. A wider filter would reach into hidden ground. */
function halveInto(from: Pixels, to: Pixels, left: number, top: number): void {
  const { data, width, height, channels } = from;
  const out = to.data;
  for (let y = 0; y < height; y += 2) {
    const down = y + 1 < height ? width * channels : 0;
    let at = ((top + y / 2) * to.width + left) * channels;
    for (let x = 0; x < width; x += 2) {
      const a = (y * width + x) * channels;
      const b = x + 1 < width ? a + channels : a;
      const c = a + down;
      const d = b + down;
      if (channels === 3) {
        for (let i = 0; i < 3; i++) out[at++] = (data[a + i] + data[b + i] + data[c + i] + data[d + i] + 2) >> 2;
        continue;
      }
      const alpha = data[a + 3] + data[b + 3] + data[c + 3] + data[d + 3];
      for (let i = 0; i < 3; i++) {
        const sum =
          data[a + i] * data[a + 3] + data[b + i] * data[b + 3] + data[c + i] * data[c + 3] + data[d + i] * data[d + 3];
        out[at++] = alpha && sum / alpha + 0.5;
      }
      out[at++] = (alpha + 2) >> 2;
    }
  }
}

async function cutBase(pyramid: Pyramid, counted: (tiles: number) => void): Promise<void> {
  const work = join(pyramid.folder, "cutting");
  const tiles = join(work, "base_files", "0");
  await rm(work, { recursive: true, force: true });
  await mkdir(work, { recursive: true });
  const counting = setInterval(
    () =>
      readdir(tiles).then(
        ({ length }) => counted(length),
        () => counted(0),
      ),
    250,
  );
  const image = decode(pyramid.source);
  await (pyramid.lossless ? image.png(STORED_PNG) : image.jpeg(STORED_JPEG))
    .tile({ size: TILE, depth: "one" })
    .toFile(join(work, "base.dz"))
    .finally(() => clearInterval(counting));
  await rename(tiles, join(pyramid.folder, "0"));
  await rm(work, { recursive: true });
}

/** Cuts whatever is missing, so it carries on from where a stopped server left it. */
export async function cutPyramid(pyramid: Pyramid, progress: (done: number) => void): Promise<{ ok: true }> {
  const total = Math.ceil(pyramid.width / TILE) * Math.ceil(pyramid.height / TILE);
  if (!existsSync(join(pyramid.folder, "0"))) await cutBase(pyramid, (tiles) => progress((BASE_SHARE * tiles) / total));

  let done = 0;
  const build = async (tile: Tile): Promise<Pixels> => {
    const path = tilePath(pyramid, tile);
    if (tile.level === 0 || existsSync(path)) {
      done += 4 ** tile.level;
      return readTile(pyramid, tile);
    }
    const raw = { ...tileSize(pyramid, tile), channels: pyramid.channels };
    const pixels = { ...raw, data: Buffer.alloc(raw.width * raw.height * raw.channels) };
    for (const child of childrenOf(pyramid, tile)) {
      halveInto(await build(child), pixels, ((child.x & 1) * TILE) / 2, ((child.y & 1) * TILE) / 2);
    }
    await mkdir(join(pyramid.folder, String(tile.level)), { recursive: true });
    await sharp(pixels.data, { raw }).png(STORED_PNG).toFile(`${path}.part`);
    await rename(`${path}.part`, path);
    progress(Math.min(0.99, BASE_SHARE + ((1 - BASE_SHARE) * done) / total));
    return pixels;
  };
  await build({ level: topLevel(pyramid), x: 0, y: 0 });
  return { ok: true };
}
