import type { Segment } from "../los/sight/stretches";
import type { GridKind, Wall } from "../map/scene";
import { type Refusal, refuse } from "../refusal";
import type { Cells, Spot } from "./cells";
import { growForest, judgeCells, type Likeness, type Random } from "./forest";
import { lessonsFrom, type Taught } from "./lessons";
import { findLines } from "./lines";
import type { Planes } from "./planes";
import type { Line } from "./skeleton";
import { SAME_WALL, straighten } from "./straighten";

export interface Examples {
  /** The solid ones are learnt from. None is found again. */
  readonly walls: readonly Wall[];
  /** Where there is no wall. */
  readonly struck: readonly Segment[];
  readonly grid: GridKind;
}

export interface Found {
  readonly ok: true;
  readonly walls: readonly Segment[];
  /** How like a wall each cell is. */
  readonly strength: Float32Array;
}

const ROUNDS = 2;

export const NO_EXAMPLES = refuse(
  "no-examples",
  "Draw along a few of the picture's walls first, to show what they look like.",
);

/** The picture's other walls, learnt from these examples alone. The same input always gives the same walls. */
export function findWalls(
  planes: Planes,
  { walls, struck, grid }: Examples,
  onProgress: (done: number) => void = () => {},
): Found | Refusal {
  const { cells } = planes;
  const under = (segments: readonly Segment[]): Spot[] => segments.flatMap((segment) => cells.under(segment));
  const drawn = under(walls.filter(({ kind }) => kind === "wall" || kind === "door" || kind === "secret-door"));
  if (drawn.length === 0) return NO_EXAMPLES;
  const settled = { drawn: cells.near(under(walls), 0), struck: cells.near(under(struck), SAME_WALL) };
  const random = seeded();
  let taught: Taught = { drawn, struck: under(struck), sure: [], unsure: [], tempting: [] };
  let likeness: Likeness | undefined;
  for (let round = 1; ; round++) {
    const lessons = lessonsFrom(cells, taught, random);
    const forest = growForest(planes, lessons.walls, lessons.others, random);
    likeness = judgeCells(planes, forest, likeness, (done) => onProgress((round - 1 + done) / ROUNDS));
    const lines = findLines(cells, likeness, settled).lines();
    if (round === ROUNDS)
      return { ok: true, walls: straighten(cells, lines, walls, grid), strength: likeness.strength };
    taught = { ...taught, ...sortFinds(cells, lines, likeness) };
  }
}

const SURE_STRENGTH = 0.55;
const SURE_LENGTH = 18;
const TEMPTS = 0.15;
const UNSURE = 0;
function sortFinds(
  cells: Cells,
  lines: readonly Line[],
  { strength, direction }: Likeness,
): Pick<Taught, "sure" | "unsure" | "tempting"> {
  const mean = (line: Line): number => line.reduce((sum, cell) => sum + strength[cell], 0) / line.length;
  const isSure = (line: Line): boolean => line.length >= SURE_LENGTH && mean(line) >= SURE_STRENGTH;
  const tempting: Spot[] = [];
  for (let cell = 0; cell < cells.count; cell++)
    if (strength[cell] >= TEMPTS) tempting.push({ cell, direction: direction[cell] });
  return {
    sure: lines.filter(isSure).flatMap((line) => cells.spotsOf(line)),
    unsure: lines.filter((line) => !isSure(line) && mean(line) >= UNSURE).flatMap((line) => cells.spotsOf(line)),
    tempting,
  };
}

function seeded(): Random {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
