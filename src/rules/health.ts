import type { Track } from "./game";

/** How a token's health is shown, whichever way its game counts. Full is well. */
export interface Health {
  readonly track: Track;
  /** What is left, from 0 to 1. Absent for one that is hurt, when its limit is a secret. */
  readonly share?: number;
  /** A short track is cut into one part for each point. */
  readonly parts: number;
  readonly tone: "good" | "warn" | "bad";
}

const MOST_PARTS = 6;
/** However little is left, it shows; and so does the least harm. */
const LEAST_SHOWN = 0.06;

export function healthOf(tracks: readonly Track[]): Health | undefined {
  const track = tracks.find(({ field, of }) => field?.main || of === undefined) ?? tracks.at(0);
  if (!track) return undefined;
  const { taken, of } = track;
  if (of === undefined)
    return taken > 0 ? { track, parts: 1, tone: "warn" } : { track, share: 1, parts: 1, tone: "good" };
  const some = Math.min(1 - LEAST_SHOWN, Math.max(LEAST_SHOWN, 1 - taken / of));
  const share = taken >= of ? 0 : taken <= 0 ? 1 : some;
  const parts = of > 1 && of <= MOST_PARTS ? Math.round(of) : 1;
  return { track, share, parts, tone: share > 0.5 ? "good" : share > 0.35 ? "warn" : "bad" };
}
