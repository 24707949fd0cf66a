import { TILE, type Tile, tileSize } from "../../../map/tiles";
import { type Placed, sampleSize } from "../../../tracing/cells";
import { type Question, type Stroke, Tracer } from "../../../tracing/tracer";

export interface TileFile {
  readonly tile: Tile;
  readonly file: Blob;
}

/** The picture comes first. Each request gets one result, in order. */
export type Request = { picture: Placed; tiles: readonly TileFile[] } | { question: Question } | { stroke: Stroke };
export type Report = { progress: number } | { result: unknown };

async function open(picture: Placed, tiles: readonly TileFile[]): Promise<Tracer> {
  const { width, height } = sampleSize(picture);
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser has no canvas for a worker");
  pen.imageSmoothingQuality = "high";
  for (const { tile, file } of tiles) {
    const size = tileSize(picture, tile);
    // On whole pixels, since a seam would look like a wall.
    const across = (x: number): number => Math.min(width, Math.round((x * 2 ** tile.level * width) / picture.width));
    const down = (y: number): number => Math.min(height, Math.round((y * 2 ** tile.level * height) / picture.height));
    const [left, top] = [across(tile.x * TILE), down(tile.y * TILE)];
    const bitmap = await createImageBitmap(file);
    pen.drawImage(
      bitmap,
      left,
      top,
      across(tile.x * TILE + size.width) - left,
      down(tile.y * TILE + size.height) - top,
    );
    bitmap.close();
  }
  return new Tracer(picture, pen.getImageData(0, 0, width, height).data);
}

let tracer: Tracer;
const report = (message: Report): void => self.postMessage(message);

async function answer(request: Request): Promise<unknown> {
  if ("question" in request) return tracer.propose(request.question, (progress) => report({ progress }));
  if ("stroke" in request) return tracer.follow(request.stroke);
  tracer = await open(request.picture, request.tiles);
  return undefined;
}

self.onmessage = ({ data }: MessageEvent<Request>): void => {
  answer(data).then((result) => report({ result }), reportError);
};
