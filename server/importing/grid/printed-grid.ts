import { SCENE_LIMITS } from "../../../src/map/limits";
import type { PictureGrid } from "../../../src/map/picture-grid";
import { bestOf, type Comb, fitCombs, peaksOf, periodsToTry, profileOf, strengthsOf } from "./comb";
import { Evidence } from "./evidence";
import { centredOnSlopes, hexesOn } from "./hexes";
import { type Grey, halved, ridgesOf } from "./ridges";
import { divided, multiplied, type Reader, settleMultiple, spreadOf, squareScore } from "./squares";

export interface PrintedGrid {
  readonly grid: PictureGrid;
  readonly sure: boolean;
  /** Whether the lines are too faint or scarce to be told from a pattern in the art. */
  readonly faint: boolean;
  /** Other grids that the lines would fit, the likeliest first. */
  readonly others: readonly PictureGrid[];
}

type Settled = Omit<PrintedGrid, "faint">;

interface Candidate {
  readonly pixels: number;
  /** How much of the picture shows it. */
  readonly score: number;
  /** The work that only the winner is worth. */
  settle(): Settled;
}

/** The picture at one size. Thick lines are thin ones in a smaller copy. */
interface Copy {
  readonly grey: Grey;
  readonly shrink: number;
  readonly evidence: readonly Evidence[];
}

const SHRINKS = [1, 2, 4];
const LEAST_PERIOD = 7;
const LEAST_LINES = 3;
/** A comb's period and phase can be fitted to about this many lines of anything, so those prove nothing. */
const FREE_LINES = 1.5;
const PEAKS = 6;
/** Scores: below the first there is no grid, and below the second it may be a pattern in the art. */
const FAINT = 0.16;
const CLEAR = 0.3;
const CLEAR_HEXES = 0.4;
/** Lines in less of the picture than this may be a tiled floor, whose tiles can be any size. */
const EVERYWHERE = 0.8;

const scaled = ({ period, phase, ink }: Comb, by: number): Comb => ({ period: period * by, phase: phase * by, ink });

function periodRange({ width, height }: Grey): [least: number, most: number] {
  return [
    Math.max(LEAST_PERIOD, Math.max(width, height) / SCENE_LIMITS.spacesAcross),
    Math.min(width, height) / LEAST_LINES,
  ];
}

/** Reads each patch in whichever copy shows the lines best, so that their thickness doesn't count. */
function readerOf(copies: readonly Copy[]): Reader {
  return (axis, comb, weight) => {
    const readings = copies
      .filter(({ shrink }) => shrink === 1 || comb.period / shrink >= LEAST_PERIOD)
      .map(({ evidence, shrink }) => evidence[axis].read(scaled(comb, 1 / shrink), weight));
    return readings[0].map((_, patch) => bestOf(readings, (copy) => copy[patch].mean || -1)[patch]);
  };
}

function squaresOf(combs: readonly Comb[]): PictureGrid {
  const [x, y] = combs.map(({ period, phase }) => phase + period / 2);
  return { kind: "square", pixels: combs[0].period, centre: [x, y] };
}

function settledSquares(copies: readonly Copy[], found: readonly Comb[]): Settled {
  const read = readerOf(copies);
  const { combs, doubt } = settleMultiple(read, found, ...periodRange(copies[0].grey));
  const others = [found, divided(combs, 2), multiplied(read, combs, 2), divided(combs, 3), multiplied(read, combs, 3)];
  return { grid: squaresOf(combs), sure: !doubt && spreadOf(read, combs) >= EVERYWHERE, others: others.map(squaresOf) };
}

function candidatesIn({ grey, shrink, evidence }: Copy, copies: readonly Copy[]): Candidate[] {
  const periods = periodsToTry(...periodRange(grey), Math.max(grey.width, grey.height));
  if (periods.length < 2) return [];
  const profiles = evidence.map(({ ridges }) => profileOf(ridges));
  const strengths = profiles.map((profile) => strengthsOf(profile, periods));
  const discount = (pixels: number): number =>
    Math.max(0, 1 - (FREE_LINES * pixels) / Math.sqrt(grey.width * grey.height));

  return ([1, -1] as const).flatMap((ink) => {
    const [across, down] = strengths.map((axis) => axis[ink]);
    const together = across.map((strength, index) => Math.min(strength, down[index]));
    const squares = peaksOf(together, periods, 2 * PEAKS).map((period): Candidate => {
      const combs = fitCombs(profiles, period, ink);
      const score = discount(period) * squareScore((axis, comb) => evidence[axis].read(comb), combs);
      return {
        pixels: period * shrink,
        score,
        settle: () =>
          settledSquares(
            copies,
            combs.map((comb) => scaled(comb, shrink)),
          ),
      };
    });
    const hexes = [across, down].flatMap((strength, axis) =>
      peaksOf(strength, periods, PEAKS).map((period): Candidate => {
        const [comb] = fitCombs([profiles[axis]], period, ink);
        const { row, stretch, score } = hexesOn(evidence[axis], comb);
        const pixels = 2 * comb.period * shrink;
        const settle = (): Settled => {
          const [x, y] = [comb.phase + comb.period, centredOnSlopes(grey, axis, comb, row)].map((at) => at * shrink);
          const grid: PictureGrid = { kind: axis ? "hex-flat" : "hex-pointy", pixels, centre: axis ? [y, x] : [x, y] };
          return { grid, sure: Math.abs(stretch - 1) < 0.008 && score >= CLEAR_HEXES, others: [] };
        };
        return { pixels, score: discount(2 * period) * score, settle };
      }),
    );
    return [...squares, ...hexes];
  });
}

/** Whether two sizes could come from the same lines, being in a ratio of small whole numbers. */
function akin(a: number, b: number): boolean {
  return [1, 2, 3, 4].some((times) => {
    const ratio = (times * Math.max(a, b)) / Math.min(a, b);
    return Math.abs(ratio / Math.round(ratio) - 1) < (times === 1 ? 0.02 : 0.005);
  });
}

/** Finds evenly spaced thin lines, then prefers those that run through the most of the picture. */
export function findPrintedGrid(picture: Grey): PrintedGrid | undefined {
  let grey = picture;
  const copies = SHRINKS.map((shrink): Copy => {
    if (shrink > 1) grey = halved(grey);
    return { grey, shrink, evidence: [new Evidence(ridgesOf(grey, 0)), new Evidence(ridgesOf(grey, 1))] };
  });
  const candidates = copies.flatMap((copy) => candidatesIn(copy, copies));
  const best: Candidate | undefined = bestOf(candidates, ({ score }) => score);
  if (!best || best.score < FAINT) return undefined;
  const { grid, sure, others } = best.settle();
  const rivals = candidates.filter(({ score, pixels }) => score > 0.8 * best.score && !akin(pixels, grid.pixels));
  const rival = rivals.length > 0 ? [bestOf(rivals, ({ score }) => score).settle().grid] : [];
  const faint = best.score < CLEAR;
  return { grid, sure: sure && !faint && rival.length === 0, faint, others: [...rival, ...others] };
}
