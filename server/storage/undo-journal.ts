import type { Step, UndoJournal } from "../../src/table/undo-journal/step";
import type { Database } from "./database";

/** `docs/reference/limits.md` states these. */
export const STEPS_KEPT = { usually: 1_000, inEncounter: 10_000 } as const;

const PAGE = 20;
/** Old steps are dropped in batches, so that most commits touch few pages. */
const BATCH = 100;

/** The undo journal in a table's file. Nothing of it is held in memory. */
export class StoredUndoJournal implements UndoJournal {
  private added = 0;
  private measured?: number;

  constructor(private readonly database: Database) {}

  find(commandId: string): Step | undefined {
    const step = this.database.value<string>("SELECT step FROM journal WHERE id = ? ORDER BY at LIMIT 1", commandId);
    return step === undefined ? undefined : JSON.parse(step);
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

  *latestFirst(): Generator<Step> {
    for (let from = Number.MAX_SAFE_INTEGER; ; ) {
      const sql = `SELECT at, step FROM journal WHERE at < ? ORDER BY at DESC LIMIT ${PAGE}`;
      const page = this.database.rows<[number, string]>(sql, from);
      for (const [, step] of page) yield JSON.parse(step);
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
