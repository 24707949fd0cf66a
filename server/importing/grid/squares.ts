import { bestOf, type Comb } from "./comb";
import { coverage, type Reading, type Weight } from "./evidence";

/** The two combs of a square grid: across and down. */
type Combs = readonly Comb[];
export type Reader = (axis: number, comb: Comb, weight?: Weight) => Reading[];

/** Floor tiles come two or three to a space; a heavier line comes every four, five or ten spaces. */
const TILINGS = [2, 3];
const MULTIPLES = [...TILINGS, 4, 5, 6, 7, 10, 11, 13];

export function squareScore(read: Reader, combs: Combs): number {
  return Math.min(...combs.map((comb, axis) => coverage(read(axis, comb))));
}

/** The share of the picture's patches in which both sets of lines show. A printed grid runs through nearly all. */
export function spreadOf(read: Reader, combs: Combs): number {
  const [across, down] = combs.map((comb, axis) => read(axis, comb).map(({ mean, error }) => mean / error));
  const strengths = across.map((strength, patch) => Math.min(strength, down[patch])).filter(Number.isFinite);
  return strengths.filter((strength) => strength > 2).length / Math.max(1, strengths.length);
}

export function divided(combs: Combs, step: number): Combs {
  return combs.map(({ period, phase, ink }) => ({ period: period / step, phase: phase % (period / step), ink }));
}

/** The strongest choice of every `step`th line. */
export function multiplied(read: Reader, combs: Combs, step: number): Combs {
  return combs.map((comb, axis) => thinned(read, axis, comb, step).comb);
}

interface Thinned {
  readonly comb: Comb;
  readonly kept: readonly Reading[];
  readonly between: readonly Reading[];
}

/** The strongest choice of every `step`th line, with how those lines read and how the others do. */
function thinned(read: Reader, axis: number, comb: Comb, step: number): Thinned {
  const choices = Array.from({ length: step }, (_, first) => {
    const every = { ...comb, period: step * comb.period, phase: comb.phase + first * comb.period };
    return { first, comb: every, kept: read(axis, comb, (n) => Number(n % step === first)) };
  });
  const best = bestOf(choices, ({ kept }) => kept.reduce((sum, { mean }) => sum + (mean || 0), 0));
  return { ...best, between: read(axis, comb, (n) => Number(n % step !== best.first)) };
}

/** Above 1 if every `step`th line is the grid, and the lines between are a floor's pattern or nothing at all. */
function caseForThinning(axes: readonly Thinned[], step: number): number {
  // A wall gives one strong line, so a patch speaks only when both axes agree.
  const patches = axes[0].kept
    .map((_, patch) => axes.map(({ kept, between }) => [kept[patch], between[patch]]))
    .filter((pairs) => pairs.flat().every(({ mean }) => Number.isFinite(mean)))
    .filter((pairs) => pairs.every((pair) => pair.some(({ mean, error }) => mean > 2.5 * error)));
  const lead = (test: (a: Reading, b: Reading) => boolean): number => {
    const forKept = patches.filter((pairs) => pairs.every(([kept, between]) => test(kept, between))).length;
    const against = patches.filter((pairs) => pairs.every(([kept, between]) => test(between, kept))).length;
    return (forKept - against) / (patches.length + 6);
  };
  const alone = lead((a, b) => b.mean < 0.4 * a.mean && a.mean - b.mean > 2 * Math.hypot(a.error, b.error));
  const heavier = TILINGS.includes(step) ? lead((a, b) => b.mean < 0.9 * a.mean) : 0;
  return Math.max(alone / 0.12, heavier / 0.33);
}

/** Whether the lines that would cut each space into `step` show about as widely as the combs' own. */
function showsBetween(read: Reader, combs: Combs, step: number): boolean {
  const between = combs.map((comb, axis) =>
    coverage(read(axis, { ...comb, period: comb.period / step }, (n) => Number(n % step !== 0))),
  );
  return Math.min(...between) > 0.87 * squareScore(read, combs);
}

/**
 * A grid's lines are also found by combs of half or twice its period, and so on. This settles which one it is.
 * `doubt` is set where the answer was close.
 */
export function settleMultiple(
  read: Reader,
  found: Combs,
  least: number,
  most: number,
): { combs: Combs; doubt: boolean } {
  const thin = (combs: Combs, step: number): { combs: Combs; merit: number } => {
    const axes = combs.map((comb, axis) => thinned(read, axis, comb, step));
    // A few walls can pass for a grid of few lines.
    const discount = 1 - (step * combs[0].period) / (1.5 * most);
    return { combs: axes.map(({ comb }) => comb), merit: discount * caseForThinning(axes, step) };
  };
  const score = squareScore(read, found);
  const isLined = (step: number): boolean =>
    squareScore(read, divided(found, step)) > 0.8 * score && thin(divided(found, step), step).merit < 1;

  const finest = MULTIPLES.findLast((step) => found[0].period / step >= least && isLined(step));
  let combs = finest ? divided(found, finest) : found;
  for (;;) {
    const tried = MULTIPLES.filter((step) => step * combs[0].period <= most).map((step) => thin(combs, step));
    const better = tried.find(({ merit }) => merit > 1);
    // Tiles of half a space are so common that a hint of them is enough for doubt.
    if (!better) return { combs, doubt: tried.some(({ merit }, i) => merit > (MULTIPLES[i] === 2 ? 0.33 : 0.7)) };
    // A repeating texture can make every other line of a grid look heavier. Tiles would stop where their floor does.
    const step = MULTIPLES[tried.indexOf(better)];
    if (TILINGS.includes(step) && showsBetween(read, better.combs, step)) return { combs, doubt: true };
    combs = better.combs;
  }
}
