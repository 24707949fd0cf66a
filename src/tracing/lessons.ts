import { type Cells, DIRECTIONS, MARGIN, type Spot } from "./cells";
import type { Random } from "./forest";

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

const DRAWN = 1500;
const SURE = 1500;
const BESIDE = 3000;
const ANYWHERE = 8000;
const TEMPTING = 8000;
const ASKEW = 300;
const STRUCK = 1500;
/** A line this many cells from a wall is no longer that wall. */
const CLEAR = 2.9;
const BESIDE_REACH = 12;
const JITTER = 1;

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
  const anywhere = Array.from({ length: ANYWHERE }, () => ({
    cell: (MARGIN + below(cells.height - 2 * MARGIN)) * cells.width + MARGIN + below(cells.width - 2 * MARGIN),
    direction: random() < 0.3 ? (below(2) * DIRECTIONS) / 2 : below(DIRECTIONS),
  }));

  const isWall = cells.near([...drawn, ...sure, ...unsure], CLEAR);
  const ground = [
    ...some(drawn, BESIDE, beside),
    ...some(sure, BESIDE, beside),
    ...anywhere,
    ...some(tempting, TEMPTING, (spot) => spot),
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
