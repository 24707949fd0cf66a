import type { Stretch } from "../../map/plane";

/** A list of stretches is in order, and no two of them touch. */
export const WHOLE: readonly Stretch[] = [[0, 1]];
const JOINED = 1e-9;

/** Joins it to the last if they touch, which leaves `united` little or nothing to sort. */
export function addStretch(stretches: [number, number][], start: number, end: number): void {
  const last = stretches.length > 0 ? stretches[stretches.length - 1] : undefined;
  if (last && start <= last[1] + JOINED && end >= last[0] - JOINED) {
    last[0] = Math.min(last[0], start);
    last[1] = Math.max(last[1], end);
  } else stretches.push([start, end]);
}

/** Puts any stretches in order, joining those that touch. */
export function united(stretches: readonly Stretch[]): readonly Stretch[] {
  if (stretches.length < 2) return stretches;
  const joined: [number, number][] = [];
  // Two is the usual count, and `toSorted` takes a kilobyte to begin.
  const pair = stretches[0][0] <= stretches[1][0] ? stretches : [stretches[1], stretches[0]];
  const sorted = stretches.length === 2 ? pair : stretches.toSorted((a, b) => a[0] - b[0]);
  for (const stretch of sorted) addStretch(joined, stretch[0], stretch[1]);
  return joined;
}

export function common(these: readonly Stretch[], those: readonly Stretch[]): readonly Stretch[] {
  const shared: Stretch[] = [];
  for (const one of these) {
    for (const other of those) {
      const start = Math.max(one[0], other[0]);
      const end = Math.min(one[1], other[1]);
      if (start < end) shared.push([start, end]);
    }
  }
  return shared;
}

export function without(these: readonly Stretch[], those: readonly Stretch[]): readonly Stretch[] {
  if (those.length === 0) return these;
  const gaps: Stretch[] = those.map(([start], i) => [i > 0 ? those[i - 1][1] : 0, start]);
  return common(these, [...gaps, [those[those.length - 1][1], 1]]);
}
