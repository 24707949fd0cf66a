import equal from "fast-deep-equal";
import type { Ground } from "../map/ground";
import { Grounds } from "./records/grounds";
import { type LayoutRecords, layoutSchemas } from "./records/layout";
import { type Character, ONLY, type PlayRecords, playSchemas, type Settings } from "./records/play";
import { type Change, Records, type Write, within } from "./records/records";
import { type SightRecords, sightSchemas } from "./sight/records";
import { SightIndex } from "./sight/sight-index";
import { TokenViews } from "./view/token-view";

export type TableRecords = LayoutRecords & PlayRecords & SightRecords;
export type TableChange = Change<TableRecords>;
export type TableWrite = Write<TableRecords>;

/** A schema for every collection. Each record is plain JSON. */
export const tableSchemas = { ...layoutSchemas, ...playSchemas, ...sightSchemas };

/** Changes in the order made, folded to one for each record, without those that came to nothing. */
function netChanges(changes: readonly TableChange[]): TableChange[] {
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

/** The characters that have a player, kept apart since every seat asks after every command. */
function playedIn(records: Records<TableRecords>): ReadonlyMap<string, Character> {
  const played = new Map<string, Character>();
  records.watch(({ collection, id, after }) => {
    if (collection !== "characters") return;
    if (after?.seat === undefined) played.delete(id);
    else played.set(id, after);
  });
  return played;
}

/** The whole truth about one table, which only the server holds. */
export class Table extends Records<TableRecords> {
  private readonly grounds = Grounds.of(this);
  private readonly seenGrounds = Grounds.seenIn(this);
  readonly sight = new SightIndex(this);
  readonly tokenViews = new TokenViews(this);
  readonly played = playedIn(this);
  private journal?: TableChange[];
  /** The part of the journal that undo may take back. */
  private undoables?: TableChange[];

  constructor(writes: Iterable<TableWrite> = []) {
    super();
    this.watch((change) => {
      this.journal?.push(change);
      this.undoables?.push(change);
    });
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

  /** Those of them that undo may take back, one for each record. */
  get undoable(): TableChange[] {
    return netChanges(this.undoables ?? []);
  }

  /** Runs `work`, which may change the table, then puts all back and says what it changed. */
  rehearse<Result>(work: () => Result): { result: Result; changes: TableChange[] } {
    const journal: TableChange[] = [];
    const undoable: TableChange[] = [];
    [this.journal, this.undoables] = [journal, undoable];
    try {
      const result = work();
      return { result, changes: netChanges(journal) };
    } finally {
      [this.journal, this.undoables] = [undefined, undefined];
      for (const { collection, id, before } of journal.reverse()) this.set(collection, id, before);
    }
  }

  /** Marks what `work` changes as beyond undo, as explored ground is. */
  lasting<Result>(work: () => Result): Result {
    const undoable = this.undoables;
    this.undoables = undefined;
    const result = work();
    this.undoables = undoable;
    return result;
  }
}
