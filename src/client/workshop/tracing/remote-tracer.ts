import type { Picture } from "../../../map/scene";
import type { Segment } from "../../../map/segments";
import { type Tile, tileName, tilesIn, topLevel } from "../../../map/tiles";
import { clamp } from "../../../numbers";
import { type Refusal, refuse } from "../../../refusal";
import { Cells, sampleSize } from "../../../tracing/cells";
import type { Proposal, Question, Stroke } from "../../../tracing/tracer";
import type { TableClient } from "../../table-client";
import type { Report, Request, TileFile } from "./worker";

/** A `Tracer` in a worker. Once it has failed or been closed, every answer is a refusal. */
export interface RemoteTracer {
  propose(question: Question, onProgress: (done: number) => void): Promise<Proposal | Refusal>;
  follow(stroke: Stroke): Promise<Segment[] | Refusal>;
  close(): void;
}

const UNREADABLE = refuse("unreadable", "The picture couldn't be read. Check the connection, and try again.");

export function openTracer(client: TableClient, picture: Picture): RemoteTracer {
  const stopper = new AbortController();
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const close = (): void => {
    worker.terminate();
    stopper.abort();
  };
  const closed = new Promise<Refusal>((resolve) => stopper.signal.addEventListener("abort", () => resolve(UNREADABLE)));
  worker.onerror = close;

  const exchange = (request: Request, onProgress?: (done: number) => void): Promise<unknown> =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<Report>) =>
        "progress" in data ? onProgress?.(data.progress) : resolve(data.result);
      worker.postMessage(request);
    });
  let last = fetchTiles(client, picture, stopper.signal).then((tiles) => exchange({ picture, tiles }), close);
  const ask = <Result>(request: Request, onProgress?: (done: number) => void): Promise<Result | Refusal> => {
    last = last.then(() => exchange(request, onProgress));
    return Promise.race([closed, last as Promise<Result>]);
  };
  return {
    propose: (question, onProgress) => ask({ question }, onProgress),
    follow: (stroke) => ask({ stroke }),
    close,
  };
}

/** The coarsest tiles that are fine enough, so that the largest picture is never loaded whole. */
async function fetchTiles(client: TableClient, picture: Picture, signal: AbortSignal): Promise<TileFile[]> {
  const level = clamp(Math.floor(Math.log2(picture.width / sampleSize(picture).width)), 0, topLevel(picture));
  const fetchTile = async (tile: Tile): Promise<Blob> => {
    const response = await client.link.request(`/pictures/${picture.id}/tiles/${tileName(tile)}`, { signal });
    // The server holds each request for a moment while it is still cutting the picture.
    if (response.status === 202) return fetchTile(tile);
    if (!response.ok) throw new Error(`A tile was answered with ${response.status}`);
    return response.blob();
  };
  const files: TileFile[] = [];
  for (const tile of tilesIn(picture, level, new Cells(picture).box)) files.push({ tile, file: await fetchTile(tile) });
  return files;
}
