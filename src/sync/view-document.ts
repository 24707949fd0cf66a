import equal from "fast-deep-equal";
import * as Y from "yjs";
import { Records } from "../table/records";
import type { ViewRecords, ViewWrite } from "../table/view/records";
import { decodePatch, encodePatch, type ViewPatch } from "./view-patch";

/** Enough for a browser to come back from a short break without being sent everything. */
const KEPT_BYTES = 32 * 1024;

/**
 * A view document is a list of its latest patches, one for each command. An entry for each record would take the server
 * twice as long, and leave a stub behind whenever it was overwritten.
 */
function patchesOf(doc: Y.Doc): Y.Array<Uint8Array> {
  return doc.getArray("patches");
}

function changes(records: Records<ViewRecords>, { collection, id, after }: ViewWrite): boolean {
  return !equal(records.get(collection, id), after);
}

/** The writes that make `held` hold these records and no others. */
function replacing(held: Iterable<ViewWrite>, records: readonly ViewWrite[]): ViewWrite[] {
  const kept = new Set(records.map(({ collection, id }) => `${collection}/${id}`));
  const gone = [...held].filter(({ collection, id }) => !kept.has(`${collection}/${id}`));
  return [...gone.map((write) => ({ ...write, after: undefined })), ...records];
}

/** Encodes once for all the seats that are sent the same writes, as a party mostly is. */
export class PatchEncoder {
  private last?: { readonly writes: readonly ViewWrite[]; readonly bytes: Uint8Array };

  encode(writes: readonly ViewWrite[]): Uint8Array {
    const { last } = this;
    const isSame = ({ collection, id, after }: ViewWrite, i: number): boolean =>
      id === writes[i].id && collection === writes[i].collection && equal(after, writes[i].after);
    if (last?.writes.length === writes.length && last.writes.every(isSame)) return last.bytes;
    this.last = { writes, bytes: encodePatch({ whole: false, writes }) };
    return this.last.bytes;
  }
}

/** The server's end of a view document. */
export class ViewWriter {
  readonly doc = new Y.Doc();
  private readonly patches = patchesOf(this.doc);
  private readonly held = new Records<ViewRecords>();
  private keptBytes = 0;

  /** One patch, of only those writes that change something. */
  write(writes: readonly ViewWrite[], encoder = new PatchEncoder()): void {
    const changed = writes.filter((write) => this.hold(write));
    if (changed.length > 0 && this.written > 0) this.push(encoder.encode(changed), this.keptBytes > KEPT_BYTES);
  }

  /** Makes the view hold these records and no others. */
  replace(records: readonly ViewWrite[]): void {
    this.write(replacing(this.held.everything(), records));
  }

  /** Readies the document for a reader. One that is new, or has missed more than is kept, gets the whole view. */
  prepareFor(stateVector: Uint8Array): void {
    const read = Y.decodeStateVector(stateVector).get(this.doc.clientID) ?? 0;
    if (read > 0 && read >= this.written - this.patches.length) return;
    this.push(encodePatch({ whole: true, writes: [...this.held.everything()] }), true);
  }

  /** A reader that has missed any patch so far will never be sent it. */
  forget(): void {
    this.patches.delete(0, this.patches.length);
    this.keptBytes = 0;
  }

  /** How many patches there have ever been. */
  private get written(): number {
    return Y.getState(this.doc.store, this.doc.clientID);
  }

  /** Returns whether that changed anything. */
  private hold(write: ViewWrite): boolean {
    if (!changes(this.held, write)) return false;
    this.held.set(write.collection, write.id, write.after);
    return true;
  }

  private push(patch: Uint8Array, alone: boolean): void {
    this.doc.transact(() => {
      if (alone) this.forget();
      this.patches.push([patch]);
    });
    this.keptBytes += patch.length;
  }
}

/** Several patches as one, so that a browser that catches up shows none of the states between. */
function joined(patches: readonly ViewPatch[]): ViewPatch {
  const writes = new Map(
    patches.flatMap((patch) => patch.writes).map((write) => [`${write.collection}/${write.id}`, write]),
  );
  return { whole: patches[0].whole, writes: [...writes.values()] };
}

/** Keeps `records` equal to the view that arrives in `doc`. */
export function followView(doc: Y.Doc, records: Records<ViewRecords>): void {
  patchesOf(doc).observe(({ delta }) => {
    const patches = delta.flatMap(({ insert = [] }) => (insert as Uint8Array[]).map(decodePatch));
    if (patches.length === 0) return;
    const { whole, writes } = patches.length === 1 ? patches[0] : joined(patches);
    records.apply(whole ? replacing(records.everything(), writes).filter((write) => changes(records, write)) : writes);
  });
}
