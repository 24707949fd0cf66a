import { HEAD_BYTES, kindOfFile, mayHoldStatBlocks, textOf } from "../../formats/file-kind";
import { STAT_BLOCK_LIMITS } from "../../formats/stat-blocks/stats";
import type { TableClient } from "../table-client";

export const STAT_BLOCKS_DIALOG = "stat-blocks";

/** Stands between the texts of several files in the dialog's subject. No text holds it. */
export const BETWEEN_FILES = "\0";

export async function textOfFile(file: File): Promise<string> {
  // Enough, even in UTF-16, for the reader to see that a file is past its limit.
  return textOf(new Uint8Array(await file.slice(0, 2 * STAT_BLOCK_LIMITS.bytes + 4).arrayBuffer()));
}

async function statBlocksIn(file: File): Promise<string | undefined> {
  const told = kindOfFile(new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()), file.name);
  const text = told.ok && told.kind === "text" ? await textOfFile(file) : "";
  return mayHoldStatBlocks(text) ? text : undefined;
}

/** Gives the other files to `takeOthers`, and offers the stat blocks once any dialog about those has closed. */
export async function takeStatBlocks(
  client: TableClient,
  files: readonly File[],
  takeOthers: (others: File[]) => Promise<void>,
): Promise<void> {
  // The map importer says what is wrong with a file that can't be read.
  const texts = await Promise.all(files.map((file) => statBlocksIn(file).catch(() => undefined)));
  const others = files.filter((_, at) => texts[at] === undefined);
  if (others.length > 0) await takeOthers(others);
  if (others.length === files.length) return;
  client.openDialogNext(STAT_BLOCKS_DIALOG, texts.filter(Boolean).join(BETWEEN_FILES));
}
