import { within } from "../../collections";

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

export function sceneOf(value: unknown): string | undefined {
  const scene = (value as { scene?: unknown } | undefined)?.scene;
  return typeof scene === "string" ? scene : undefined;
}

type ByScene = Map<string, Map<string, unknown>>;

function refile(byScene: ByScene, id: string, before: unknown, after: unknown): void {
  const left = sceneOf(before);
  const entered = sceneOf(after);
  if (left !== undefined && left !== entered) {
    const there = byScene.get(left);
    there?.delete(id);
    if (there?.size === 0) byScene.delete(left);
  }
  if (entered !== undefined) within(byScene, entered).set(id, after);
}

function indexByScene(records: ReadonlyMap<string, unknown>): ByScene {
  const byScene: ByScene = new Map();
  for (const [id, record] of records) refile(byScene, id, undefined, record);
  return byScene;
}

interface Collection {
  readonly records: Map<string, unknown>;
  /** Made when it is first asked for: most stores in a browser only pass their records on. */
  byScene?: ByScene;
  version: number;
}

/** Named collections of immutable records, indexed by scene. The server's table and a browser's view are both one. */
export class Records<Shape> {
  private readonly collections = new Map<keyof Shape, Collection>();
  private readonly watchers: ((change: Change<Shape>) => void)[] = [];
  private readonly subscribers = new Set<(changes: readonly Change<Shape>[]) => void>();
  /** During `track`: for each read so far, whether it would now give something else. */
  private reads?: (() => boolean)[];

  private readonly memos = new Map<object, WeakMap<object, unknown>>();

  get<Name extends keyof Shape>(collection: Name, id: string): Shape[Name] | undefined {
    const record = this.collections.get(collection)?.records.get(id) as Shape[Name] | undefined;
    this.reads?.push(this.staleness(record, collection, id));
    return record;
  }

  all<Name extends keyof Shape>(collection: Name): ReadonlyMap<string, Shape[Name]> {
    this.dependOn(collection);
    return (this.collections.get(collection)?.records ?? NONE) as ReadonlyMap<string, Shape[Name]>;
  }

  /** The records whose `scene` is this one. */
  on<Name extends keyof Shape>(collection: Name, scene: string): ReadonlyMap<string, Shape[Name]> {
    this.dependOn(collection);
    const held = this.collections.get(collection) ?? this.open(collection);
    held.byScene ??= indexByScene(held.records);
    return (held.byScene.get(scene) ?? NONE) as ReadonlyMap<string, Shape[Name]>;
  }

  /** What `read` makes of a record, worked out once for as long as the record, or the `part` that it reads, stands. It must not be changed. */
  derived<Name extends keyof Shape, Value>(
    collection: Name,
    id: string,
    read: (record: Shape[Name], id: string) => Value,
    part?: (record: Shape[Name]) => object | undefined,
  ): Value | undefined {
    const record = this.get(collection, id);
    if (!record) return undefined;
    const memo = this.memos.get(read) ?? new WeakMap();
    const key = part?.(record) ?? record;
    const known = memo.get(key);
    if (known !== undefined) return known as Value;
    if (!memo.has(key)) this.memos.set(read, memo.set(key, read(record, id)));
    return memo.get(key) as Value;
  }

  /** Gives `derived` its answer for a record, or for the part of one that is read. */
  presume<Value>(read: (record: never, id: string) => Value, key: object, value: Value): void {
    this.memos.set(read, (this.memos.get(read) ?? new WeakMap()).set(key, value));
  }

  /** Lets go of what is `derived` from a scene's records. */
  forgetScene(scene: string): void {
    for (const { byScene } of this.collections.values()) {
      for (const record of byScene?.get(scene)?.values() ?? []) {
        for (const memo of this.memos.values()) memo.delete(record as object);
      }
    }
  }

  /** Every record, as the writes that would make it. */
  *everything(): Generator<Write<Shape>> {
    for (const [collection, { records }] of this.collections) {
      for (const [id, after] of records) yield { collection, id, after } as Write<Shape>;
    }
  }

  get size(): number {
    let size = 0;
    for (const { records } of this.collections.values()) size += records.size;
    return size;
  }

  /** Goes up with every change to the collection. */
  version(collection: keyof Shape): number {
    this.dependOn(collection);
    return this.collections.get(collection)?.version ?? 0;
  }

  /** Runs `read`, and says from then on whether anything that it read has changed. */
  track<Result>(read: () => Result): { readonly result: Result; isStale(): boolean } {
    const reads: (() => boolean)[] = [];
    this.reads = reads;
    try {
      return { result: read(), isStale: () => reads.some((changed) => changed()) };
    } finally {
      this.reads = undefined;
    }
  }

  /** For an index that answers in the collection's place: `track` counts this as reading all of it. */
  dependOn(collection: keyof Shape): void {
    this.reads?.push(this.staleness(this.collections.get(collection)?.version, collection));
  }

  set<Name extends keyof Shape>(collection: Name, id: string, after: Shape[Name] | undefined): Change<Shape> {
    const held = this.collections.get(collection) ?? this.open(collection);
    const { records, byScene } = held;
    const change = { collection, id, before: records.get(id), after } as Change<Shape>;
    if (change.before === after) return change;
    if (after === undefined) records.delete(id);
    else records.set(id, after);
    if (byScene) refile(byScene, id, change.before, after);
    held.version++;
    for (const watcher of this.watchers) watcher(change);
    return change;
  }

  /** Makes the writes, then tells subscribers once. */
  apply(writes: Iterable<Write<Shape>>): Change<Shape>[] {
    const changes: Change<Shape>[] = [];
    for (const { collection, id, after } of writes) changes.push(this.set(collection, id, after));
    if (changes.length > 0) for (const subscriber of [...this.subscribers]) subscriber(changes);
    return changes;
  }

  /** For indexes: hears each change as it is made, even one that is then rolled back. */
  watch(watcher: (change: Change<Shape>) => void): void {
    this.watchers.push(watcher);
  }

  /** For screens: hears each whole `apply`. */
  subscribe(subscriber: (changes: readonly Change<Shape>[]) => void): () => void {
    this.subscribers.add(subscriber);
    return () => this.subscribers.delete(subscriber);
  }

  /** Whether a record, or without `id` its collection's version, is no longer what was `seen`. */
  private staleness(seen: unknown, collection: keyof Shape, id?: string): () => boolean {
    return () => (id === undefined ? this.version(collection) !== (seen ?? 0) : this.get(collection, id) !== seen);
  }

  private open(name: keyof Shape): Collection {
    const collection = { records: new Map(), byScene: undefined, version: 0 };
    this.collections.set(name, collection);
    return collection;
  }
}
