import { toBase64 } from "lib0/buffer";
import { digest } from "lib0/hash/sha256";
import { encodeUtf8 } from "lib0/string";

interface Played {
  readonly game: string;
  readonly gameFile?: { readonly text?: string };
}

/** Names the game in play, down to its file's last letter, so that an edit can say which one it was made from. */
export function gameVersion({ game, gameFile }: Played): string {
  return toBase64(digest(encodeUtf8(gameFile?.text ?? game)));
}
