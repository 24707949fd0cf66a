import { MB } from "../src/numbers";

/** A steady rate, and how far ahead of it a burst may run. */
export interface Rate {
  readonly perSecond: number;
  readonly burst: number;
}

export type Metered = "commands" | "messages" | "bytes" | "work" | "connections";
export type SeatRates = Readonly<Record<Metered | "gmBytes" | "gmWork", Rate>>;

/** What one seat may send, over all its sockets. `docs/reference/limits.md` states these. */
export const SEAT_RATES: SeatRates = {
  commands: { perSecond: 40, burst: 400 },
  messages: { perSecond: 300, burst: 3_000 },
  bytes: { perSecond: MB / 8, burst: 4 * MB },
  gmBytes: { perSecond: MB, burst: 64 * MB },
  /** Milliseconds of the server's time. A burst covers the longest walk on the fullest scene. */
  work: { perSecond: 150, burst: 15_000 },
  gmWork: { perSecond: 500, burst: 30_000 },
  connections: { perSecond: 4, burst: 100 },
};

export const SERVER_LIMITS = {
  tables: 1_000,
  /** For heavy tables and jobs. Past this many at once, they share. */
  threads: 8,
  /** Near this, large files are read one at a time, and large threads that aren't in use end early. */
  memoryBytes: 1_500 * MB,
  /** For each key, of requests that copy a table: exports, snapshots and restores. */
  copiesPerMinute: 20,
  /** For each key, of its other requests; pictures have limits of their own. */
  requestsPerMinute: 1_200,
  jsonBodyBytes: 64 * 1024,
  /** Room for all of a table's pictures and records, and some ten million lines of its log. */
  archiveBytes: 32 * 1024 * MB,
  archiveEntries: 1_000_000,
  /** Of an archive's records when unpacked, which are held in memory. */
  archiveRecordBytes: 1024 * MB,
  /** An export leaves out the older steps of a longer undo journal. */
  archiveJournalBytes: 16 * MB,
} as const;
