import { clamp } from "../../numbers";
import { conditionIcon } from "../../rules/conditions";
import type { Track } from "../../rules/game";
import { countOf } from "../../rules/rolls";
import { gameOf } from "../../table/game";
import type { TokenView } from "../../table/view/records";
import type { TableClient } from "../table-client";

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
  const some = clamp(1 - taken / of, LEAST_SHOWN, 1 - LEAST_SHOWN);
  const share = taken >= of ? 0 : taken <= 0 ? 1 : some;
  const parts = of > 1 && of <= MOST_PARTS ? Math.round(of) : 1;
  return { track, share, parts, tone: share > 0.5 ? "good" : share > 0.35 ? "warn" : "bad" };
}

/** How full a token's second bar is. An untouched track isn't worth the room. */
export function secondShare(tracks: readonly Track[], health: Health | undefined): number | undefined {
  const second = tracks.find((track) => track !== health?.track && track.taken > 0 && track.of);
  return second?.of && countOf(second) / second.of;
}

export function conditionIcons({ settings, records }: TableClient, { conditions }: TokenView): string[] {
  return settings ? conditions.map(({ name }) => conditionIcon(gameOf(records), name)) : [];
}
