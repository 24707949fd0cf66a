import { Fault } from "./fault";
import { MAP_FILE_LIMITS } from "./limits";

const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, SPACE] = new TextEncoder().encode(
  '"\\:,{}[ ',
);
const IMAGE_KEY = new TextEncoder().encode('"image"');

/**
 * One pass over a JSON file's bytes, before any are parsed. It refuses a file that would take too much memory,
 * and returns where the text of the top-level `image` lies, so that a huge picture never becomes a string.
 */
export function surveyJson(bytes: Uint8Array): [start: number, end: number] {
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
    const megabytes = MAP_FILE_LIMITS.textBytes / 2 ** 20;
    throw new Fault(
      "over-limit",
      `This file is no picture, and a map holds at most ${megabytes} MB besides its picture.`,
    );
  }
  if (values > MAP_FILE_LIMITS.values) {
    throw new Fault("over-limit", `A map file holds at most ${MAP_FILE_LIMITS.values} values.`);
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
