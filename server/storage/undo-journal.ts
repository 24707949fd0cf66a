import { MB } from "../../src/numbers";
import type { Step, UndoJournal } from "../../src/table/undo-journal/step";
import type { Database } from "./database";

/** `docs/reference/limits.md` states these. */
export const STEPS_KEPT = { usually: 1_000, inEncounter: 10_000, bytes: 64 * MB } as const;

const PAGE = 20;
/** A step that holds a whole scene is read only when its turn comes. */
const STEPS_BEFORE = `SELECT at, octet_length(step), iif(octet_length(step) < ${MB}, step, NULL)
  FROM journal WHERE at < ? ORDER BY at DESC LIMIT ${PAGE}`;
/** Old steps are dropped in batches, so that most commits touch few pages. */
const BATCH = 100;

/** The undo journal in a table's file. Nothing of it is held in memory. */
export class StoredUndoJournal implements UndoJournal {
  private added = 0;
  private measured?: number;

  constructor(private readonly database: Database) {}

  timeOf(commandId: string): number | undefined {
    return this.database.value<number>("SELECT at FROM journal WHERE id = ? ORDER BY at LIMIT 1", commandId);
  }

  /** Up to a batch out of date. */
  get bytes(): number {
    this.measured ??= this.database.value<number>("SELECT total(octet_length(step)) FROM journal") ?? 0;
    return this.measured;
  }

  /** 0 if there is no step. */
  latestTime(): number {
    return this.database.value<number | null>("SELECT max(at) FROM journal") ?? 0;
  }

  /** It ends once it has given `STEPS_KEPT.bytes`, since a rewind holds all that it is given. */
  *latestFirst(): Generator<Step> {
    for (let [from, left] = [Number.MAX_SAFE_INTEGER, STEPS_KEPT.bytes]; ; ) {
      const page = this.database.rows<[number, number, string | null]>(STEPS_BEFORE, from);
      for (const [at, bytes, short] of page) {
        yield JSON.parse(short ?? this.database.value<string>("SELECT step FROM journal WHERE at = ?", at) ?? "");
        left -= bytes;
        if (left < 0) return;
      }
      if (page.length < PAGE) return;
      [from] = page[PAGE - 1];
    }
  }

  /** Within a transaction. */
  add(step: Step, inEncounter: boolean): void {
    this.database.run("INSERT INTO journal VALUES (?, ?, ?)", step.at, step.id, JSON.stringify(step));
    if (this.added++ % BATCH > 0) return;
    this.measured = undefined;
    this.database.run(
      "DELETE FROM journal WHERE at <= (SELECT at FROM journal ORDER BY at DESC LIMIT 1 OFFSET ?)",
      inEncounter ? STEPS_KEPT.inEncounter : STEPS_KEPT.usually,
    );
  }
}
