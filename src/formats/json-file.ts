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

/** The parser's complaint, with a line number in place of its count of characters. */
function causeOf({ message }: Error, text: string): string {
  const [complaint, place] = message.replace(/\s+/g, " ").split(/(?: in JSON)? at position /);
  const position = Number.parseInt(place, 10);
  if (position >= text.length || complaint.startsWith("Unexpected end")) return "it is cut short";
  const cause = complaint.replace(/ is not valid JSON$/, "");
  return place && text.includes("\n") ? `${cause}, on line ${lineAt(text, position)}` : cause;
}

function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = 0; at < position; at++) if (text[at] === "\n") line++;
  return line;
}
