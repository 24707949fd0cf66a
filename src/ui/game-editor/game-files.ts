import { HEAD_BYTES, isGameText, kindOfFile, textOf } from "../../formats/file-kind";
import { FILE_LIMITS } from "../../rules/file/limits";

export const GAME_EDITOR = "game-editor";

/** As the editor holds it: with plain line ends. */
export function tidied(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export async function textOfGameFile(file: File): Promise<string> {
  // Enough, in any encoding, for the reader to see that a file is past its limit.
  return tidied(textOf(new Uint8Array(await file.slice(0, 4 * FILE_LIMITS.characters + 4).arrayBuffer())));
}

async function gameTextIn(file: File): Promise<string | undefined> {
  const told = kindOfFile(new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()), file.name);
  if (!told.ok || told.kind !== "text") return undefined;
  const text = await textOfGameFile(file);
  return isGameText(text) || (/\.ya?ml$/i.test(file.name) && /^(format|sheet)\s*:/m.test(text)) ? text : undefined;
}

/** Tells the game files' texts from the other files. */
export async function sortOutGames(files: readonly File[]): Promise<{ games: string[]; others: File[] }> {
  // The map importer says what is wrong with a file that can't be read.
  const texts = await Promise.all(files.map((file) => gameTextIn(file).catch(() => undefined)));
  return {
    games: texts.filter((text) => text !== undefined),
    others: files.filter((_, at) => texts[at] === undefined),
  };
}

export const ONE_GAME = "A table plays one game, so give it one game file at a time.";
