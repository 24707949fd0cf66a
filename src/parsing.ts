import { z } from "zod";
import { isObject } from "./collections";

/**
 * For the parsing of what may hold long lists: left alone, zod describes each of a million faults, in gigabytes. A
 * check on such a list's items needs `abort` too. Zod's own `validate` sets this, but doesn't say what is wrong.
 */
export const TO_FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

const MOST_KEYS = 1_000;
const MOST_DEPTH = 500;

/** Like `z.record`, which would read and describe any number of keys. */
export function shortRecord<Value>(key: z.ZodString, value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  const isShort = (given: unknown): boolean => !isObject(given) || Object.keys(given).length <= MOST_KEYS;
  return z.custom(isShort, `At most ${MOST_KEYS} keys are allowed`).pipe(z.record(key, value));
}

/** `z.json` takes minutes over a library of long sheets, and has no limit of depth but the stack's. */
export function isPlainJson(value: unknown, depth = MOST_DEPTH): boolean {
  if (typeof value !== "object")
    return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  if (value === null) return true;
  return (
    depth > 0 &&
    !Object.hasOwn(value, "__proto__") &&
    Object.values(value).every((item) => isPlainJson(item, depth - 1))
  );
}
