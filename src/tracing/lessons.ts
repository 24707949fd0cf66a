import { type Cells, DIRECTIONS, MARGIN, type Spot } from "./cells";
import type { Likeness, Random } from "./forest";
import type { Line } from "./skeleton";

export interface Taught {
  readonly drawn: readonly Spot[];
  readonly struck: readonly Spot[];
  /** The surest finds of the round before. */
  readonly sure: readonly Spot[];
  /** Its other finds, which are taught as neither wall nor ground. */
  readonly unsure: readonly Spot[];
  /** Where it saw some likeness to a wall. Away from its finds, these are the furniture. */
  readonly tempting: readonly Spot[];
}

/** How many spots of each sort are learnt from. */
const DRAWN = 1500;
const SURE = 1500;
const BESIDE = 3000;
const ANYWHERE = 8000;
const TEMPTING = 8000;
/** Of those two sorts, at most one to this many cells: on a small map they would drown its undrawn walls. */
const SPARSE = 10;
const ASKEW = 300;
const STRUCK = 1500;
/** In cells. A line within `JITTER` of a wall is that wall, and one beyond `CLEAR` is not. */
const JITTER = 1;
const CLEAR = 2.9;
const BESIDE_REACH = 12;
const SURE_LENGTH = 18;
const SURE_STRENGTH = 0.55;
const TEMPTING_STRENGTH = 0.15;

/** What one round's finds can teach the next. */
export function sortFinds(
  cells: Cells,
  lines: readonly Line[],
  { strength, direction }: Likeness,
): Pick<Taught, "sure" | "unsure" | "tempting"> {
  const mean = (line: Line): number => line.reduce((sum, cell) => sum + strength[cell], 0) / line.length;
  const isSure = (line: Line): boolean => line.length >= SURE_LENGTH && mean(line) >= SURE_STRENGTH;
  const tempting: Spot[] = [];
  for (let cell = 0; cell < cells.count; cell++)
    if (strength[cell] >= TEMPTING_STRENGTH) tempting.push({ cell, direction: direction[cell] });
  return {
    sure: lines.filter(isSure).flatMap((line) => cells.spotsOf(line)),
    unsure: lines.filter((line) => !isSure(line)).flatMap((line) => cells.spotsOf(line)),
    tempting,
  };
}

/**
 * Spots to learn walls from, and spots to learn the rest from. Of those taken anywhere a few are walls that nobody has
 * drawn yet, but too few to outvote the drawn ones.
 */
export function lessonsFrom(cells: Cells, taught: Taught, random: Random): { walls: Spot[]; others: Spot[] } {
  const { drawn, struck, sure, unsure, tempting } = taught;
  const below = (count: number): number => Math.floor(random() * count);
  const some = (spots: readonly Spot[], count: number, vary: (spot: Spot) => Spot): Spot[] =>
    Array.from({ length: spots.length && count }, () => vary(spots[below(spots.length)])).filter(
      ({ cell }) => cells.inset(cell) >= 0,
    );
  const aside = ({ cell, direction }: Spot, across: number): Spot => ({
    cell: cell + cells.offset(direction, 0, across),
    direction,
  });
  const turned = ({ cell, direction }: Spot, by: number): Spot => ({
    cell,
    direction: (direction + by + DIRECTIONS) % DIRECTIONS,
  });
  const shaken = (spot: Spot): Spot =>
    turned(aside(spot, (random() * 2 - 1) * JITTER), random() < 0.2 ? 2 * below(2) - 1 : 0);
  const beside = (spot: Spot): Spot =>
    turned(
      aside(spot, (2 * below(2) - 1) * (CLEAR + BESIDE_REACH * random() ** 2)),
      random() < 0.3 ? below(DIRECTIONS) : 0,
    );
  const area = (cells.width - 2 * MARGIN) * (cells.height - 2 * MARGIN);
  const anywhere = Array.from({ length: Math.min(ANYWHERE, area / SPARSE) }, () => ({
    cell: (MARGIN + below(cells.height - 2 * MARGIN)) * cells.width + MARGIN + below(cells.width - 2 * MARGIN),
    direction: random() < 0.3 ? (below(2) * DIRECTIONS) / 2 : below(DIRECTIONS),
  }));

  const isWall = cells.near([...drawn, ...sure, ...unsure], CLEAR);
  const ground = [
    ...some(drawn, BESIDE, beside),
    ...some(sure, BESIDE, beside),
    ...anywhere,
    ...some(tempting, Math.min(TEMPTING, area / SPARSE), (spot) => spot),
  ];
  return {
    walls: [...some(drawn, DRAWN, shaken), ...some(sure, SURE, shaken)],
    others: [
      ...ground.filter(({ cell }) => !isWall[cell]),
      ...some(drawn, ASKEW, (spot) => turned(spot, DIRECTIONS / 2 - 1 + below(3))),
      ...some(struck, Math.min(STRUCK, 8 * struck.length), shaken),
    ],
  };
}
