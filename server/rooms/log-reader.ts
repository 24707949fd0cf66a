import { setImmediate } from "node:timers/promises";
import { type LogQuery, matcherFor } from "../../src/table/chat/reading";
import type { LogEntry, LogLine } from "../../src/table/log";
import type { Seat } from "../../src/table/records/play";
import { lineFor } from "../../src/table/seats";
import type { Table } from "../../src/table/table";
import { wordsOf } from "../../src/words";
import type { TableStore } from "../storage/table-store";
import type { Keys } from "./keys";

function isForGms({ versions }: LogEntry): boolean {
  return versions.some(({ audience }) => audience.gm);
}

/** The log as each seat may read it. A GM who has `borrowed` a seat's view gets none of its private lines. */
export class LogReader {
  constructor(
    private readonly table: Table,
    private readonly store: TableStore,
    private readonly keys: Keys,
  ) {}

  /** Of entries just made. */
  linesOf(seatId: string, entries: readonly LogEntry[], borrowed = false): LogLine[] {
    const seat = this.table.get("seats", seatId);
    return seat ? (borrowed ? entries.filter(isForGms) : entries).flatMap((entry) => lineFor(entry, seat) ?? []) : [];
  }

  /** Oldest first. */
  before(seatId: string, order: number, count: number, borrowed = false): LogLine[] {
    const seat = this.table.get("seats", seatId);
    if (!seat) return [];
    const readsFrom = this.keys.ofSeat(seatId)?.readsFrom ?? 0;
    const read = this.readerFor(seat, borrowed);
    const lines: LogLine[] = [];
    for (const entry of this.store.logBefore(order, { seat: seatId, gm: seat.role === "gm", readsFrom })) {
      const line = read(entry);
      if (line && lines.push(line) === count) break;
    }
    return lines.reverse();
  }

  /** The lines before `order` that match, newest first. Play goes on between one stretch of the log and the next. */
  async *matching(seat: Seat, order: number, query: LogQuery, borrowed = false): AsyncGenerator<LogLine> {
    const [read, matches] = [this.readerFor(seat, borrowed), matcherFor(query)];
    const [longest = ""] = wordsOf(query.search ?? "").sort((a, b) => b.length - a.length);
    for (let before: number | undefined = order; before !== undefined; await setImmediate()) {
      const { entries, next } = this.store.logStretch(before, longest);
      for (const entry of entries) {
        const line = read(entry);
        if (line && matches(line)) yield line;
      }
      before = next;
    }
  }

  private readerFor(seat: Seat, borrowed: boolean): (entry: LogEntry) => LogLine | undefined {
    const readsFrom = this.keys.ofSeat(seat.id)?.readsFrom ?? 0;
    const stranger = { ...seat, id: "" };
    return (entry) =>
      borrowed && !isForGms(entry) ? undefined : lineFor(entry, entry.order < readsFrom ? stranger : seat);
  }
}
