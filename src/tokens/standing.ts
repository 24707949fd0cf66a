import type { Grid } from "../map/grid";
import type { Ground } from "../map/ground";
import { lengthBetween, TOUCH } from "../map/plane";
import type { Space } from "../map/units";
import { levelDistance, mayBeWithin, type RaisedStand } from "./distance";
import { anchorAt, footprint, isOnMap, tokenCentre } from "./footprint";
import type { Piece } from "./piece";
import { isEnemy } from "./sides";
import { Steps } from "./steps";

/** A token, or one that is about to be made and so has no id. */
export interface Standing extends RaisedStand {
  readonly id?: string;
}

/** The other token, downed or not, that keeps `piece` from stopping where it is. */
export function occupant<Other extends Standing>(
  grid: Grid,
  piece: Standing,
  others: Iterable<Other>,
): Other | undefined {
  for (const other of others) {
    const itself = piece.id !== undefined && other.id === piece.id;
    if (itself || other.elevation !== piece.elevation || !mayBeWithin(piece, other, 0)) continue;
    if (levelDistance(grid, piece, other) < 1 - TOUCH) return other;
  }
  return undefined;
}

/** `occupant` as a quick yes or no, for asking about many places. */
export function freeToStop(grid: Grid, piece: Standing, others: Iterable<Standing>): (at: Space) => boolean {
  const level = [...others].filter(
    (other) => other.elevation === piece.elevation && (piece.id === undefined || other.id !== piece.id),
  );
  if (grid.gridless) return (at) => !occupant(grid, { ...piece, at }, level);
  const keyOf = (space: Space): number => space[1] * grid.columns + space[0];
  const held = new Set(level.flatMap((other) => footprint(grid, other).filter(grid.contains).map(keyOf)));
  return (at) => !footprint(grid, { at, size: piece.size }).some((space) => held.has(keyOf(space)));
}

/** The tokens that `piece` may not pass through, in a game that has any. */
export function barringTheWay<Other extends Piece>({ rules }: Ground, piece: Piece, others: readonly Other[]): Other[] {
  if (rules.pathsBlockedBy === "nobody") return [];
  return others.filter((other) => !other.down && !other.hidden && isEnemy(piece, other));
}

/** Where `piece` can stand that is nearest to `piece.at`, without crossing a wall. Nothing, if that room is full. */
export function nearestFreeSpace(ground: Ground, piece: Standing, others: Iterable<Standing>): Space | undefined {
  const { grid, lattice } = ground;
  const { size } = piece;
  const isFree = freeToStop(grid, piece, others);
  const wanted = isOnMap(grid, piece) ? piece.at : anchorAt(grid, size, tokenCentre(grid, piece));
  const centre = tokenCentre(grid, { at: wanted, size });
  const onWall = (at: Space): boolean =>
    ground.crossings(grid.centre(at), grid.centre(at), (wall) => wall.stopsMovement).length > 0;
  const inProp = (at: Space): boolean => ground.isBlockedAt(grid.centre(at));
  const leavesProp = (from: Space, to: Space): boolean =>
    ground.crossings(grid.centre(from), grid.centre(to), (wall) => wall.stopsMovement && !wall.prop).length === 0;
  if (grid.gridless && isOnMap(grid, { at: wanted, size }) && isFree(wanted) && !onWall(wanted) && !inProp(wanted))
    return wanted;

  const whole = new Steps(ground, { size, flying: false });
  const single = new Steps(ground, { size: 1, flying: false });
  const first = grid.gridless ? grid.spaceAt(centre) : wanted;
  if (!grid.contains(first)) return undefined;
  const away = (at: Space): number => lengthBetween(centre, tokenCentre(grid, { at, size }));
  const met = new Set([lattice.cellOf(first)]);
  for (let ring = [first]; ring.length; ) {
    const found = ring
      .sort((a, b) => away(a) - away(b))
      .find((at) => isFree(at) && whole.fits(at) && !onWall(at) && !inProp(at));
    if (found) return found;
    ring = ring.flatMap((from) => {
      // A space whose centre is on a wall belongs to neither side, so the search may leave it any way.
      const open = onWall(from) ? 0xff : single.from(lattice.cellOf(from));
      const enclosed = inProp(from);
      return grid.directions.flatMap((_, direction) => {
        const to = grid.step(from, direction);
        const passes = enclosed ? leavesProp(from, to) : (open >> direction) & 1;
        if (!passes || !grid.contains(to) || met.has(lattice.cellOf(to))) return [];
        met.add(lattice.cellOf(to));
        return [to];
      });
    });
  }
  return undefined;
}
