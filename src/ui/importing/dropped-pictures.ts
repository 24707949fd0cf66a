import { kindOf } from "../../client/importing/files";
import type { MapImport } from "../../client/importing/map-import";
import { cutOutOf, type DropUse, likelyUse } from "../../client/importing/picture-use";
import { fetchPicture, uploadPicture } from "../../client/importing/small-pictures";
import { addPage } from "../../client/pages/pages";
import type { TableClient } from "../../client/table-client";
import { addTokens } from "../../client/tokens/adding";
import { placePicture } from "../../client/workshop/props/tool";
import { withoutExtension } from "../../formats/map-file";
import { clampTo, mapBox } from "../../map/box";
import { SCENE_LIMITS } from "../../map/limits";
import type { Point } from "../../map/units";
import { UPLOAD_LIMITS } from "../../sync/pictures";
import { pictureMarkup } from "../../table/pages/markup";
import { anchorAt } from "../../tokens/footprint";
import { capitalized } from "../../words";
import { imageOf } from "./resave";

/** Pictures that wait for the GM to say what they are. */
export interface Dropped {
  readonly files: readonly File[];
  readonly likely: DropUse;
  readonly at?: Point;
}

const SAMPLE_SIDE = 24;
/** A larger picture is a map, and too slow to decode for a guess. */
const MOST_SAMPLED_PIXELS = 6_000_000;

async function guess(file: File): Promise<DropUse> {
  const image = await imageOf(file);
  const { naturalWidth: width, naturalHeight: height } = image;
  const pen = document.createElement("canvas").getContext("2d");
  // The server reads more kinds of picture than a browser does, and says what is wrong with the rest.
  if (!pen || width === 0 || width * height > MOST_SAMPLED_PIXELS) return "map";
  pen.drawImage(image, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  const alphas = [...pen.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE).data].filter((_, i) => i % 4 === 3);
  return likelyUse({ name: file.name, width, height, cutOut: cutOutOf(alphas) });
}

/** Nothing unless all are pictures, and small enough to be anything but maps. */
export async function asDropped(files: readonly File[], at?: Point): Promise<Dropped | undefined> {
  const kinds = await Promise.all(files.map(kindOf));
  const inDoubt = kinds.every(
    (told, i) => told.ok && told.kind === "picture" && files[i].size <= UPLOAD_LIMITS.smallBytes,
  );
  return inDoubt ? { files, at, likely: await guess(files[0]) } : undefined;
}

/** Uploads a picture and makes something of it, mid-screen unless a place is given. */
export async function addPicture(
  client: TableClient,
  file: File,
  use: Exclude<DropUse, "map">,
  at?: Point,
): Promise<void> {
  const [scene, grid] = [client.scene?.id, client.ground?.grid];
  if (!grid) return;
  const place = clampTo(mapBox(grid), at ?? client.viewCentre);
  const sent = await uploadPicture(client.link, file, use);
  if (!sent.ok) return client.toast(`${file.name}: ${sent.message}`, "bad");
  // Not by the file's name, which may give too much away.
  if (use === "handout")
    return void addPage(client, { title: "Handout", folder: "Handouts", text: pictureMarkup(sent.id) });
  client.showScene(scene);
  const words = withoutExtension(file.name)
    .replace(/[_\s]+/g, " ")
    .trim();
  const name = capitalized(words).slice(0, SCENE_LIMITS.nameLength) || undefined;
  if (use === "token") {
    const profile = { name: name ?? "Token", look: { picture: sent.id } };
    return addTokens(client, [{ at: anchorAt(grid, 1, place), profile }]);
  }
  const stored = await fetchPicture(client.link, sent.id);
  if (!stored) return client.toast("The connection was lost. Try again.", "bad");
  const bitmap = await createImageBitmap(stored);
  placePicture(client, { picture: sent.id, name }, [bitmap.width, bitmap.height], place);
  bitmap.close();
}

/** Several are set down side by side. */
export async function takeAs(
  client: TableClient,
  imports: MapImport,
  { files, at }: Dropped,
  use: DropUse,
): Promise<void> {
  if (use === "map") return imports.add(files);
  const [x, y] = at ?? client.viewCentre;
  for (const [i, file] of files.entries()) await addPicture(client, file, use, [x + i, y]);
}
