import { fetchPicture } from "../../client/importing/small-pictures";
import type { Look } from "../../table/records/play";
import { iconPath } from "../icons";
import type { Surface } from "../surface";

export type Art = Path2D | ImageBitmap;

interface Gallery {
  readonly loaded: Map<string, Art>;
  /** When each was last asked for, until it arrives. */
  readonly asked: Map<string, number>;
}

/** More than any scene shows at once; past it, the oldest goes. */
const MOST_KEPT = 1_000;
const RETRY_MS = 10_000;

const galleries = new WeakMap<Surface, Gallery>();

async function load(board: Surface, { picture, icon = "" }: Look): Promise<Art | undefined> {
  if (picture) {
    const blob = await fetchPicture(board.client.link, picture);
    return blob && createImageBitmap(blob);
  }
  const path = await iconPath(icon);
  return path ? new Path2D(path) : undefined;
}

/** A look's picture or icon, if it is here. If not, it is fetched, and the board draws again when it comes. */
export function artOf(board: Surface, look: Look): Art | undefined {
  if (!look.picture && !look.icon) return undefined;
  const gallery = galleries.get(board) ?? { loaded: new Map(), asked: new Map() };
  galleries.set(board, gallery);
  const { loaded, asked } = gallery;
  const key = look.picture ? `picture ${look.picture}` : `icon ${look.icon}`;
  if (loaded.has(key) || performance.now() - (asked.get(key) ?? -RETRY_MS) < RETRY_MS) return loaded.get(key);
  asked.set(key, performance.now());
  const keep = (art: Art | undefined): void => {
    if (!art) return;
    asked.delete(key);
    loaded.set(key, art);
    if (loaded.size > MOST_KEPT) loaded.delete(loaded.keys().next().value);
    board.refresh();
  };
  // A token whose picture can't be read shows its initials.
  load(board, look).then(keep, () => keep(undefined));
  return undefined;
}
