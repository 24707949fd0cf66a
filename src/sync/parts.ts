import equal from "fast-deep-equal";

/** A record's field of this name is a set, so each of its spaces is a part. */
const SPACES = "spaces";

/** What two people may change independently, by name: each field, such as `kind`, and each space, such as `spaces/3,4`. */
export type Parts = Map<string, unknown>;

export function partsOf(record: unknown): Parts {
  const parts: Parts = new Map(Object.entries(record ?? {}));
  const spaces = parts.get(SPACES);
  if (!Array.isArray(spaces)) return parts;
  for (const space of spaces) parts.set(`${SPACES}/${space}`, space);
  return parts.set(SPACES, []);
}

/** The record with these parts in place of its own. `undefined` removes one. */
export function withParts(record: unknown, changed: Iterable<readonly [string, unknown]>): unknown {
  const parts = [...new Map([...partsOf(record), ...changed])].filter(([, value]) => value !== undefined);
  const isSpace = ([name]: readonly [string, unknown]): boolean => name.startsWith(`${SPACES}/`);
  const fields = Object.fromEntries(parts.filter((part) => !isSpace(part)));
  return SPACES in fields ? { ...fields, [SPACES]: parts.filter(isSpace).map(([, space]) => space) } : fields;
}

/** The parts of `after` that differ from those of `before`. */
export function changedParts(before: unknown, after: unknown): [name: string, value: unknown][] {
  const [was, is] = [partsOf(before), partsOf(after)];
  const names = [...new Set([...was.keys(), ...is.keys()])];
  return names.filter((name) => !equal(was.get(name), is.get(name))).map((name) => [name, is.get(name)]);
}

/** What `record` becomes by the change from `from` to `to`, sparing whatever has been changed since `from`. */
export function carried<Value>(record: Value | undefined, from?: Value, to?: Value): Value | undefined {
  const since = new Map(changedParts(from, record));
  if (since.size === 0) return to;
  if (record === undefined || from === undefined || to === undefined) return record;
  return withParts(
    record,
    changedParts(from, to).filter(([name]) => !since.has(name)),
  ) as Value;
}
