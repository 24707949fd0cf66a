import { distanceToSegment } from "../map/plane";
import type { Space } from "../map/units";
import { canReachDoor } from "../table/verdicts/door-reach";
import { anchorAt, tokenCentre } from "../tokens/footprint";
import { walkPath } from "../tokens/path";
import type { Move, Position } from "./position";
import { isShutDoor, type Spot, type Way } from "./survey";

/** Somewhere to head for. */
export interface Goal {
  readonly spot: Spot;
  /** Whom it sees there, or last saw there. A search has none. */
  readonly name?: string;
  readonly seen: boolean;
}

export interface Advance {
  readonly move: Move;
  readonly goal: Goal;
  /** To open at the move's end. */
  readonly door?: string;
  /** Whether another move would take it farther. */
  readonly tired: boolean;
}

/** Of several goals, only the ways to so many of the nearest are compared. */
const GOALS_COMPARED = 4;
/** A search heads for one place for so many rounds, in a part of the map about twice this wide. */
const SEARCH_ROUNDS = 4;
const SEARCH_SPAN = 40;
const SEARCH_TRIES = 8;

/** Places spread evenly over the map round a token, the same ones for some rounds on end. */
function searchGoals({ known, me, study }: Position): Goal[] {
  const { grid } = known.ground;
  const leg = Math.floor(((known.encounter?.round ?? 1) - 1) / SEARCH_ROUNDS);
  const centre = tokenCentre(grid, me.spot);
  const along = (axis: number, length: number, share: number): number => {
    const middle = Math.round(centre[axis] / SEARCH_SPAN) * SEARCH_SPAN;
    const [low, high] = [Math.max(0, middle - SEARCH_SPAN), Math.min(length, middle + SEARCH_SPAN)];
    return low + (share % 1) * (high - low);
  };
  return Array.from({ length: SEARCH_TRIES }, (_, i) => {
    // Steps of the plastic number's powers leave no part of a square out for long.
    const n = leg + i * 17;
    const at = anchorAt(grid, me.spot.size, [
      along(0, grid.bounds.width, 0.5 + n * 0.7548776662),
      along(1, grid.bounds.height, 0.5 + n * 0.569840291),
    ]);
    return { spot: study.survey.spotOf({ at, size: me.spot.size, elevation: 0 }), seen: false };
  });
}

/** The cheapest way to a foe in sight; failing that, to where one was last seen; failing that, somewhere to look. */
function cheapestWay(position: Position, range: number): { goal: Goal; way: Way } | undefined {
  const { known, me, foes, study } = position;
  const { survey } = study;
  const wayTo = ({ spot, seen }: Goal): Way | undefined =>
    survey.wayTo(me.spot, me.token.flying, spot, seen ? range : 1);
  const away = ({ spot }: Goal): number => survey.line(me.spot, spot).distance;
  const seen = foes.map(({ spot, token }): Goal => ({ spot, name: token.name, seen: true }));
  const lost = known.lost.map((place): Goal => ({ spot: survey.spotOf(place), name: place.name, seen: false }));
  for (const goals of [seen, lost]) {
    let best: { goal: Goal; way: Way } | undefined;
    for (const [i, goal] of goals.sort((a, b) => away(a) - away(b)).entries()) {
      if (best && (i >= GOALS_COMPARED || away(goal) >= best.way.cost)) break;
      const way = wayTo(goal);
      if (way && way.cost < (best?.way.cost ?? Infinity)) best = { goal, way };
    }
    if (best) return best;
  }
  if (foes.length > 0) return undefined;
  for (const goal of searchGoals(position)) {
    const way = survey.wayTo(me.spot, me.token.flying, goal.spot, 0);
    if (way) return { goal, way };
  }
  return undefined;
}

/** The shut door that bars a step. */
function doorAcross({ known: { ground }, me }: Position, from: Space, to: Space): string | undefined {
  const { size } = me.spot;
  const [start, end] = [from, to].map((at) => tokenCentre(ground.grid, { at, size }));
  const span = size + 1;
  const away = (wall: { from: Space; to: Space }): number =>
    distanceToSegment(start, wall.from, wall.to) + distanceToSegment(end, wall.from, wall.to);
  return ground.walls
    .inBox(start[0] - span, start[1] - span, start[0] + span, start[1] + span)
    .filter(({ wall }) => isShutDoor(wall) && canReachDoor(ground, { at: from, size }, wall))
    .sort((a, b) => away(a.wall) - away(b.wall) || (a.id < b.id ? -1 : 1))[0]?.id;
}

/** As far along the cheapest way as the turn goes. `range` is that of the token's longest attack. */
export function advance(position: Position, range: number): Advance | undefined {
  const { known, me, study } = position;
  const { ground } = known;
  const { survey } = study;
  const found = position.rooted ? undefined : cheapestWay(position, range);
  if (!found) return undefined;
  const { goal, way } = found;
  const whole = [me.spot.at, ...way.path];
  const { strides, barred } = walkPath(ground, me.token, way.path);
  const door = barred && doorAcross(position, whole[strides.length], whole[strides.length + 1]);
  const doorWall = door && ground.walls.get(door)?.wall;

  // Each place counts as far along as the way's space that it is on, or next to.
  const { rate, used } = position.walker;
  const ahead = whole.slice(0, Math.min(strides.length, Math.ceil(Math.max(0, rate - used.spent)) + 1) + 1);
  const marks = ahead.map((at) => survey.spotOf({ at, size: me.spot.size, elevation: me.spot.elevation }));
  // An archer stops where the lost place comes into view, to look before it goes on.
  const looks =
    !goal.seen && goal.name !== undefined && range > position.adjacent && survey.line(me.spot, goal.spot).blocked;
  const view = looks
    ? marks.findIndex(
        (spot) => !survey.line(spot, goal.spot).blocked && position.places.some((place) => place.spot === spot),
      )
    : -1;
  if (view > 0) marks.length = view + 1;
  const move = position.bestMove(({ spot, drawback }) => {
    if (doorWall && marks.length > strides.length && canReachDoor(ground, spot, doorWall))
      return marks.length - drawback;
    for (let i = marks.length - 1; i >= 0; i--) {
      const off = Math.max(Math.abs(spot.at[0] - marks[i].at[0]), Math.abs(spot.at[1] - marks[i].at[1]));
      if (off > 1) continue;
      const climb = Math.abs(spot.height - goal.spot.height) * Number(me.token.flying);
      if (off === 0) return i - climb - drawback;
      if (survey.isStep(spot, marks[i])) return i - 1.25 - climb - drawback;
    }
    return undefined;
  });
  if (!move) return undefined;
  const opens = doorWall && canReachDoor(ground, move.place.spot, doorWall);
  const arrived = survey.line(move.place.spot, goal.spot).distance <= position.adjacent;
  return {
    move,
    goal,
    door: opens ? door : undefined,
    tired: !opens && !arrived && view <= 0 && way.cost > rate - used.spent + 1,
  };
}

/** As far from every foe as the turn goes, and out of their sight if it can. */
export function flight(position: Position): Move | undefined {
  const { known, foes, study } = position;
  const feared = [...foes.map(({ spot }) => spot), ...known.lost.map((place) => study.survey.spotOf(place))];
  if (feared.length === 0) return undefined;
  return position.bestMove(({ spot, drawback }) => {
    const lines = feared.map((other) => study.survey.line(spot, other));
    return Math.min(...lines.map(({ distance, blocked }) => distance + Number(blocked))) - drawback;
  });
}
