import { type FileKind, HEAD_BYTES, kindOfFile, textOf } from "../../formats/file-kind";
import { type Refusal, refuse } from "../../refusal";

const UNREADABLE = refuse("not-found", "This is a folder, or a file that has moved. Choose the map's own files.");

/** Told here as well as on the server, so that a film isn't sent only to be refused. */
export async function kindOf(file: File): Promise<FileKind | Refusal> {
  const head = await file
    .slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch(() => undefined);
  return head ? kindOfFile(new Uint8Array(head), file.name) : UNREADABLE;
}

/** Of its first bytes alone, so that a huge file isn't read whole. */
export async function textAtStart(file: File, bytes: number): Promise<string> {
  return textOf(new Uint8Array(await file.slice(0, bytes).arrayBuffer()));
}

/** Tells the texts that `read` takes from all other files, including those that can't be read. */
export async function sortOutTexts(
  files: readonly File[],
  read: (file: File) => Promise<string | undefined>,
): Promise<{ texts: string[]; others: File[] }> {
  const textIn = async (file: File): Promise<string | undefined> => {
    const told = await kindOf(file);
    return told.ok && told.kind === "text" ? read(file).catch(() => undefined) : undefined;
  };
  const texts = await Promise.all(files.map(textIn));
  return {
    texts: texts.filter((text) => text !== undefined),
    others: files.filter((_, at) => texts[at] === undefined),
  };
}
