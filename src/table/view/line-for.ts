import type { LogEntry, LogLine } from "../log";
import type { Seat } from "../records/play";
import { isIn } from "../seats";

export function lineFor(entry: LogEntry, seat: Seat): LogLine | undefined {
  const version = entry.versions.find(({ audience }) => isIn(audience, seat));
  return version && { ...version.line, order: entry.order, ...(entry.struck && { struck: true as const }) };
}
