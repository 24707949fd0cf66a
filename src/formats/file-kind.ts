// The one place where a file's kind is told: by its first bytes, and then, if it is JSON, by its keys.

import { isObject } from "../collections";
import { type Refusal, refuse } from "../refusal";
import type { MapFormat } from "./map-file";

export type Encoding = "png" | "jpeg" | "webp" | "avif" | "gif";

/** The first file in the zip of an exported scene or character. */
export const BUNDLE_MANIFEST = "sightline-bundle.json";
const FIRST_NAME_IN_ZIP = 30;

/** `text` is all that is left over, and its reader says what is wrong with it. */
export type FileKind =
  | { readonly ok: true; readonly kind: "picture"; readonly encoding: Encoding }
  | { readonly ok: true; readonly kind: "bundle" | "zip" | "text" };

/** How much of a file `kindOfFile` needs. */
export const HEAD_BYTES = 1024;

const PICTURES: readonly (readonly [Encoding, RegExp])[] = [
  ["png", /^\x89PNG/],
  ["jpeg", /^\xff\xd8\xff/],
  ["webp", /^RIFF.{4}WEBP/s],
  ["avif", /^.{4}ftyp(.{4}){0,13}?avi[fs]/s],
  ["gif", /^GIF8[79]a/],
];

const ACCEPTED = "PNG, JPEG, WebP, AVIF or GIF";
const unknown = (message: string): Refusal => refuse("unknown-format", message);
const toResave = (what: string): Refusal =>
  refuse("not-a-picture", `This file is ${what}. Save it as ${ACCEPTED}, then try again.`);

export const NOT_A_PICTURE = refuse("not-a-picture", `This file isn't a picture. Use ${ACCEPTED}.`);
export const ZIPPED = unknown(
  "This is a zip file. Unpack it first, or, if it is an exported table, open it from the host's page.",
);
export const BUNDLED = unknown("This is an exported scene or character. Drop it on a table, or add it to the library.");
export const LEVEL_DB = unknown(
  "This belongs to a LevelDB database, such as a Foundry compendium. In Foundry, import the scene, right-click it and choose Export Data.",
);
const VIDEO = refuse(
  "not-a-picture",
  `This file is a video. Use the map's still version, or one frame, as ${ACCEPTED}.`,
);
const DUNGEON_SCRAWL = unknown(
  "This is Dungeon Scrawl's own file. Export it from there as Universal VTT, or as a PNG.",
);

