import equal from "fast-deep-equal";
import type { Ground } from "../map/ground";
import { Grounds } from "./grounds";
import { type LayoutRecords, layoutSchemas } from "./layout";
import { ONLY, type PlayRecords, playSchemas, type Settings } from "./play";
import { type Change, Records, type Write } from "./records";
import { type SightRecords, sightSchemas } from "./sight/records";

export type TableRecords = LayoutRecords & PlayRecords & SightRecords;
export type TableChange = Change<TableRecords>;
export type TableWrite = Write<TableRecords>;

/** A schema for every collection. Each record is plain JSON. */
export const tableSchemas = { ...layoutSchemas, ...playSchemas, ...sightSchemas };

/** Changes in the order made, folded to one for each record, without those that came to nothing. */
function netChanges(changes: readonly TableChange[]): TableChange[] {
  const net = new Map<string, TableChange>();
  for (const change of changes) {
    const key = `${change.collection}/${change.id}`;
    const first = net.get(key);
    net.set(key, first ? ({ ...change, before: first.before } as TableChange) : change);
  }
  return [...net.values()].filter(({ before, after }) => !equal(before, after));
}

/** The whole truth about one table, which only the server holds. */
export class Table extends Records<TableRecords> {
  private readonly grounds = Grounds.of(this);
  private readonly seenGrounds = Grounds.seenIn(this);
  private journal?: TableChange[];
  private readonly lastingChanges = new WeakSet<TableChange>();

  constructor(writes: Iterable<TableWrite> = []) {
    super();
    this.watch((change) => this.journal?.push(change));
    this.apply(writes);
  }

  get settings(): Settings {
    const settings = this.get("settings", ONLY);
    if (!settings) throw new Error("The table has no settings");
    return settings;
  }

  ground(scene: string): Ground | undefined {
    return this.grounds.get(scene);
  }

  /** The ground as the party knows it. */
  seenGround(scene: string): Ground | undefined {
    return this.seenGrounds.get(scene);
  }

  /** The changes made so far in the current `rehearse`, in order. */
  get rehearsed(): readonly TableChange[] {
    return this.journal ?? [];
  }

  /** Runs `work`, which may change the table, then puts all back and says what it changed. */
  rehearse<Result>(work: () => Result): { result: Result; changes: TableChange[]; undoable: TableChange[] } {
    const journal: TableChange[] = [];
    this.journal = journal;
    try {
      const result = work();
      const undoable = netChanges(journal.filter((change) => !this.lastingChanges.has(change)));
      return { result, changes: netChanges(journal), undoable };
    } finally {
      this.journal = undefined;
      for (const { collection, id, before } of journal.reverse()) this.set(collection, id, before);
    }
  }

  /** Marks what `work` changes as beyond undo, as explored ground is. */
  lasting<Result>(work: () => Result): Result {
    const start = this.rehearsed.length;
    const result = work();
    for (const change of this.rehearsed.slice(start)) this.lastingChanges.add(change);
    return result;
  }
}
