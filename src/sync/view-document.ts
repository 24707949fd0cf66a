import equal from "fast-deep-equal";
import { createEncoder, toUint8Array, writeVarUint } from "lib0/encoding";
import * as Y from "yjs";
import type { Records } from "../table/records/records";
import type { ViewRecords, ViewWrite } from "../table/view/records";
import { type DocumentWrite, inBlocks, TerrainSpaces } from "./terrain-blocks";

/** Yjs keeps a tombstone for each overwritten record. An epoch ends when they outnumber the records by this many. */
const SPARE_TOMBSTONES = 1_000;

/** A later client id than this was never an epoch, and leaves no room for the next. */
const LAST_EPOCH = 2 ** 50;

/** The writes that make `held` hold these records and no others. */
function replacing<Each extends ViewWrite | DocumentWrite>(held: Iterable<Each>, records: readonly Each[]): Each[] {
  const kept = new Set(records.map(({ collection, id }) => `${collection}/${id}`));
  const gone = [...held].filter(({ collection, id }) => !kept.has(`${collection}/${id}`));
  return [...gone.map((write) => ({ ...write, after: undefined })), ...records];
}

function recordsIn(doc: Y.Doc): DocumentWrite[] {
  return [...doc.share.keys()].flatMap((collection) =>
    Array.from(doc.getMap(collection), ([id, after]) => ({ collection, id, after }) as DocumentWrite),
  );
}

/** An update with no new items, which deletes every item of these clients up to their clocks. */
function deletionOf(clocks: readonly (readonly [client: number, clock: number])[]): Uint8Array {
  const encoder = createEncoder();
  const ranges = clocks.flatMap(([client, clock]) => [client, 1, 0, clock]);
  for (const number of [0, clocks.length, ...ranges]) writeVarUint(encoder, number);
  return toUint8Array(encoder);
}

/**
 * One epoch of a seat's view: a Y.Map for each collection, which the server alone writes. The epoch is the document's
 * client id. Yjs gives a key to the highest id that wrote it, so each epoch's is higher than those before it.
 */
export class ViewDocument {
  readonly doc = new Y.Doc();
  private size = 0;
  private update?: Uint8Array;

  constructor(
    readonly epoch: number,
    records: readonly DocumentWrite[] = [],
  ) {
    this.doc.clientID = epoch;
    this.put(records);
    this.doc.on("update", (update) => {
      this.update = update;
    });
  }

  /** Whether it is time for the next epoch. */
  get worn(): boolean {
    return Y.getState(this.doc.store, this.epoch) > 2 * this.size + SPARE_TOMBSTONES;
  }

  /** Returns the update, if the writes changed anything. */
  write(writes: readonly ViewWrite[]): Uint8Array | undefined {
    return this.put(inBlocks(writes, (id) => this.doc.getMap("terrain").get(id)));
  }

  /** Makes the view hold these records and no others. */
  replace(records: readonly ViewWrite[]): Uint8Array | undefined {
    return this.put(replacing(recordsIn(this.doc), inBlocks(records)));
  }

  /** The same records, without their past. */
  next(epoch: number): ViewDocument {
    return new ViewDocument(epoch, recordsIn(this.doc));
  }

  /** For a reader that keeps one document through every epoch: what it lacks, and the deletion of all else that it has. */
  updateFor(stateVector: Uint8Array): Uint8Array {
    const missing = Y.encodeStateAsUpdate(this.doc, stateVector);
    const others = [...Y.decodeStateVector(stateVector)].filter(([client]) => client !== this.epoch);
    return others.length === 0 ? missing : Y.mergeUpdates([deletionOf(others), missing]);
  }

  private put(writes: readonly DocumentWrite[]): Uint8Array | undefined {
    this.update = undefined;
    this.doc.transact(() => {
      for (const { collection, id, after } of writes) {
        const map = this.doc.getMap(collection);
        const before = map.get(id);
        if (equal(before, after)) continue;
        if (after === undefined) map.delete(id);
        else map.set(id, after);
        this.size += Number(before === undefined) - Number(after === undefined);
      }
    });
    return this.update;
  }
}

/** The latest epoch that a reader has anything of. */
export function latestEpoch(stateVector: Uint8Array): number {
  const clients = [...Y.decodeStateVector(stateVector).keys()];
  return clients.reduce((latest, client) => (client < LAST_EPOCH ? Math.max(latest, client) : latest), 0);
}

/** Keeps `records` equal to the epoch that arrives in `doc`. Those that it doesn't change stay the same objects. */
export function followView(doc: Y.Doc, records: Records<ViewRecords>): void {
  const terrain = new TerrainSpaces();
  doc.on("afterTransaction", ({ beforeState, changed }) => {
    if (changed.size === 0) return;
    const arrived: ViewWrite[] = [];
    for (const [collection, type] of doc.share) {
      const [ids = [], map] = [changed.get(type as never), doc.getMap(collection)];
      for (const id of ids as Set<string>)
        terrain.add({ collection, id, after: map.get(id) } as DocumentWrite, arrived);
    }
    const writes = beforeState.size === 0 ? replacing(records.everything(), arrived) : arrived;
    records.apply(writes.filter(({ collection, id, after }) => !equal(records.get(collection, id), after)));
  });
}
