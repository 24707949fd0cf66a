import { mayHoldStatBlocks } from "../../formats/file-kind";
import { STAT_BLOCK_LIMITS } from "../../formats/stat-blocks/stats";
import { sortOutTexts, textAtStart } from "../importing/files";
import type { TableClient } from "../table-client";

export const STAT_BLOCKS_DIALOG = "stat-blocks";

/** Stands between the texts of several files in the dialog's subject. No text holds it. */
export const BETWEEN_FILES = "\0";

export function textOfFile(file: File): Promise<string> {
  // Enough, even in UTF-16, for the reader to see that a file is past its limit.
  return textAtStart(file, 2 * STAT_BLOCK_LIMITS.bytes + 4);
}

async function statBlocksIn(file: File): Promise<string | undefined> {
  const text = await textOfFile(file);
  return mayHoldStatBlocks(text) ? text : undefined;
}

/** Gives the other files to `takeOthers`, and offers the stat blocks once any dialog about those has closed. */
export async function takeStatBlocks(
  client: TableClient,
  files: readonly File[],
  takeOthers: (others: File[]) => Promise<void>,
): Promise<void> {
  const { texts, others } = await sortOutTexts(files, statBlocksIn);
  if (others.length > 0) await takeOthers(others);
  if (texts.length > 0) client.openDialogNext(STAT_BLOCKS_DIALOG, texts.join(BETWEEN_FILES));
}
