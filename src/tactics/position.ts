import type { Space } from "../map/units";
import type { Budgets } from "../rules/game";
import type { Temper } from "../table/records/play";
import { judgeMove, usedBy } from "../table/verdicts/moves";
import { leftOf } from "../table/verdicts/turn-budget";
import type { TokenView } from "../table/view/records";
import { rateOf } from "../tokens/budget";
import { mayBeWithin } from "../tokens/distance";
import { splitLegs } from "../tokens/path";
import { barringTheWay, occupant } from "../tokens/standing";
import type { Ability } from "./abilities";
import type { Spot, Stop, Walker } from "./map-cache";
import type { SideKnowledge } from "./side-knowledge";
import { type Foe, Surroundings, type TurnCache } from "./surroundings";

/** A free spot in reach. Its `drawback` is weighed against what can be done from it. */
export interface Place {
  readonly stop: Stop;
  readonly spot: Spot;
  readonly drawback: number;
  /** How many foes are next to it. */
  readonly pressed: number;
}

export interface Move {
  readonly place: Place;
  readonly path: readonly Space[];
  /** What the blows that it invites on the way add to the place's drawback. */
  readonly toll: number;
}

/** The spots of the tokens that may be in the way. */
interface Crowd {
  readonly spots: readonly Spot[];
  /** Where each token has one space of its own, two overlap only on the same spot. */
  readonly oneToASpot: boolean;
}

// Weights, in shares of a fighter's health.
const CAUTION: Record<Temper, number> = { charge: 0.03, guard: 0, flee: 0.03, skirmish: 1.2 };
const PARTING_BLOW = 1.5;
const DOORWAY = 0.03;
/** For each space from the nearest foe. */
const EAGERNESS: Record<Temper, number> = { charge: 0.003, guard: 0, flee: 0.003, skirmish: 0 };
const STEP = 0.0002;
/** A foe that must move before it can do harm may well find someone else. */
const AFTER_A_MOVE = 0.6;

/** The first, of equal ones. */
export function indexOfBest(scores: readonly number[]): number {
  let best = 0;
  for (let i = 1; i < scores.length; i++) if (scores[i] > scores[best]) best = i;
  return best;
}

/** One token at one moment of its turn: what it can still do, where it can go, and how good each place is. */
export class Position extends Surroundings {
  readonly left: Budgets;
  readonly abilities: readonly Ability[];
  readonly walker: Walker;
  /** Whether it can't move at all. */
  readonly rooted: boolean;
  private readonly caution: number;
  private readonly eagerness: number;
  private found?: readonly Place[];
  private crowd?: Crowd;
  /** The foes whose reach this turn's move could leave. */
  private readonly gripping: readonly Foe[];
  private reached?: readonly (readonly Stop[])[];

  constructor(known: SideKnowledge, token: TokenView, cache: TurnCache, stuck = false) {
    super(known, token, cache);
    const { ground } = known;
    const { map, abilities } = cache;
    this.left = leftOf(ground.grid, token);
    this.abilities = abilities.of(this.me.fighter, this.left);
    const rate = rateOf(ground.grid, token);
    const used = usedBy(known, token);
    const barring: Spot[] = [];
    for (const other of barringTheWay(ground, token, known.tokens)) {
      if (mayBeWithin(token, other, Math.max(1, rate - used.spent))) barring.push(map.spotOf(other));
    }
    const farthest = Math.max(1, rate - used.spent) + 1;
    this.gripping = this.foes.filter(({ grip, spot }) => grip > 0 && mayBeWithin(token, spot, farthest + grip));
    this.walker = { from: this.me.spot, flying: token.flying, rate, used, barring };

    this.caution = CAUTION[this.temper] / Math.max(1, this.foes.length);
    this.eagerness = EAGERNESS[this.temper];
    this.rooted = stuck || token.speed === 0;
  }

  /** Its own comes first. */
  get places(): readonly Place[] {
    this.found ??= this.placesAmong();
    return this.found;
  }

  get here(): Place {
    return this.found?.[0] ?? this.placeAt({ spot: this.me.spot, cost: 0, path: [] });
  }

  /** The way to a place, if the rules allow it. */
  moveTo(place: Place): Move | undefined {
    const { known, me } = this;
    if (place.spot === me.spot) return { place, path: [], toll: 0 };
    const move = this.safestWayTo(place);
    // A condition may forbid a move that the map allows, and with no grid a straight leg may run into someone.
    const inDoubt = known.ground.grid.gridless || me.token.conditions.length > 0;
    return inDoubt && judgeMove(known, me.token, move.path, place.spot.elevation).objection ? undefined : move;
  }

  private safestWayTo(place: Place): Move {
    const { walker } = this;
    const { map } = this.cache;
    let path = map.pathTo(walker, place.stop);
    const passed = this.gripping.length > 0 ? this.passedOn(path, place.spot) : [];
    if (passed.length === 0) return { place, path, toll: 0 };
    const safe = (spot: Spot): boolean => passed.every((foe) => !this.grips(foe, spot) || this.grips(foe, place.spot));
    path = map.detour(walker, place.stop, safe) ?? path;
    const toll = this.passedOn(path, place.spot).reduce((sum, { threat }) => sum + PARTING_BLOW * threat.parting, 0);
    return { place, path, toll };
  }

