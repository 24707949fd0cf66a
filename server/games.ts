import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { BUNDLED_FILES } from "../src/rules/registry";

/** The text of a game file that comes with Sightline. */
export function bundledGame(id: string): string | undefined {
  if (!BUNDLED_FILES.some((file) => file.id === id)) return undefined;
  return readFileSync(createRequire(import.meta.url).resolve(`#games/${id}.yaml`), "utf8");
}

/** A game file's text. Notepad's "Unicode" is UTF-16. */
export async function readGameText(path: string): Promise<string> {
  const bytes = await readFile(path);
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}
