import { z } from "zod";
import { Fault } from "./fault";

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Like `z.array`, but it stops at the first bad item, so that a million of them cost no more than one. */
export function list<Item>(item: z.ZodType<Item>, most: number, what: string): z.ZodType<Item[]> {
  return z
    .array(z.unknown())
    .max(most, `at most ${most} ${what} are allowed`)
    .transform((items, context) => {
      const read: Item[] = [];
      for (const [index, value] of items.entries()) {
        const result = item.safeParse(value);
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
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0];
  const found = path.reduce<unknown>((at, key) => (at as Record<PropertyKey, unknown> | undefined)?.[key], value);
  const place = z.core.toDotPath(path) || "its top level";
  const problem =
    found === undefined ? `${place} is missing` : `at ${place}, ${lowerFirst(message.replace("Invalid input: ", ""))}`;
  throw new Fault("damaged-file", `This ${subject} can't be read: ${problem}.`);
}

function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}
