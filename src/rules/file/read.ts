import { toBase64 } from "lib0/buffer";
import { digest } from "lib0/hash/sha256";
import { encodeUtf8 } from "lib0/string";
import { isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, visit, type YAMLError } from "yaml";
import type { z } from "zod";
import { isObject } from "../../collections";
import type { Json } from "../fields";
import { suggestion } from "../formula/terms";
import type { Game } from "../game";
import { compileGame } from "./compile";
import type { Fault, Path } from "./compiling";
import { FILE_LIMITS } from "./limits";
import { type GameData, gameFileSchema } from "./schema";

export interface LineFault {
  readonly line: number;
  readonly message: string;
}

export type Reading =
  | { readonly ok: true; readonly game: Game; readonly data: GameData }
  | { readonly ok: false; readonly faults: readonly LineFault[] };

const MOST_FAULTS = 50;

class Unreadable extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** A document as plain data, and where each path is written. Aliases are counted as they expand. */
function plainData(root: Node | null): { data: Json; offsets: Map<string, number> } {
  const anchors = new Map<string, Node>();
  const aliased = new Map<Node, Node | undefined>();
  visit(root, {
    Node(_, node) {
      if (isAlias(node)) aliased.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  const offsets = new Map<string, number>();
  let [values, characters] = [0, 0];

  function read(node: Node | null, path: Path, depth: number): Json {
    const stop = (message: string, at = node): never => {
      throw new Unreadable(message, at?.range?.[0] ?? 0);
    };
    if (++values > FILE_LIMITS.values) stop(`A game file holds at most ${FILE_LIMITS.values} values, copies included.`);
    if (isScalar(node)) characters += String(node.value).length;
    if (characters > FILE_LIMITS.copied)
      stop(`With its copies, a game file holds at most ${FILE_LIMITS.copied} characters.`);
    if (depth > FILE_LIMITS.depth) stop("This is nested too deeply.");
    if (isAlias(node)) {
      return read(aliased.get(node) ?? stop(`Nothing above is marked &${node.source}.`), path, depth + 1);
    }
    if (isSeq<Node>(node)) {
      return node.items.map((item, index) => {
        offsets.set([...path, index].join("\n"), item.range?.[0] ?? 0);
        return read(item, [...path, index], depth + 1);
      });
    }
    if (!isMap<Node, Node>(node)) return isScalar<Json>(node) ? node.value : null;

    const entries = new Map<string, Json>();
    const own = new Set<string>();
    for (const { key, value } of node.items.toSorted((a, b) => Number(isMerge(b.key)) - Number(isMerge(a.key)))) {
      if (!isScalar(key)) return stop("Put quotes round text that starts with { or [.", key);
      const name = String(key.source ?? key.value);
      if (own.has(name)) stop(`"${name}" is here twice.`, key);
      if (name === "__proto__") stop(`"${name}" can't be a name.`, key);
      own.add(name);
      characters += name.length;
      if (isMerge(key)) {
        const copied = read(value, path, depth + 1);
        if (!isObject(copied)) stop("<< copies one set of named values.", key);
        for (const entry of Object.entries(copied ?? {})) entries.set(...entry);
      } else {
        offsets.set([...path, name].join("\n"), key.range?.[0] ?? 0);
        entries.set(name, read(value, [...path, name], depth + 1));
      }
    }
    return Object.fromEntries(entries);
  }
  return { data: read(root, [], 0), offsets };
}

function isMerge(key: unknown): boolean {
  return isScalar(key) && key.source === "<<";
}

const KINDS: Readonly<Record<string, string>> = {
  string: "text",
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list, with - before each item",
  object: "named values",
  record: "named values",
};

function unknownKey(key: string, known: readonly string[]): string {
  if (/[()]/.test(key)) return "Inside { } or [ ], put quotes round a formula that has a comma.";
  if (key.includes(":")) return `Put a space after the colon in "${key}".`;
  return `"${key}" means nothing here.${suggestion(key, known) || ` Use one of: ${known.join(", ")}.`}`;
}

function faultsOf(issue: z.core.$ZodIssue, before: Path = []): Fault[] {
  const path = [...before, ...(issue.path as Path)];
  const subject = `"${path.findLast((key) => typeof key === "string") ?? "The file"}"`;
  const told = (message: string): Fault[] => [{ path, message }];
  switch (issue.code) {
    case "invalid_union": {
      const isOtherKind = (each: z.core.$ZodIssue): boolean =>
        each.path.length === 0 && (each.code === "invalid_type" || each.code === "invalid_union");
      const meant = issue.errors.find((issues) => !issues.some(isOtherKind));
      if (meant) return meant.flatMap((each) => faultsOf(each, path));
      const kinds = issue.errors.flat().flatMap((each) => (each.code === "invalid_type" ? KINDS[each.expected] : []));
      return told(`${subject} must be ${[...new Set(kinds)].join(", or ")}.`);
    }
    case "unrecognized_keys":
      return issue.keys.map((key) => ({ path: [...path, key], message: unknownKey(key, issue.message.split(" ")) }));
    case "invalid_key":
      return told(/[()]/.test(subject) ? unknownKey(subject, []) : `${subject}: ${issue.issues[0].message}.`);
    case "invalid_type":
      return told(`${subject} ${issue.input === undefined ? "is missing" : `must be ${KINDS[issue.expected]}`}.`);
    default:
      return told(`${subject}: ${issue.message}.`);
  }
}

/** For an unknown key, the message is the keys that would have been known. */
function knownKeys(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys") return undefined;
  const { shape, keyType } = issue.inst as { shape?: object; keyType?: { options: string[] } };
  return (shape ? Object.keys(shape) : (keyType?.options ?? [])).join(" ");
}

const YAML_ADVICE: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "Indent with spaces, not tabs.",
  BLOCK_AS_IMPLICIT_KEY: "Check this line's indent, and put quotes round text that has a colon in it.",
  MULTIPLE_DOCS: "A file holds one game.",
};

function adviceOn({ code, message }: YAMLError): string {
  if (/^Unexpected flow-(?:seq|map)-start/.test(message))
    return "Inside { } or [ ], put quotes round a formula or text that has brackets.";
  return YAML_ADVICE[code] ?? `${message}.`;
}

function unknownIcons(data: GameData, icons: readonly string[]): Fault[] {
  return (["conditions", "heroes", "monsters"] as const)
    .flatMap((part) => Object.entries(data[part] ?? {}).map(([key, each]) => [part, key, each?.icon] as const))
    .filter(([, , icon]) => icon !== undefined && !icons.includes(icon))
    .slice(0, MOST_FAULTS)
    .map(([part, key, icon = ""]) => ({
      path: [part, key, "icon"],
      message: `No icon is called "${icon}".${suggestion(icon, icons)}`,
    }));
}

/** Reads a game file, or says what is wrong with it and on which lines. Given the icons' names, it checks those too. */
export function readGameFile(text: string, icons?: readonly string[]): Reading {
  if (text.length > FILE_LIMITS.characters) {
    const message = `A game file holds at most ${FILE_LIMITS.characters.toLocaleString("en")} characters.`;
    return { ok: false, faults: [{ line: 1, message }] };
  }
  const lineCounter = new LineCounter();
  const failed = (faults: readonly { offset: number; message: string }[]): Reading => {
    const lines = faults.map(({ offset, message }) => ({ line: lineCounter.linePos(offset).line || 1, message }));
    const distinct = new Map(lines.map((fault) => [`${fault.line} ${fault.message}`, fault]));
    return { ok: false, faults: [...distinct.values()].sort((a, b) => a.line - b.line).slice(0, MOST_FAULTS) };
  };

  let read: ReturnType<typeof plainData>;
  try {
    // A web page or a word processor puts hard spaces in an indent, and Markdown puts a fence round it all.
    const source = text
      .replace(/\r\n?/g, "\n")
      .replaceAll("\u00a0", " ")
      .replace(/^\ufeff/, "")
      .replace(/^```\w{0,20} *$/gm, "");
    const document = parseDocument(source, { lineCounter, uniqueKeys: false, prettyErrors: false, schema: "core" });
    // One slip in YAML upsets all that follows it, so only the first is worth telling.
    const [slip] = [...document.errors, ...document.warnings];
    if (slip) throw new Unreadable(adviceOn(slip), slip.pos[0]);
    read = plainData(document.contents);
  } catch (error) {
    if (error instanceof RangeError) return failed([{ offset: 0, message: "This is nested too deeply." }]);
    if (error instanceof Unreadable) return failed([error]);
    throw error;
  }

  if (!isObject(read.data)) {
    return failed([{ offset: 0, message: "This isn't a game file. One starts with: format: 1" }]);
  }
  const parsed = gameFileSchema.safeParse(read.data, { reportInput: true, error: knownKeys });
  const compiled = parsed.success ? compileGame(parsed.data) : undefined;
  const faults = parsed.success
    ? [...(compiled?.faults ?? []), ...(icons ? unknownIcons(parsed.data, icons) : [])]
    : parsed.error.issues.flatMap((issue) => faultsOf(issue));
  if (parsed.success && compiled && faults.length === 0) return { ok: true, game: compiled.game, data: parsed.data };
  const offsetOf = (path: Path): number =>
    path.length === 0 ? 0 : (read.offsets.get(path.join("\n")) ?? offsetOf(path.slice(0, -1)));
  return failed(faults.map(({ path, message }) => ({ offset: offsetOf(path), message })));
}

/** Names the game in play, down to its file's last letter, so that an edit can say which one it was made from. */
export function gameVersion({ game, gameFile }: { game: string; gameFile?: { text?: string } }): string {
  return toBase64(digest(encodeUtf8(gameFile?.text ?? game)));
}
