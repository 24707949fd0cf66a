import type { Refusal } from "../../refusal";
import { PICTURE_NAMES, type PictureUse, refuseSize, UPLOAD_LIMITS } from "../../sync/pictures";
import { post, type Requests, refusing, upload } from "./upload";

/** The server crops a token's picture round, and shrinks any other to fit a screen. */
export async function uploadPicture(
  link: Requests,
  file: Blob,
  use: PictureUse,
): Promise<{ ok: true; id: string } | Refusal> {
  const tooLarge = refuseSize(file.size, UPLOAD_LIMITS.smallBytes, PICTURE_NAMES[use]);
  return tooLarge ?? refusing(async () => post(link, "/pictures", { upload: await upload(link, file), use }));
}

const REMEMBERED = 200;
const fetched = new WeakMap<Requests, Map<string, Promise<Blob | undefined>>>();

/** A token's picture or a handout; undefined if it can't be had now. */
export function fetchPicture(link: Requests, id: string): Promise<Blob | undefined> {
  const known = fetched.get(link) ?? new Map<string, Promise<Blob | undefined>>();
  fetched.set(link, known);
  const picture =
    known.get(id) ??
    link
      .request(`/pictures/${id}`)
      .then((response) => (response.ok ? response.blob() : Promise.reject()))
      .catch(() => void known.delete(id));
  known.set(id, picture);
  for (const old of [...known.keys()].slice(0, -REMEMBERED)) known.delete(old);
  return picture;
}
