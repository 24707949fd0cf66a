/** The record without these keys: stored records are JSON, so they hold no `undefined`. */
export function without<Value extends object, Key extends keyof Value>(value: Value, ...keys: Key[]): Omit<Value, Key> {
  const copy = { ...value };
  for (const key of keys) delete copy[key];
  return copy;
}

/** `{ ...value, ...patch }`, for hot code. V8 gives many a spread's result a hidden class of its own, which slows all that reads it. */
export function patched<Value extends object>(value: Value, patch: Partial<Value>): Value {
  return merged(value, patch);
}

/** The same with new fields, for records that are made in bulk: such a class takes several times a record's memory. */
export function merged<Value extends object, More extends object>(value: Value, more: More): Value & More {
  return Object.assign({}, value, more);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The inner map under a key, made if need be. */
export function within<Key, Inner, Value>(maps: Map<Key, Map<Inner, Value>>, key: Key): Map<Inner, Value> {
  let map = maps.get(key);
  if (!map) {
    map = new Map();
    maps.set(key, map);
  }
  return map;
}

/** Adds an item to the list under a key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The item that `distance` rates lowest, if it is within `reach`. */
export function nearest<Item>(
  items: Iterable<Item>,
  distance: (item: Item) => number,
  reach = Infinity,
): Item | undefined {
  let best: Item | undefined;
  let least = reach;
  for (const item of items) {
    const away = distance(item);
    if (away <= least) [best, least] = [item, away];
  }
  return best;
}
