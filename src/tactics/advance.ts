import { anchorAt, tokenCentre } from "../tokens/footprint";
import type { Ability } from "./abilities";
import type { Spot } from "./map-cache";
import type { Move, Position } from "./position";
import type { Way } from "./way";

/** Somewhere to head for. */
export interface Goal {
  readonly spot: Spot;
  /** Whom it sees there, or last saw there. A search has none. */
  readonly name?: string;
  readonly seen: boolean;
}

interface Heading {
  readonly goal: Goal;
  readonly way: Way;
}

export interface Advance {
  readonly kind: "advance";
  readonly move: Move;
  readonly goal: Goal;
  /** To open at the move's end. */
  readonly door?: string;
  /** An action that gives another move, if that would take it nearer to a foe. */
  readonly ability?: Ability;
}

/** Of several goals, only the ways to so many of the nearest are compared. */
const GOALS_COMPARED = 4;
/** A search heads for one place for so many rounds, in a part of the map about twice this wide. */
const SEARCH_ROUNDS = 4;
const SEARCH_SPAN = 40;
const SEARCH_TRIES = 8;

/** A `share` of the way across the part of the map round a token. */
function searchedAt(centre: number, length: number, share: number): number {
  const middle = Math.round(centre / SEARCH_SPAN) * SEARCH_SPAN;
  const low = Math.max(0, middle - SEARCH_SPAN);
  return low + (share % 1) * (Math.min(length, middle + SEARCH_SPAN) - low);
}

/** Heads for one of the places spread evenly over the map round a token, the same one for some rounds on end. */
function search({ known, me, cache: { map } }: Position): Heading | undefined {
  const { grid } = known.ground;
  const { size } = me.spot;
  const leg = Math.floor(((known.encounter?.round ?? 1) - 1) / SEARCH_ROUNDS);
  const centre = tokenCentre(grid, me.spot);
  for (let i = 0; i < SEARCH_TRIES; i++) {
    // Steps of the plastic number's powers leave no part of a square out for long.
    const n = leg + i * 17;
    const at = anchorAt(grid, size, [
      searchedAt(centre[0], grid.bounds.width, 0.5 + n * 0.7548776662),
      searchedAt(centre[1], grid.bounds.height, 0.5 + n * 0.569840291),
    ]);
    const spot = map.spotOf({ at, size, elevation: 0 });
    const way = map.wayTo(me.spot, me.token.flying, spot, 0);
    if (way) return { goal: { spot, name: undefined, seen: false }, way };
  }
  return undefined;
}

/** The cheapest way to within `range` of one of these. */
function cheapestWay({ me, cache: { map } }: Position, goals: Goal[], range: number): Heading | undefined {
  let best: Heading | undefined;
  if (goals.length > 1) goals.sort((a, b) => map.line(me.spot, a.spot).distance - map.line(me.spot, b.spot).distance);
  for (let i = 0; i < goals.length; i++) {
    const goal = goals[i];
    if (best && (i >= GOALS_COMPARED || map.line(me.spot, goal.spot).distance >= best.way.cost)) break;
    const way = map.wayTo(me.spot, me.token.flying, goal.spot, range);
    if (way && way.cost < (best?.way.cost ?? Infinity)) best = { goal, way };
  }
  return best;
}

/** For a foe in sight; failing that, for where one was last seen; failing that, somewhere to look. */
function headingOf(position: Position, range: number): Heading | undefined {
  const { known, foes, cache } = position;
  const seen: Goal[] = [];
  const lost: Goal[] = [];
  for (const { spot, token } of foes) seen.push({ spot, name: token.name, seen: true });
  for (const place of known.lost) lost.push({ spot: cache.map.spotOf(place), name: place.name, seen: false });
  const heading = cheapestWay(position, seen, range) ?? cheapestWay(position, lost, 1);
  return heading ?? (foes.length > 0 ? undefined : search(position));
}

/** As far along the cheapest way as the turn goes. `range` is that of the token's longest attack. */
export function advance(position: Position, range: number, dash?: Ability): Advance | undefined {
  const { me, cache, adjacent } = position;
  const { map } = cache;
  const heading = position.rooted ? undefined : headingOf(position, range);
  if (!heading) return undefined;
  const { goal, way } = heading;
  const left = position.walker.rate - position.walker.used.spent;
  const ahead = Math.min(way.open.length, Math.ceil(Math.max(0, left)) + 2);

  // An archer stops where the lost place comes into view, to look before it goes on.
  const looks = !goal.seen && goal.name !== undefined && range > adjacent && map.line(me.spot, goal.spot).blocked;
  const view = looks
    ? way.open.slice(0, ahead).findIndex((spot) => !map.line(spot, goal.spot).blocked && position.canReach(spot))
    : -1;
  let move: Move | undefined;
  let opens = false;
  let top = -Infinity;
  for (const stops of position.stops) {
    for (const progress of way.progressOf(stops, view > 0 ? view + 1 : ahead)) {
      if (progress.along <= top) break;
      if (!position.isFree(progress.stop.spot)) continue;
      const place = position.placeAt(progress.stop);
      const score = progress.along - place.drawback;
      const tried = score > top ? position.moveTo(place) : undefined;
      if (!tried || score - tried.toll <= top) continue;
      move = tried;
      top = score - tried.toll;
      opens = progress.opens;
    }
  }
  if (!move) return undefined;
  const arrived = map.line(move.place.spot, goal.spot).distance <= adjacent;
  const tired = !opens && !arrived && view <= 0 && way.cost > left + 1;
  const ability = tired && goal.name !== undefined ? dash : undefined;
  return { kind: "advance", move, goal, door: opens ? way.door?.id : undefined, ability };
}

/** As far from every foe as the turn goes, and out of their sight if it can. */
export function flight(position: Position): Move | undefined {
  const { known, foes, cache } = position;
  const feared = [...foes.map(({ spot }) => spot), ...known.lost.map((place) => cache.map.spotOf(place))];
  if (feared.length === 0) return undefined;
  return position.bestMove(({ spot, drawback }) => {
    const lines = feared.map((other) => cache.map.line(spot, other));
    return Math.min(...lines.map(({ distance, blocked }) => distance + Number(blocked))) - drawback;
  });
}
