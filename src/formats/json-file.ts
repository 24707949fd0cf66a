import { MB } from "../numbers";
import { Fault } from "./checking";
import { MAP_FILE_LIMITS } from "./map-file";

export interface JsonFile {
  /** One value, or one for each line of a file of JSON lines. */
  readonly documents: readonly unknown[];
  /** The undecoded text of the top-level `image`, which reads as "" in its document. A view, not a copy. */
  readonly image?: Uint8Array;
}

export function readJsonFile(bytes: Uint8Array): JsonFile {
  const [start, end] = scanJson(bytes);
  const text = (decode(bytes.subarray(0, start)) + decode(bytes.subarray(end))).trim();
  return { documents: parse(text), image: end > start ? bytes.subarray(start, end) : undefined };
}

function decode(bytes: Uint8Array): string {
  try {
    if (!bytes.includes(0)) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Bytes that aren't UTF-8 get the same message as UTF-16's zero bytes.
  }
  const start = String.fromCharCode(...bytes.subarray(0, 64)).replaceAll("\0", "");
  throw new Fault(
    /^(\xff\xfe|\xfe\xff)?\s*[{["]/.test(start)
      ? "This file isn't UTF-8 text. If it was saved as UTF-16 (Unicode) or ANSI, save it as UTF-8."
      : "This file is neither a picture nor a map that Sightline reads. Export the map as Universal VTT, or as a PNG.",
    "unknown-format",
  );
}

function parse(text: string): unknown[] {
  if (text === "") throw new Fault("This file is empty.");
  if (/^\/[/*]/.test(text)) throw new Fault("This file starts with a comment, which JSON can't have. Take it out.");
  if (!/^[{[]/.test(text)) {
    throw new Fault(
      `This file is neither a known picture nor a map. A map starts with {, and this with ${JSON.stringify(text.slice(0, 8))}.`,
      "unknown-format",
    );
  }
  const isJsonLines = /^\{.*\}\s*\n\{/.test(text);
  if (!isJsonLines) return [parseOne(text, () => "This file")];
  return Array.from(text.matchAll(/\S[^\n]*/g), (line) => parseOne(line[0], () => `Line ${lineAt(text, line.index)}`));
}

function parseOne(text: string, subject: () => string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Fault(`${subject()} isn't valid JSON: ${causeOf(error as Error, text)}.`);
  }
}

/** The parser's message gives the place of the mistake as a count of characters, or by quoting ten either side. */
function causeOf({ message }: Error, text: string): string {
  const [, token, cutBefore, quoted] = /^Unexpected token '(.+?)', (\.{3})?"(.*)"/s.exec(message) ?? [];
  const position =
    quoted === undefined
      ? Number(/ at position (\d+)/.exec(message)?.[1])
      : text.indexOf(quoted) + (cutBefore ? 10 : quoted.indexOf(token));
  if (!(position < text.length)) return "it is cut short";
  const [found] = text.slice(position, position + 20).split(/\r?\n/);
  const line = text.includes("\n") ? ` on line ${lineAt(text, position)},` : "";
  return `there is a mistake${line} just before ${found ? `“${found}”` : "the line's end"}`;
}

function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = 0; at < position; at++) if (text[at] === "\n") line++;
  return line;
}

const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, SPACE] = new TextEncoder().encode(
  '"\\:,{}[ ',
);
const IMAGE_KEY = new TextEncoder().encode('"image"');

/**
 * One pass over a JSON file's bytes, before any are parsed. It refuses a file that would take too much memory,
 * and returns where the text of the top-level `image` lies, so that a huge picture never becomes a string.
 */
function scanJson(bytes: Uint8Array): [start: number, end: number] {
  let [start, end] = [0, 0];
  let [depth, values] = [0, 0];
  let [afterKey, isImage] = [false, false];
  for (let at = 0; at < bytes.length && at - (end - start) <= MAP_FILE_LIMITS.textBytes; at++) {
    const byte = bytes[at];
    if (byte <= SPACE) continue;
    if (byte === QUOTE) {
      const closing = endOfString(bytes, at);
      if (isImage) [start, end] = [at + 1, closing];
      afterKey = depth === 1 && IMAGE_KEY.every((letter, i) => bytes[at + i] === letter);
      isImage = false;
      at = closing;
      continue;
    }
    isImage = afterKey && byte === COLON;
    afterKey = false;
    if (byte === OPEN_BRACE) depth++;
    if (byte === CLOSE_BRACE) depth--;
    if (byte === COMMA || byte === OPEN_BRACE || byte === OPEN_BRACKET) values++;
  }
  if (bytes.length - (end - start) > MAP_FILE_LIMITS.textBytes) {
    const megabytes = MAP_FILE_LIMITS.textBytes / MB;
    throw new Fault(
      `This file is no picture, and a map holds at most ${megabytes} MB besides its picture.`,
      "over-limit",
    );
  }
  if (values > MAP_FILE_LIMITS.values) {
    throw new Fault(`A map file holds at most ${MAP_FILE_LIMITS.values} values.`, "over-limit");
  }
  return [start, end];
}

function endOfString(bytes: Uint8Array, opening: number): number {
  for (let end = bytes.indexOf(QUOTE, opening + 1); end !== -1; end = bytes.indexOf(QUOTE, end + 1)) {
    let backslashes = 0;
    while (bytes[end - 1 - backslashes] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return bytes.length;
}
