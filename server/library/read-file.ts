import { sceneName } from "../../src/formats/map-file";
import { STAT_BLOCK_LIMITS } from "../../src/formats/stat-blocks/stats";
import { type Prop, propName, SMALLEST_PROP } from "../../src/map/props/prop";
import { type Refusal, refuse } from "../../src/refusal";
import { refuseSize } from "../../src/sync/pictures";
import type { Bundle } from "../../src/table/bundles/bundle";
import { propBundle } from "../../src/table/bundles/pack";
import { readBundle } from "../archive/bundle-file";
import { kindAt } from "../pictures/probe";
import { LIBRARY_PICTURES, type PictureStore } from "../pictures/store";
import { sizeOf } from "../storage/files";
import { type Reading, readingOf } from "./read-text";

/** A picture by itself is a prop, whose longer side starts as two spaces. */
async function readProp(pictures: PictureStore, path: string, fileName: string): Promise<Bundle | Refusal> {
  const stored = await pictures.addSmall(LIBRARY_PICTURES, path, "handout");
  if (!stored.ok) return stored;
  const side = (pixels: number): number =>
    Math.max(SMALLEST_PROP, (2 * pixels) / Math.max(stored.width, stored.height));
  const named = fileName ? { name: sceneName(undefined, fileName) } : {};
  const prop: Prop = { picture: stored.id, ...named, at: [0, 0], size: [side(stored.width), side(stored.height)] };
  return propBundle(propName(prop), prop);
}

/** The entries that a file holds. Their pictures are stored as the library's. */
export async function readLibraryFile(
  pictures: PictureStore,
  path: string,
  fileName: string,
): Promise<Reading | Refusal> {
  if (sizeOf(path) === 0) return refuse("damaged", "This file is empty.");
  const told = await kindAt(path, fileName);
  if (!told.ok) return told;
  if (told.kind === "picture") return readingOf(await readProp(pictures, path, fileName));
  if (told.kind !== "text") return readingOf(await readBundle(path, { pictures, owner: LIBRARY_PICTURES }));
  const tooLarge = refuseSize(sizeOf(path), STAT_BLOCK_LIMITS.bytes, "A text");
  return tooLarge ?? pictures.maps.run("readText", { path });
}
