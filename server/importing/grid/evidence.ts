import type { Comb } from "./comb";
import { type Ridges, STRIP, sample } from "./ridges";

/** A picture is judged in this many patches each way, and no patch counts for more than its share. */
const PATCHES = 7;
/** Lines this many standard errors strong count for half of a patch's share. */
const HALF_SHARE = 4;

/** What some lines show within one patch. */
export interface Reading {
  readonly mean: number;
  /** The standard error of the mean. */
  readonly error: number;
}

/** Picks from a comb's nth line, at a distance along it: 1 to count it, -1 to expect nothing there. */
export type Weight = (n: number, along: number) => number;

/** One axis's ridges, and how busy they are in each patch. */
export class Evidence {
  private readonly noise = new Float64Array(PATCHES ** 2);

  constructor(readonly ridges: Ridges) {
    const { length, strips, values } = ridges;
    for (let strip = 0; strip < strips; strip++) {
      for (let i = 0; i < length; i++) this.noise[this.patchAt(i, strip)] += values[strip * length + i] ** 2;
    }
    this.noise = this.noise.map((sum) => Math.sqrt((sum * PATCHES ** 2) / values.length) + 0.02);
  }

  read({ period, phase, ink }: Comb, weight: Weight = () => 1): Reading[] {
    const { length, strips, values } = this.ridges;
    const [sums, counts] = [new Float64Array(PATCHES ** 2), new Float64Array(PATCHES ** 2)];
    for (let n = 0, at = phase; at < length - 2; n++, at += period) {
      for (let strip = 0; at > 2 && strip < strips; strip++) {
        const share = weight(n, (strip + 0.5) * STRIP);
        if (share === 0) continue;
        const patch = this.patchAt(at, strip);
        sums[patch] += share * ink * sample(values, strip * length, length, at);
        counts[patch] += share * share;
      }
    }
    return Array.from(counts, (count, patch) => ({
      mean: sums[patch] / count,
      error: this.noise[patch] / Math.sqrt(count),
    }));
  }

  private patchAt(at: number, strip: number): number {
    return (
      Math.floor((strip * PATCHES) / this.ridges.strips) * PATCHES + Math.floor((at * PATCHES) / this.ridges.length)
    );
  }
}

/** From -1 to 1: how much of the picture shows the lines. A printed grid runs everywhere, and a tiled floor doesn't. */
export function coverage(readings: readonly Reading[]): number {
  const strengths = readings.map(({ mean, error }) => mean / error).filter(Number.isFinite);
  return strengths.reduce((sum, z) => sum + z / (Math.abs(z) + HALF_SHARE), 0) / Math.max(1, strengths.length);
}
