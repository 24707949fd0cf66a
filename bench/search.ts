import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import equal from "fast-deep-equal";
import { Keys } from "../server/rooms/keys";
import { LogReader } from "../server/rooms/log-reader";
import { TableStore } from "../server/storage/table-store";
import { matcherFor } from "../src/table/chat/reading";
import { EVERYONE, GM_ALONE, type LogEntry, type LogLine, orderAt } from "../src/table/log";
import type { Seat } from "../src/table/records/play";
import { Table } from "../src/table/table";
import type { Benchmark } from "./benchmark";
import { timed } from "./serving/measures";

const LINES = 100_000;
const SEAT: Seat = { id: "ann", name: "Ann", role: "player", color: "#ffffff" };
const END = Number.MAX_SAFE_INTEGER;

/** Two lines in three are attacks, in a version for the GM and one for the players. Only the first line has the words sought. */
function entryAt(i: number): LogEntry {
  const head = { seat: SEAT.id, by: SEAT.name };
  const text = i === 0 ? "The password is Дракон" : `We should search room ${i} before we rest for the night`;
  const chat: Omit<LogLine, "order"> = { ...head, kind: "chat", title: "", parts: [{ kind: "text", text }] };
  const parts: LogLine["parts"] = [
    { kind: "die", sides: 20, value: (i % 20) + 1 },
    { kind: "modifier", label: "Dexterity", value: 3 },
    { kind: "total", value: (i % 20) + 4 },
    { kind: "result", text: "Hit", tone: "hit" },
  ];
  const attack: typeof chat = { ...head, kind: "action", title: `Wren → Goblin ${i % 9}: Longbow`, parts };
  const versions =
    i % 3 ? [GM_ALONE, EVERYONE].map((audience) => ({ audience, line: attack })) : [{ audience: EVERYONE, line: chat }];
  return { order: orderAt(i + 1), versions };
}

/** A word that is only in the oldest of 100,000 lines, against reading every line. */
export const benchmark: Benchmark = async () => {
  const folder = mkdtempSync(join(tmpdir(), "sightline-"));
  const store = new TableStore(join(folder, "table.sqlite"), "create");
  try {
    store.commit(() => {
      for (let i = 0; i < LINES; i++) store.addLogEntry(entryAt(i));
    });
    const log = new LogReader(new Table([{ collection: "seats", id: SEAT.id, after: SEAT }]), store, new Keys(store));
    const find = async (search: string): Promise<LogLine[]> => {
      const lines: LogLine[] = [];
      for await (const line of log.matching(SEAT, END, { search })) lines.push(line);
      return lines;
    };
    const delays = monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    const [ours, found] = await timed(() => find("password"));
    const [cyrillic, foundToo] = await timed(() => find("дракон"));
    delays.disable();
    const [baseline, due] = await timed(() =>
      log.before(SEAT.id, END, LINES).filter(matcherFor({ search: "password" })),
    );
    if (due.length !== 1 || !equal([found, foundToo], [due, due])) throw new Error("The searches disagree");
    const note = `in Cyrillic ${Math.round(cyrillic)} ms; other work waited at most ${Math.round(delays.max / 1e6)} ms`;
    return { ours, baseline, unit: "ms", note };
  } finally {
    store.close();
    rmSync(folder, { recursive: true });
  }
};
