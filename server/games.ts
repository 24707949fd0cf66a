import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { textOf } from "../src/formats/file-kind";
import { BUNDLED_FILES } from "../src/rules/registry";

/** The text of a game file that comes with Sightline. */
export function bundledGame(id: string): string | undefined {
  if (!BUNDLED_FILES.some((file) => file.id === id)) return undefined;
  return readFileSync(createRequire(import.meta.url).resolve(`#games/${id}.yaml`), "utf8");
}

export async function readGameText(path: string): Promise<string> {
  return textOf(await readFile(path));
}

/** From the built client, which serves them. */
export function iconNames(): string[] {
  return createRequire(import.meta.url)("#icon-names");
}
