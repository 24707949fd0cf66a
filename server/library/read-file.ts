import { sceneName } from "../../src/formats/map-file";
import { type Prop, propName, SMALLEST_PROP } from "../../src/map/props/prop";
import { isRefusal, type Refusal, refuse } from "../../src/refusal";
import { LIBRARY_LIMITS } from "../../src/sync/library";
import { refuseSize } from "../../src/sync/pictures";
import type { Bundle } from "../../src/table/bundles/bundle";
import { gameBundle, propBundle } from "../../src/table/bundles/pack";
import { choiceOfFile } from "../../src/table/commands/change-game";
import { compiledGame } from "../../src/table/game";
import { readBundle } from "../archive/bundle-file";
import { readGameText } from "../games";
import { kindAt } from "../pictures/probe";
import { LIBRARY_PICTURES, type PictureStore } from "../pictures/store";
import { sizeOf } from "../storage/files";

/** A picture by itself is a prop, whose longer side starts as two spaces. */
async function readProp(pictures: PictureStore, path: string, fileName: string): Promise<Bundle[] | Refusal> {
  const stored = await pictures.addSmall(LIBRARY_PICTURES, path, "handout");
  if (!stored.ok) return stored;
  const side = (pixels: number): number =>
    Math.max(SMALLEST_PROP, (2 * pixels) / Math.max(stored.width, stored.height));
  const prop: Prop = { picture: stored.id, at: [0, 0], size: [side(stored.width), side(stored.height)] };
  return [propBundle(fileName ? sceneName(undefined, fileName) : propName(prop), prop)];
}

function readText(text: string): Bundle[] | Refusal {
  const choice = choiceOfFile(text);
  return isRefusal(choice) ? choice : [gameBundle(compiledGame(choice), text)];
}

/** The entries that a file holds. Their pictures are stored as the library's. */
export async function readLibraryFile(
  pictures: PictureStore,
  path: string,
  fileName: string,
): Promise<Bundle[] | Refusal> {
  if (sizeOf(path) === 0) return refuse("damaged", "This file is empty.");
  const told = await kindAt(path, fileName);
  if (!told.ok) return told;
  if (told.kind === "picture") return readProp(pictures, path, fileName);
  if (told.kind === "text") {
    return refuseSize(sizeOf(path), LIBRARY_LIMITS.textBytes, "A text") ?? readText(await readGameText(path));
  }
  const bundle = await readBundle(path, { pictures, owner: LIBRARY_PICTURES });
  return isRefusal(bundle) ? bundle : [bundle];
}