const OTHERS_BY_CONTENT: readonly (readonly [RegExp, Refusal])[] = [
  [/^(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg/i, toResave("an SVG drawing")],
  [/^.{4}ftyp(hei|hev|mif1)/s, toResave("a HEIC picture")],
  [/^(II\*\0|MM\0\*)/, toResave("a TIFF picture")],
  [/^BM.{4}\0{4}/s, toResave("a BMP picture")],
  [/^%PDF/, toResave("a PDF document")],
  [/^8BPS/, toResave("a Photoshop document")],
  [/^.{4}ftypM4A|^RIFF.{4}WAVE|^ID3|^fLaC/s, unknown("This file is a sound. Use a picture or a map file.")],
  [/^.{4}(ftyp|moov\0)|^.E\xdf\xa3|^RIFF.{4}AVI |^OggS.*theora/s, VIDEO],
  [/^GDPC/, unknown("This is an asset pack, not a map. In Dungeondraft, export the map as Universal VTT.")],
  [/^Rar!|^7z\xbc\xaf|^.\x8b.\0/s, unknown("This is a compressed archive. Unpack it first.")],
  [/^.{0,24}\0.{0,24}(![a-z.]+!|leveldb\.)/s, LEVEL_DB],
];

/** These have no first bytes of their own. */
const OTHERS_BY_NAME: readonly (readonly [RegExp, Refusal])[] = [
  [/\.ds$/i, DUNGEON_SCRAWL],
  [/\.dam$/i, unknown("This is Dungeon Alchemist's own file. Export it from there as Universal VTT.")],
  [/\.ldb$|^\d{6}\.log$|^(MANIFEST-\d+|CURRENT|LOCK|LOG|LOG\.old)$/, LEVEL_DB],
];

/** A refusal names a kind of file that can't be used, and what to use in its place. */
export function kindOfFile(start: Uint8Array, fileName = ""): FileKind | Refusal {
  const head = String.fromCharCode(...start.subarray(0, HEAD_BYTES));
  const encoding = PICTURES.find(([, signature]) => signature.test(head))?.[0];
  if (encoding) return { ok: true, kind: "picture", encoding };
  if (head.startsWith("PK\x03\x04") && head.startsWith(BUNDLE_MANIFEST, FIRST_NAME_IN_ZIP))
    return { ok: true, kind: "bundle" };
  const isJson = /^(\xef\xbb\xbf)?\s*[{[][^\0]*$/.test(head);
  const other =
    OTHERS_BY_CONTENT.find(([signature]) => signature.test(head)) ??
    OTHERS_BY_NAME.find(([name]) => !isJson && name.test(fileName));
  return other?.[1] ?? { ok: true, kind: head.startsWith("PK\x03\x04") ? "zip" : "text" };
}

/** `documents` are a file's one value, or one for each of its lines. */
export function kindOfJson(documents: readonly unknown[]): MapFormat | Refusal {
  const [json] = documents;
  // A Foundry scene has a `grid` too, so it is looked for before a scenario.
  const entries = documents.flat().filter(isObject);
  if (entries.some((entry) => isFoundryScene(entry) || scenesOfAdventure(entry).length > 0)) return "foundry";
  if (documents.length === 1 && isObject(json)) {
    const has = (...keys: string[]): boolean => keys.some((key) => key in json);
    if (has("resolution", "line_of_sight")) return "uvtt";
    if (has("rects")) return "one-page-dungeon";
    if (has("pixelsPerTile"))
      return unknown("This is Dungeon Alchemist's own JSON. Export it as Universal VTT instead.");
    if (has("header") && has("world"))
      return unknown("This is Dungeondraft's own file. Export it from there as Universal VTT (.dd2vtt).");
    if (isObject(json.state) && "document" in json.state) return DUNGEON_SCRAWL;
    if (has("grid", "map", "walls", "tokens")) return "scenario";
  }
  if (entries.some(({ scenes, actors }) => Array.isArray(scenes) && Array.isArray(actors)))
    return unknown("This Foundry Adventure holds no scenes.");
  return unknown(
    "This JSON isn't a map that Sightline reads. Use a Universal VTT file, a Foundry scene, a One Page Dungeon or a scenario.",
  );
}

export function isFoundryScene(json: Record<string, unknown>): boolean {
  const [wall] = Array.isArray(json.walls) ? json.walls : [];
  if (isObject(wall) && "c" in wall) return true;
  const isScenarioGrid = isObject(json.grid) && "kind" in json.grid;
  return "grid" in json && "width" in json && "height" in json && !isScenarioGrid;
}

export function scenesOfAdventure({ scenes }: Record<string, unknown>): Record<string, unknown>[] {
  return Array.isArray(scenes) ? scenes.filter(isObject).filter(isFoundryScene) : [];
}

/** A text file's words. Notepad's "Unicode" is UTF-16. */
export function textOf(bytes: Uint8Array): string {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

export function isJsonText(text: string): boolean {
  return /^\s*(?:\[\s*)?\{\s*"/.test(text);
}

/** A quick look, so that the reader is fetched only for what may be stat blocks. */
export function mayHoldStatBlocks(text: string): boolean {
  if (text.includes('"armor_class"')) return true;
  if (isJsonText(text)) return false;
  return (
    /(?<![a-z])(?:A?AC|Armou?r\sClass)(?![a-z])/i.test(text) &&
    /(?<![a-z])(?:H[DP]|Hit\s(?:Points|Dice))(?![a-z])/i.test(text)
  );
}

/** A game file has an `id` at its top level, in YAML or in JSON. It may hold monsters' numbers too, so ask this first. */
export function isGameText(text: string): boolean {
  return isJsonText(text)
    ? /"id"\s*:/.test(text) && !text.includes('"armor_class"') && /"sheet"\s*:/.test(text)
    : /^["']?id["']?\s*:/m.test(text);
}
