import { sortOutTexts, textAtStart } from "../../client/importing/files";
import { isGameText } from "../../formats/file-kind";
import { FILE_LIMITS } from "../../rules/file/limits";

export const GAME_EDITOR = "game-editor";

/** As the editor holds it: with plain line ends. */
export function tidied(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export async function textOfGameFile(file: File): Promise<string> {
  // Enough, in any encoding, for the reader to see that a file is past its limit.
  return tidied(await textAtStart(file, 4 * FILE_LIMITS.characters + 4));
}

async function gameTextIn(file: File): Promise<string | undefined> {
  const text = await textOfGameFile(file);
  return isGameText(text) || (/\.ya?ml$/i.test(file.name) && /^(format|sheet)\s*:/m.test(text)) ? text : undefined;
}

/** Tells the game files' texts from the other files. */
export async function sortOutGames(files: readonly File[]): Promise<{ games: string[]; others: File[] }> {
  const { texts, others } = await sortOutTexts(files, gameTextIn);
  return { games: texts, others };
}

export const ONE_GAME = "A table plays one game, so give it one game file at a time.";
