import { type Ridges, sample } from "./ridges";

/** Evenly spaced parallel lines, at `phase + n × period`. `ink` is 1 for dark lines and -1 for light ones. */
export interface Comb {
  readonly period: number;
  readonly phase: number;
  readonly ink: 1 | -1;
}

/** The ridges summed along their lines, in units of the sum's usual spread, with outliers tamed. */
export function profileOf({ length, strips, values }: Ridges): Float32Array {
  const sums = new Float32Array(length);
  for (let strip = 0; strip < strips; strip++) for (let i = 0; i < length; i++) sums[i] += values[strip * length + i];
  const spread = sums.map(Math.abs).sort()[Math.floor(0.7 * length)] + 0.02 * Math.sqrt(strips);
  const tamed = sums.map((sum) => Math.asinh(sum / spread / 2));
  const mean = tamed.reduce((total, value) => total + value, 0) / length;
  return tamed.map((value) => value - mean);
}

/** So close together that from one to the next the last line moves by a pixel. */
export function periodsToTry(least: number, most: number, length: number): number[] {
  const periods: number[] = [];
  for (let period = least; period <= most; period *= 1 + 1 / length) periods.push(period);
  return periods;
}

/** The profile cut into lengths of one period, and summed: a comb of that period stands out at its phase. */
function fold(profile: Float32Array, period: number, sums: Float32Array): number {
  const bins = Math.ceil(period);
  sums.fill(0, 0, bins);
  for (let at = 0; at < profile.length; at += period) {
    const start = Math.round(at);
    const end = Math.min(bins, profile.length - start);
    for (let bin = 0; bin < end; bin++) sums[bin] += profile[start + bin];
  }
  return bins;
}

/** For each period, how far its best comb stands above chance: for dark lines, and for light ones. */
export function strengthsOf(profile: Float32Array, periods: readonly number[]): Record<Comb["ink"], Float32Array> {
  const [dark, light, sums] = [periods.length, periods.length, profile.length + 1].map((n) => new Float32Array(n));
  periods.forEach((period, index) => {
    const bins = fold(profile, period, sums);
    let most = 0;
    let least = 0;
    for (let bin = 0; bin < bins; bin++) {
      if (sums[bin] > most) most = sums[bin];
      else if (sums[bin] < least) least = sums[bin];
    }
    const chance = Math.sqrt(profile.length / period);
    dark[index] = most / chance;
    light[index] = -least / chance;
  });
  return { 1: dark, [-1]: light };
}

/** The periods of the highest peaks that are more than 1% apart. */
export function peaksOf(strengths: Float32Array, periods: readonly number[], count: number): number[] {
  const left = strengths.slice();
  const reach = Math.ceil(0.01 / (periods[1] / periods[0] - 1));
  const peaks: number[] = [];
  while (peaks.length < count) {
    const best = left.reduce((top, strength, index) => (strength > left[top] ? index : top), 0);
    if (!(left[best] > 0)) break;
    peaks.push(periods[best]);
    left.fill(0, Math.max(0, best - reach), best + reach);
  }
  return peaks;
}

function strengthOf(profile: Float32Array, { period, phase, ink }: Comb): number {
  let sum = 0;
  for (let at = phase % period; at < profile.length; at += period) sum += sample(profile, 0, profile.length, at);
  return sum * ink;
}

const QUARTERS = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6].map((quarters) => quarters / 4);

/** The best comb on each profile, to a fraction of a pixel, all with one period near this one. */
export function fitCombs(profiles: readonly Float32Array[], near: number, ink: Comb["ink"]): Comb[] {
  const longest = Math.max(...profiles.map(({ length }) => length));
  const sums = new Float32Array(longest + 1);
  const fits = QUARTERS.map((drift) => {
    const period = near * (1 + drift / longest);
    return profiles.map((profile) => {
      const bins = sums.subarray(0, fold(profile, period, sums));
      const bin = bins.reduce((top, sum, index) => (sum * ink > bins[top] * ink ? index : top), 0);
      const tried = QUARTERS.slice(0, 7).map((shift) => ({
        period,
        phase: (bin + 0.5 + shift + period) % period,
        ink,
      }));
      return bestOf(tried, (comb) => strengthOf(profile, comb));
    });
  });
  return bestOf(fits, (combs) => combs.reduce((sum, comb, axis) => sum + strengthOf(profiles[axis], comb), 0));
}

/** The first of those with the highest score. */
export function bestOf<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}
