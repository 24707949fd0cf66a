import equal from "fast-deep-equal";
import { within } from "../collections";
import type { TableChange } from "./table";

/** Changes in the order made, folded to one for each record, without those that came to nothing. */
function folded(changes: readonly TableChange[]): TableChange[] {
  const net: TableChange[] = [];
  const places = new Map<string, Map<string, number>>();
  for (const change of changes) {
    const byId = within(places, change.collection);
    const place = byId.get(change.id);
    if (place === undefined) byId.set(change.id, net.push(change) - 1);
    else net[place] = { ...change, before: net[place].before } as TableChange;
  }
  return net.filter(({ before, after }) => !equal(before, after));
}

/** The changes that one command has made to a table so far. */
export class Transaction {
  /** In the order made. */
  readonly changes: TableChange[] = [];
  private kept?: Set<TableChange>;

  /** Marks what `work` changes as beyond undo, as explored ground is. */
  beyondUndo(work: () => void): void {
    const from = this.changes.length;
    work();
    this.kept ??= new Set();
    for (const change of this.changes.slice(from)) this.kept.add(change);
  }

  /** At most one change for each record. */
  net(): TableChange[] {
    return folded(this.changes);
  }

  /** As `net`, without what is beyond undo. */
  undoable(): TableChange[] {
    return folded(this.changes.filter((change) => !this.kept?.has(change)));
  }
}
