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
class Crowd {
  private readonly tokens: Standing[] = [];
  /** By elevation, the spaces that are held. */
  private readonly held = new Map<number, Set<number>>();

  constructor(
    private readonly grid: Grid,
    tokens: Iterable<Standing>,
  ) {
    for (const token of tokens) this.add(token);
  }

  add(token: Standing): void {
    const { grid } = this;
    const held = this.held.get(token.elevation) ?? new Set();
    this.held.set(token.elevation, held);
    if (grid.gridless) this.tokens.push(token);
    else for (const space of footprint(grid, token)) if (grid.contains(space)) held.add(this.keyOf(space));
  }

  hasRoomFor(stand: RaisedStand): boolean {
    if (this.grid.gridless) return !occupant(this.grid, stand, this.tokens);
    const held = this.held.get(stand.elevation);
    if (!held) return true;
    if (held.has(this.keyOf(stand.at))) return false;
    return stand.size === 1 || !footprint(this.grid, stand).some((space) => held.has(this.keyOf(space)));
  }

  private keyOf(space: Space): number {
    return space[1] * this.grid.columns + space[0];
  }
}

function besides({ id }: Standing, others: Iterable<Standing>): Standing[] {
  return [...others].filter((other) => id === undefined || other.id !== id);
}

/** Whether `piece` may stop at a space. */
export function freeToStop(grid: Grid, piece: Standing, others: Iterable<Standing>): (at: Space) => boolean {
  const crowd = new Crowd(grid, besides(piece, others));
  return (at) => crowd.hasRoomFor({ at, size: piece.size, elevation: piece.elevation });
}

/** The tokens that `piece` may not pass through, in a game that has any. */
export function barringTheWay<Other extends Piece>({ rules }: Ground, piece: Piece, others: readonly Other[]): Other[] {
  if (rules.pathsBlockedBy === "nobody") return [];
  return others.filter((other) => !other.down && !other.hidden && isEnemy(piece, other));
}

/** Where a token of this size can stand, nearest to `wanted` first and without crossing a wall. */
function* placesRound(ground: Ground, size: number, wanted: Space, isFree: (at: Space) => boolean): Generator<Space> {
  const { grid, lattice } = ground;
  const centre = tokenCentre(grid, { at: wanted, size });
  const onWall = (at: Space): boolean =>
    ground.crossings(grid.centre(at), grid.centre(at), (wall) => wall.stopsMovement).length > 0;
  const inProp = (at: Space): boolean => ground.isBlockedAt(grid.centre(at));
  const leavesProp = (from: Space, to: Space): boolean =>
    ground.crossings(grid.centre(from), grid.centre(to), (wall) => wall.stopsMovement && !wall.prop).length === 0;
  if (grid.gridless && isOnMap(grid, { at: wanted, size }) && isFree(wanted) && !onWall(wanted) && !inProp(wanted))
    yield wanted;

  const whole = new Steps(ground, { size, flying: false });
  const single = new Steps(ground, { size: 1, flying: false });
  const first = grid.gridless ? grid.spaceAt(centre) : wanted;
  if (!grid.contains(first)) return;
  const away = (at: Space): number => lengthBetween(centre, tokenCentre(grid, { at, size }));
  const met = new Set([lattice.cellOf(first)]);
  for (let ring = [first]; ring.length; ) {
    for (const at of ring.sort((a, b) => away(a) - away(b))) {
      if (isFree(at) && whole.fits(at) && !onWall(at) && !inProp(at)) yield at;
    }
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
}

/** Finds room for tokens one after another. Nobody leaves meanwhile, so each search goes on from the last at its spot. */
export class Floor {
  private readonly crowd: Crowd;
  private readonly searches = new Map<string, Generator<Space>>();

  constructor(
    private readonly ground: Ground,
    standing: Iterable<Standing>,
  ) {
    this.crowd = new Crowd(ground.grid, standing);
  }

  /** Takes the free space that is nearest to `at`. Nothing, if that room is full. */
  take({ at, size, elevation }: RaisedStand): Space | undefined {
    const { ground, crowd } = this;
    const { grid } = ground;
    const wanted = isOnMap(grid, { at, size }) ? at : anchorAt(grid, size, tokenCentre(grid, { at, size }));
    const key = `${wanted} ${size} ${elevation}`;
    const isFree = (space: Space): boolean => crowd.hasRoomFor({ at: space, size, elevation });
    const search = this.searches.get(key) ?? placesRound(ground, size, wanted, isFree);
    this.searches.set(key, search);
    const found: Space | undefined = search.next().value;
    if (found) crowd.add({ at: found, size, elevation });
    return found;
  }
}

/** Where `piece` can stand that is nearest to `piece.at`, without crossing a wall. Nothing, if that room is full. */
export function nearestFreeSpace(ground: Ground, piece: Standing, others: Iterable<Standing>): Space | undefined {
  return new Floor(ground, besides(piece, others)).take(piece);
}