  /** The move that scores best, less its toll, of those to a place that has a score. */
  bestMove(score: (place: Place) => number | undefined): Move | undefined {
    const { places } = this;
    const scores: number[] = [];
    for (const place of places) scores.push(score(place) ?? -Infinity);
    let best: Move | undefined;
    let top = -Infinity;
    for (;;) {
      const next = indexOfBest(scores);
      if (scores[next] <= top) return best;
      const move = this.moveTo(places[next]);
      if (move && scores[next] - move.toll > top) [best, top] = [move, scores[next] - move.toll];
      scores[next] = -Infinity;
    }
  }

  private crowdRound(): Crowd {
    const { known, me, walker } = this;
    const farthest = Math.max(walker.rate, walker.rate - walker.used.spent) + 1;
    const spots: Spot[] = [];
    let oneToASpot = !known.ground.grid.gridless && me.spot.size === 1;
    for (const token of known.tokens) {
      if (token.id === me.token.id || !mayBeWithin(me.token, token, farthest)) continue;
      spots.push(this.cache.map.spotOf(token));
      oneToASpot &&= token.size === 1;
    }
    return { spots, oneToASpot };
  }

  /** The foes whose reach a path enters and leaves again. Those that it only leaves count against its end. */
  private passedOn(path: readonly Space[], end: Spot): Foe[] {
    const { spot: from } = this.me;
    const steps = this.known.ground.grid.gridless ? splitLegs(from.at, path) : path;
    const between = steps.map((at) => this.cache.map.spotOf({ at, size: from.size, elevation: from.elevation }));
    const spots = [from, ...between, end];
    return this.gripping.filter((foe) => {
      if (this.grips(foe, from) && !this.grips(foe, end)) return false;
      return spots.some((spot, i) => i > 0 && this.grips(foe, spots[i - 1]) && !this.grips(foe, spot));
    });
  }

  /** Its own, and those next to it. */
  get placesAround(): readonly Place[] {
    const { me, adjacent, cache } = this;
    return this.placesAmong(
      ({ spot }) => mayBeWithin(spot, me.spot, 0) && cache.map.line(spot, me.spot).distance <= adjacent,
    );
  }

  private placesAmong(wanted?: (stop: Stop) => boolean): Place[] {
    const places = [this.here];
    if (this.rooted) return places;
    for (const stops of this.stops) {
      for (let i = 0; i < stops.length; i++) {
        const stop = stops[i];
        if (stop.spot !== this.me.spot && (!wanted || wanted(stop)) && this.isFree(stop.spot))
          places.push(this.placeAt(stop));
      }
    }
    return places;
  }

  /** For each elevation that is worth weighing. Other tokens may hold some. */
  get stops(): readonly (readonly Stop[])[] {
    if (!this.reached) {
      const { walker, cache } = this;
      const other = this.otherElevation();
      const level = cache.map.stopsOf(walker);
      this.reached = other === walker.from.elevation ? [level] : [level, cache.map.stopsOf(walker, other)];
    }
    return this.reached;
  }

  isFree(spot: Spot): boolean {
    if (spot === this.me.spot) return true;
    this.crowd ??= this.crowdRound();
    const { spots, oneToASpot } = this.crowd;
    if (!oneToASpot) return !occupant(this.known.ground.grid, spot, spots);
    for (let i = 0; i < spots.length; i++) if (spots[i] === spot) return false;
    return true;
  }

  canReach(spot: Spot): boolean {
    return this.isFree(spot) && this.stops.some((stops) => stops.some((stop) => stop.spot === spot));
  }

  /** A flyer also weighs going as far as it can towards the nearest foe's height. */
  private otherElevation(): number {
    const { token, spot } = this.me;
    if (!token.flying || this.foes.length === 0) return token.elevation;
    const nearest = this.foes[indexOfBest(this.foes.map((foe) => -this.cache.map.line(spot, foe.spot).distance))];
    const most = Math.max(0, Math.floor(this.walker.rate - this.walker.used.spent));
    const rise = Math.max(-most, Math.min(most, nearest.spot.height - spot.height));
    return Math.max(Math.min(0, token.elevation), token.elevation + rise);
  }

  placeAt(stop: Stop): Place {
    const { foes, me, adjacent } = this;
    const { map } = this.cache;
    const { spot } = stop;
    let danger = 0;
    let parting = 0;
    let pressed = 0;
    let nearest = foes.length > 0 ? Infinity : 0;
    for (let i = 0; i < foes.length; i++) {
      const foe = foes[i];
      const { distance, blocked, cover } = map.line(spot, foe.spot);
      const { melee, shot, shotAtCover, range } = foe.threat;
      if (distance <= adjacent && !blocked) pressed++;
      if (distance < nearest) nearest = distance;
      // Nearer is always a little worse, so that there is a way to back off.
      const blow = distance <= foe.charge ? melee * (1 - (1 - AFTER_A_MOVE) * (distance / foe.charge)) : 0;
      const shots = (blocked || cover > 0 ? shotAtCover : shot) * (distance <= range && !blocked ? 1 : AFTER_A_MOVE);
      danger += Math.max(blow, shots) + blow / 4;
      if (foe.grip > 0 && this.grips(foe, me.spot) && !this.grips(foe, spot)) parting += foe.threat.parting;
    }
    const inTheWay = this.hasCompany && map.isDoorway(spot);
    const drawback =
      this.caution * danger +
      this.eagerness * nearest +
      PARTING_BLOW * parting +
      (inTheWay ? DOORWAY : 0) +
      STEP * stop.cost;
    return { stop, spot, drawback, pressed };
  }
}
