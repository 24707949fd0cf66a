/** One record's new value; `undefined` removes it. */
export type Write<Shape> = {
  [Name in keyof Shape]: { readonly collection: Name; readonly id: string; readonly after: Shape[Name] | undefined };
}[keyof Shape];

/** A write that carries its inverse. */
export type Change<Shape> = {
  [Name in keyof Shape]: {
    readonly collection: Name;
    readonly id: string;
    readonly before: Shape[Name] | undefined;
    readonly after: Shape[Name] | undefined;
  };
}[keyof Shape];

const NONE: ReadonlyMap<string, never> = new Map<string, never>();

function sceneOf(value: unknown): string | undefined {
  const scene = (value as { scene?: unknown } | undefined)?.scene;
  return typeof scene === "string" ? scene : undefined;
}

function within<Key, Inner, Value>(maps: Map<Key, Map<Inner, Value>>, key: Key): Map<Inner, Value> {
  let map = maps.get(key);
  if (!map) {
    map = new Map();
    maps.set(key, map);
  }
  return map;
}

/** Named collections of immutable records, indexed by scene. The server's table and a browser's view are both one. */
export class Records<Shape> {
  private readonly collections = new Map<keyof Shape, Map<string, unknown>>();
  private readonly byScene = new Map<keyof Shape, Map<string, Map<string, unknown>>>();
  private readonly versions = new Map<keyof Shape, number>();
  private readonly watchers = new Set<(change: Change<Shape>) => void>();
  private readonly subscribers = new Set<(changes: readonly Change<Shape>[]) => void>();

  get<Name extends keyof Shape>(collection: Name, id: string): Shape[Name] | undefined {
    return this.all(collection).get(id);
  }

  all<Name extends keyof Shape>(collection: Name): ReadonlyMap<string, Shape[Name]> {
    return (this.collections.get(collection) ?? NONE) as ReadonlyMap<string, Shape[Name]>;
  }

  /** The records whose `scene` is this one. */
  on<Name extends keyof Shape>(collection: Name, scene: string): ReadonlyMap<string, Shape[Name]> {
    return (this.byScene.get(collection)?.get(scene) ?? NONE) as ReadonlyMap<string, Shape[Name]>;
  }

  /** Every record, as the writes that would make it. */
  *everything(): Generator<Write<Shape>> {
    for (const [collection, records] of this.collections) {
      for (const [id, after] of records) yield { collection, id, after } as Write<Shape>;
    }
  }

  /** Goes up with every change to the collection. */
  version(collection: keyof Shape): number {
    return this.versions.get(collection) ?? 0;
  }

  set<Name extends keyof Shape>(collection: Name, id: string, after: Shape[Name] | undefined): Change<Shape> {
    const records = within(this.collections, collection);
    const change = { collection, id, before: records.get(id), after } as Change<Shape>;
    if (change.before === after) return change;
    if (after === undefined) records.delete(id);
    else records.set(id, after);

    const scenes = within(this.byScene, collection);
    const [left, entered] = [sceneOf(change.before), sceneOf(after)];
    if (left !== undefined && left !== entered) {
      scenes.get(left)?.delete(id);
      if (scenes.get(left)?.size === 0) scenes.delete(left);
    }
    if (entered !== undefined) within(scenes, entered).set(id, after);

    this.versions.set(collection, this.version(collection) + 1);
    for (const watcher of this.watchers) watcher(change);
    return change;
  }

  /** Makes the writes, then tells subscribers once. */
  apply(writes: Iterable<Write<Shape>>): Change<Shape>[] {
    const changes = Array.from(writes, (write) => this.set(write.collection, write.id, write.after));
    if (changes.length > 0) for (const subscriber of [...this.subscribers]) subscriber(changes);
    return changes;
  }

  /** For indexes: hears each change as it is made, even one that is then rolled back. */
  watch(watcher: (change: Change<Shape>) => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  /** For screens: hears each whole `apply`. */
  subscribe(subscriber: (changes: readonly Change<Shape>[]) => void): () => void {
    this.subscribers.add(subscriber);
    return () => this.subscribers.delete(subscriber);
  }
}
