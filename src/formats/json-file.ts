import { Fault } from "./fault";
import { surveyJson } from "./json-survey";

export interface JsonFile {
  /** One value, or one for each line of a file of JSON lines. */
  readonly documents: readonly unknown[];
  /** The undecoded text of the top-level `image`, which reads as "" in its document. A view, not a copy. */
  readonly image?: Uint8Array;
}

export function readJsonFile(bytes: Uint8Array): JsonFile {
  const [start, end] = surveyJson(bytes);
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
    "unknown-format",
    /^(\xff\xfe|\xfe\xff)?\s*[{["]/.test(start)
      ? "This file isn't UTF-8 text. If it was saved as UTF-16 (Unicode) or ANSI, save it as UTF-8."
      : "This file is neither a picture nor a map that Sightline reads. Export the map as Universal VTT, or as a PNG.",
  );
}

function parse(text: string): unknown[] {
  if (text === "") throw new Fault("damaged-file", "This file is empty.");
  if (!/^[{[]/.test(text)) {
    throw new Fault(
      "unknown-format",
      `This file is neither a known picture nor a map. A map starts with {, and this with ${JSON.stringify(text.slice(0, 8))}.`,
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
    throw new Fault("damaged-file", `${subject()} isn't valid JSON: ${causeOf(error as Error, text)}.`);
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
