import { fromBase64 } from "lib0/buffer";
import { Fault } from "./fault";
import { MAP_FILE_LIMITS } from "./limits";

export interface JsonFile {
  /** One value, or one for each line of a file of JSON lines. */
  readonly documents: readonly unknown[];
  /** The undecoded text of the top-level `image`, which reads as "" in its document. A view, not a copy. */
  readonly image?: Uint8Array;
}

const [QUOTE, BACKSLASH, COLON] = [0x22, 0x5c, 0x3a];
const [OPEN_BRACE, CLOSE_BRACE] = [0x7b, 0x7d];
const IMAGE_KEY = new TextEncoder().encode('"image"');
const SLICE_BYTES = 2 ** 20;
const LONGEST_ESCAPE = "\\u0000".length;

export function readJsonFile(bytes: Uint8Array): JsonFile {
  const [start, end] = findImage(bytes) ?? [bytes.length, bytes.length];
  if (bytes.length - (end - start) > MAP_FILE_LIMITS.textBytes) {
    const megabytes = MAP_FILE_LIMITS.textBytes / 2 ** 20;
    throw new Fault(
      "over-limit",
      `This file is no picture, and a map holds at most ${megabytes} MB besides its picture.`,
    );
  }
  const text = (decode(bytes.subarray(0, start)) + decode(bytes.subarray(end))).trim();
  return { documents: parse(text), image: end > start ? bytes.subarray(start, end) : undefined };
}

function decode(bytes: Uint8Array): string {
  try {
    if (!bytes.includes(0)) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Bytes that aren't UTF-8 get the same message as UTF-16's zero bytes.
  }
  throw new Fault(
    "unknown-format",
    "This file is neither a known picture nor UTF-8 text. If it is a map saved as UTF-16 (Unicode) or ANSI, save it as UTF-8.",
  );
}

function parse(text: string): unknown[] {
  if (text === "") throw new Fault("damaged-file", "This file is empty.");
  if (!/^[{[]/.test(text)) {
    throw new Fault(
      "unknown-format",
      "This file is neither a known picture nor a map, which is JSON and starts with {.",
    );
  }
  const isJsonLines = /^\{.*\}\s*\n\{/.test(text);
  if (!isJsonLines) return [parseOne(text, "This file")];
  return text.split("\n").flatMap((line, index) => (line.trim() ? [parseOne(line, `Line ${index + 1}`)] : []));
}

function parseOne(text: string, subject: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Fault("damaged-file", `${subject} isn't valid JSON: ${causeOf(error as Error, text)}.`);
  }
}

/** The parser's complaint, with a line number in place of its count of characters. */
function causeOf({ message }: Error, text: string): string {
  const [complaint, place] = message.replace(/\s+/g, " ").split(/(?: in JSON)? at position /);
  const position = Number.parseInt(place, 10);
  if (position >= text.length || complaint.startsWith("Unexpected end")) return "it is cut short";
  const cause = complaint.replace(/ is not valid JSON$/, "");
  return place && text.includes("\n") ? `${cause}, on line ${text.slice(0, position).split("\n").length}` : cause;
}

/** Where the text of the top-level `image` lies, so that a huge picture never becomes a string. */
function findImage(bytes: Uint8Array): [start: number, end: number] | undefined {
  let depth = 0;
  let afterKey = false;
  let isValue = false;
  for (let at = 0; at < Math.min(bytes.length, MAP_FILE_LIMITS.textBytes); at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      const end = endOfString(bytes, at);
      if (isValue) return [at + 1, end];
      afterKey = depth === 1 && IMAGE_KEY.every((letter, i) => bytes[at + i] === letter);
      at = end;
    } else if (byte > 0x20) {
      isValue = afterKey && byte === COLON;
      afterKey = false;
      if (byte === OPEN_BRACE) depth++;
      if (byte === CLOSE_BRACE) depth--;
    }
  }
  return undefined;
}

function endOfString(bytes: Uint8Array, opening: number): number {
  for (let end = bytes.indexOf(QUOTE, opening + 1); end !== -1; end = bytes.indexOf(QUOTE, end + 1)) {
    let backslashes = 0;
    while (bytes[end - 1 - backslashes] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return bytes.length;
}

/** Decodes a JSON string of base64 a slice at a time. Undefined if it is something else, such as a path. */
export function decodeImage(text: Uint8Array): Uint8Array | undefined {
  const image = new Uint8Array(Math.ceil((text.length * 3) / 4));
  let written = 0;
  let carried = "";
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = endOfSlice(text, start);
    const slice = unescaped(text.subarray(start, end));
    if (slice === undefined) return undefined;
    const digits = carried + (start === 0 ? slice.replace(/^data:[^,]*,/, "") : slice).replace(/\s+/g, "");
    if (/[^A-Za-z0-9+/=]/.test(digits)) return undefined;
    const whole = end === text.length ? digits.length : digits.length - (digits.length % 4);
    const decoded = fromBase64(digits.slice(0, whole));
    image.set(decoded, written);
    written += decoded.length;
    carried = digits.slice(whole);
  }
  return written > 0 ? image.subarray(0, written) : undefined;
}

/** A slice never ends inside an escape such as `\/`. */
function endOfSlice(text: Uint8Array, start: number): number {
  const end = start + SLICE_BYTES;
  if (end >= text.length) return text.length;
  const backslash = text.subarray(end - LONGEST_ESCAPE, end).lastIndexOf(BACKSLASH);
  return backslash === -1 ? end : end - LONGEST_ESCAPE + backslash;
}

function unescaped(slice: Uint8Array): string | undefined {
  try {
    return JSON.parse(`"${new TextDecoder().decode(slice)}"`);
  } catch {
    return undefined;
  }
}
