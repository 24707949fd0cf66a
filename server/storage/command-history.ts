import { addTo } from "../../src/collections";
import type { Accepted } from "../../src/table/decision";
import type { Database } from "./database";

/** For each seat, so that however busy the others are, one that comes back still finds its own. */
export const COMMANDS_KEPT = 500;

export interface PastCommand {
  readonly seat: string;
  readonly reply: Accepted;
}

/** The replies to each seat's latest commands, for one that is sent again. */
export class CommandHistory {
  /** An index in memory spares every commit a page on disk. */
  private readonly times = new Map<string, number>();
  private readonly bySeat = new Map<string, string[]>();

  constructor(private readonly database: Database) {
    for (const row of database.rows<[number, string, string]>("SELECT at, id, seat FROM commands ORDER BY at")) {
      this.remember(...row);
    }
  }

  find(id: string): PastCommand | undefined {
    const at = this.times.get(id);
    if (at === undefined) return undefined;
    const [[seat, reply]] = this.database.rows<[string, string]>("SELECT seat, reply FROM commands WHERE at = ?", at);
    return { seat, reply: JSON.parse(reply) };
  }

  /** Within a transaction. Call what it returns once that has committed. */
  add(at: number, id: string, { seat, reply }: PastCommand): () => void {
    this.database.run("INSERT INTO commands VALUES (?, ?, ?, ?)", at, id, seat, JSON.stringify(reply));
    // Dropped in batches, so that most commits touch one page here.
    const kept = this.bySeat.get(seat) ?? [];
    const dropped = kept.length >= COMMANDS_KEPT * 1.1 ? kept.slice(0, -COMMANDS_KEPT) : [];
    for (const old of dropped) this.database.run("DELETE FROM commands WHERE at = ?", this.times.get(old) ?? 0);
    return () => {
      for (const old of kept.splice(0, dropped.length)) this.times.delete(old);
      this.remember(at, id, seat);
    };
  }

  private remember(at: number, id: string, seat: string): void {
    this.times.set(id, at);
    addTo(this.bySeat, seat, id);
  }
}
