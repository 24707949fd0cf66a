import type { Ground } from "../map/ground";
import { isRefusal } from "../refusal";
import { RecentScenes } from "./recent-scenes";
import { Grounds } from "./records/grounds";
import { type LayoutRecords, layoutSchemas } from "./records/layout";
import { type Character, ONLY, type PlayRecords, playSchemas, type Settings } from "./records/play";
import { type Change, Records, type Write } from "./records/records";
import { type SightRecords, sightSchemas } from "./sight/records";
import { SightIndex } from "./sight/sight-index";
import { Transaction } from "./transaction";
import { TokenViews } from "./view/token-view";

export type TableRecords = LayoutRecords & PlayRecords & SightRecords;
export type TableChange = Change<TableRecords>;
export type TableWrite = Write<TableRecords>;

/** A schema for every collection. Each record is plain JSON. */
export const tableSchemas = { ...layoutSchemas, ...playSchemas, ...sightSchemas };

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
  private readonly recent = new RecentScenes(this);
  private current?: Transaction;

  constructor(writes: Iterable<TableWrite> = []) {
    super();
    this.watch((change) => this.current?.changes.push(change));
    this.apply(writes);
  }

  get settings(): Settings {
    const settings = this.get("settings", ONLY);
    if (!settings) throw new Error("The table has no settings");
    return settings;
  }

  ground(scene: string): Ground | undefined {
    this.recent.note(scene);
    return this.grounds.get(scene);
  }

  /** The ground as the party knows it. */
  seenGround(scene: string): Ground | undefined {
    this.recent.note(scene);
    return this.seenGrounds.get(scene);
  }

  get transaction(): Transaction {
    if (!this.current) throw new Error("No command is running");
    return this.current;
  }

  /** Runs `work`, which changes the table as it goes. If it throws or is refused, all is put back. */
  transact<Result>(work: (transaction: Transaction) => Result): Result {
    // Only between commands: one that is running holds on to the indexes that it uses.
    for (const scene of this.recent.shed()) {
      for (const index of [this.grounds, this.seenGrounds, this.sight, this]) index.forgetScene(scene);
    }
    const transaction = new Transaction();
    let stands = false;
    this.current = transaction;
    try {
      const result = work(transaction);
      stands = !isRefusal(result);
      return result;
    } finally {
      this.current = undefined;
      if (!stands) this.revert(transaction.changes);
    }
  }

  revert(changes: readonly TableChange[]): void {
    for (const { collection, id, before } of changes.toReversed()) this.set(collection, id, before);
  }
}
