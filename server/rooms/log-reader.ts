import type { LogEntry, LogLine } from "../../src/table/log";
import type { Table } from "../../src/table/table";
import { lineFor } from "../../src/table/view/line-for";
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
    const stranger = { ...seat, id: "" };
    const lines: LogLine[] = [];
    for (const entry of this.store.logBefore(order, { seat: seatId, gm: seat.role === "gm", readsFrom })) {
      if (borrowed && !isForGms(entry)) continue;
      const line = lineFor(entry, entry.order < readsFrom ? stranger : seat);
      if (line && lines.push(line) === count) break;
    }
    return lines.reverse();
  }
}
