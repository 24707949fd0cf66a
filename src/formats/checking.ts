import { z } from "zod";
import { type Refusal, refuse } from "../refusal";
import { counted } from "../words";

/** Thrown from deep in a reader. It leaves this folder only as a refusal, through `refusingFaults`. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly code: "unknown-format" | "damaged-file" | "over-limit" = "damaged-file",
  ) {
    super(message);
  }
}

export function refusingFaults<Result>(read: () => Result): Result | Refusal {
  try {
    return read();
  } catch (error) {
    if (error instanceof Fault) return refuse(error.code, error.message);
    throw error;
  }
}

const TYPE_WORDS: Readonly<Record<string, string>> = {
  number: "a number",
  int: "a whole number",
  string: "text in quotes",
  boolean: "true or false",
  array: "a list in [ ]",
  tuple: "a list in [ ]",
  object: "keys and values in { }",
  record: "keys and values in { }",
};
const UNIT_WORDS: Readonly<Record<string, string>> = { string: "character", array: "item" };

function bound(origin: string, limit: number | bigint): string {
  return origin in UNIT_WORDS ? counted(Number(limit), UNIT_WORDS[origin]) : String(limit);
}

function plainly(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return `expected ${TYPE_WORDS[issue.expected] ?? "another kind of value"}`;
    case "too_big":
      return `expected ${issue.inclusive === false ? "less than" : "at most"} ${bound(issue.origin, issue.maximum)}`;
    case "too_small":
      return `expected ${issue.inclusive === false ? "more than" : "at least"} ${bound(issue.origin, issue.minimum)}`;
    case "invalid_value":
      return `expected ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}`;
    case "unrecognized_keys":
      return `there is no such key as ${JSON.stringify(issue.keys[0].slice(0, 40))}`;
    default:
      return "the value isn't in a form that is allowed there";
  }
}

/** For a schema's `parse`, so that a refusal is in our words. A schema's own message comes first. */
export const IN_PLAIN_WORDS = { error: plainly };

/** Like `z.array`, but it stops at the first bad item, so that a million of them cost no more than one. */
export function list<Item>(item: z.ZodType<Item>, most: number, what: string): z.ZodType<Item[]> {
  return z
    .array(z.unknown())
    .max(most, `at most ${most} ${what} are allowed`)
    .transform((items, context) => {
      const read: Item[] = [];
      for (const [index, value] of items.entries()) {
        const result = item.safeParse(value, IN_PLAIN_WORDS);
        if (!result.success) {
          const { message, path } = result.error.issues[0];
          context.issues.push({ code: "custom", message, path: [index, ...path], input: value });
          return z.NEVER;
        }
        read.push(result.data);
      }
      return read;
    });
}

/** A list that an exporter may leave out, or write as null. */
export function optionalList<Item>(item: z.ZodType<Item>, most: number, what: string): z.ZodType<Item[]> {
  return list(item, most, what)
    .nullish()
    .transform((items) => items ?? []);
}

/** The value as its schema reads it, or a fault that names the first thing wrong and where it is. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, subject: string): Value {
  const result = schema.safeParse(value, IN_PLAIN_WORDS);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0];
  const found = path.reduce<unknown>((at, key) => (at as Record<PropertyKey, unknown> | undefined)?.[key], value);
  const place = z.core.toDotPath(path) || "its top level";
  const problem = found === undefined ? `${place} is missing` : `at ${place}, ${lowerFirst(message)}`;
  throw new Fault(`This ${subject} can't be read: ${problem}.`);
}

function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}
