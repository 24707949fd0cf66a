import { readFile, writeFile } from "node:fs/promises";
import type { MapFile } from "../../src/formats/map-file";
import { readMap } from "../../src/formats/read-map";
import type { Refusal } from "../../src/map/refusal";

export interface MapReading {
  readonly path: string;
  readonly fileName: string;
  /** Which scene, of a file with several. */
  readonly wanted?: string;
  /** Where to put the picture that the file holds. */
  readonly imagePath: string;
}

export type ReadMapFile = Omit<MapFile, "image"> & { readonly hasImage: boolean };

export async function readMapFile({ path, fileName, wanted, imagePath }: MapReading): Promise<ReadMapFile | Refusal> {
  const map = readMap(await readFile(path), fileName, wanted);
  if (!map.ok) return map;
  const { image, ...rest } = map;
  if (image) await writeFile(imagePath, image);
  return { ...rest, hasImage: image !== undefined };
}
