import { MB } from "../numbers";

/** What a socket may carry, and an edited document hold. `docs/reference/limits.md` states these. */
export const SYNC_LIMITS = {
  gmMessageBytes: 32 * MB,
  playerMessageBytes: MB,
  layoutBytes: 32 * MB,
  sketchBytes: 4 * MB,
  /** A page's text with the traces of all its edits. */
  pageBytes: 16 * MB,
  /** Waiting to be sent to one socket. */
  backlogBytes: 4 * MB,
  tabsPerSeat: 12,
  /** In a view. Older lines are fetched a page at a time. */
  recentLogLines: 100,
  logPageLines: 50,
} as const;

export function megabytes(bytes: number): string {
  return bytes > 4096 * MB ? `${Math.round(bytes / 1024 / MB)} GB` : `${Math.round(bytes / MB)} MB`;
}
