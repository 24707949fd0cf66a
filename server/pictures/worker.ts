// The child process of a `Lane`.

import { readFile, writeFile } from "node:fs/promises";
import { constants, getPriority, setPriority } from "node:os";
import { serialize } from "node:v8";
import sharp from "sharp";
import type { MapFile } from "../../src/formats/map-file";
import { readMap } from "../../src/formats/read-map";
import type { Refusal } from "../../src/refusal";
import { findGrid } from "../importing/grid/find-grid";
import type { Reading } from "../library/read-text";
import { encodeMap, encodeSmall, encodeThumbnail } from "./encode";
import { drawForExport } from "./for-export";
import { onDisk } from "./refusals";
import { cutPyramid } from "./tiles/pyramid";

interface MapReading {
  readonly path: string;
  readonly fileName: string;
  /** Which scene, of a file with several. */
  readonly wanted?: string;
  /** Where to put the picture that the file holds. */
  readonly imagePath: string;
}

export type ReadMapFile = Omit<MapFile, "image"> & { readonly hasImage: boolean };

/** Serialized, so that the main thread needn't unpack a large map only to pass it on. */
async function readMapFile({
  path,
  fileName,
  wanted,
  imagePath,
}: MapReading): Promise<{ ok: true; map: Uint8Array } | Refusal> {
  const map = readMap(await readFile(path), fileName, wanted);
  if (!map.ok) return map;
  const { image, ...rest } = map;
  if (image) await writeFile(imagePath, image);
  return { ok: true, map: serialize({ ...rest, hasImage: image !== undefined } satisfies ReadMapFile) };
}

/** Loaded only when it is asked for, since it brings every game's rules. */
async function readText(input: { path: string }): Promise<Reading | Refusal> {
  return (await import("../library/read-text")).readText(input);
}

/** All the work that is done in a child process. */
const JOBS = { encodeMap, encodeSmall, encodeThumbnail, drawForExport, cutPyramid, readMapFile, readText, findGrid };
export type Jobs = typeof JOBS;

export type Report = { progress: number } | { result: unknown; bytes: number } | { error: unknown };

type Job = (input: unknown, progress: (done: number) => void) => Promise<unknown>;

const report = (message: Report): void => void process.send?.(message);

// Play comes first.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL / 2));
sharp.cache(false);
sharp.concurrency(1);

process.on("message", ({ job, input }: { job: keyof typeof JOBS; input: unknown }) => {
  onDisk(() => (JOBS[job] as Job)(input, (progress) => report({ progress }))).then(
    (result) => report({ result, bytes: process.memoryUsage.rss() }),
    (error) => report({ error }),
  );
});
// A plain exit would wait for libvips to finish.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
