import { patched } from "../collections";
import { lengthBetween, TOUCH } from "../map/plane";
import type { Point } from "../map/units";
import { isRefusal } from "../refusal";
import { judgeAction } from "../table/verdicts/aiming";
import { lacking } from "../table/verdicts/turn-budget";
import { attackLine, standingBetween } from "../tokens/attack";
import { mayBeWithin } from "../tokens/distance";
import type { Ability } from "./abilities";
import type { Line } from "./map-cache";
import { indexOfBest, type Move, type Place, type Position } from "./position";
import type { Foe, Other } from "./surroundings";
import { OPEN_GROUND, type Recipient, type Worth, worthOfHarm } from "./worth";

/** An action, with the move that comes before it. */
export interface Strike {
  readonly kind: "strike";
  readonly move: Move;
  readonly ability: Ability;
  readonly target?: Other;
  readonly aim?: Point;
  readonly heals: boolean;
  /** The game expects nothing of it. */
  readonly futile: boolean;
  readonly score: number;
}

/** What an attack is worth when the game expects no harm of it, as where people apply the harm themselves. */
const GESTURE = 1e-6;
const REVIVAL = 1;
const HEALING = 0.8;
/** Of the places and aims for an area, only so many of the likeliest are worked out in full. */
const AREAS_TRIED = 12;
const PLACES_FOR_AREAS = 24;

function worthOfHealing(healing: number, { token, fighter }: Other): number {
  const { health, fullHealth, status } = fighter;
  if (healing <= 0 || status.dead || health > fullHealth / 2) return 0;
  // One that the GM has put down stays down.
  if (token.down) return status.down ? REVIVAL : 0;
  return (HEALING * healing) / (healing + health);
}

/** Someone to harm or heal. */
interface Target extends Recipient {
  readonly other: Other;
  readonly menace: number;
}

/** From a half to 1, by the harm that a foe does beside the worst of them. */
function menaceOf({ worstHarm }: Position, other: Other | Foe): number {
  const own = "threat" in other ? Math.max(other.threat.melee, other.threat.shot) : 0;
  return worstHarm > 0 ? (1 + own / worstHarm) / 2 : 1;
}

function targetOf(position: Position, other: Other, ally: boolean): Target {
  const { cache, adjacent } = position;
  let flanked = 0;
  for (const token of ally ? [] : position.nearby.along(other.spot, other.spot, adjacent)) {
    if (token.down || !mayBeWithin(token, other.token, adjacent) || !position.isFriend(token)) continue;
    const { distance, blocked } = cache.map.line(cache.map.spotOf(token), other.spot);
    if (!blocked && distance <= adjacent) flanked++;
  }
  const hasHadTurn = position.hasHadTurn(other.token.id);
  return { other, fighter: other.fighter, ally, flanked, hasHadTurn, menace: menaceOf(position, other) };
}

/** Of what a `Worth` gives. */
function valueTo({ other, ally, menace }: Target, worth: number): number {
  return ally ? worthOfHealing(worth, other) : worth * menace;
}

/** Finds the best thing that a token can do to someone, from anywhere in its reach. */
class StrikeSearch {
  best?: Strike;
  private readonly leastDrawback: number;

  constructor(
    private readonly position: Position,
    private readonly places: readonly Place[],
  ) {
    let least = Infinity;
    for (const { drawback } of places) if (drawback < least) least = drawback;
    this.leastDrawback = least;
  }

  /** Healing of itself, where it stands. An action that takes a target names it as one. */
  weighSelf(ability: Ability, target?: Target): void {
    const { me, cache } = this.position;
    const healing = target ? cache.abilities.worthOf(ability, target).at(0, 0, 0, 0, false) : ability.recovers;
    const worth = worthOfHealing(healing, me);
    if (worth <= 0) return;
    const [move, score] = [{ place: this.places[0], path: [], toll: 0 }, worth - this.leastDrawback];
    this.offer({ kind: "strike", move, ability, target: target?.other, heals: true, futile: false, score });
  }

  weighSingle(ability: Ability, target: Target): void {
    const { position } = this;
    const { known, me, cache, walker } = position;
    const { other, ally } = target;
    const range = (ability.range ?? 0) + TOUCH;
    if (!mayBeWithin(me.spot, other.spot, range + Math.max(1, walker.rate - walker.used.spent))) return;
    const worth = cache.abilities.worthOf(ability, target);
    const usual = valueTo(target, worth.usual);
    if (usual === 0 && (ally || ability.spec.deliberate || ability.use === "hinder")) return;
    // No place is much better than high ground at the target's flank.
    const raised = known.ground.hasHeights || me.token.flying || other.spot.height !== 0;
    const most = Math.max(usual, valueTo(target, raised ? worth.fromAbove : worth.atFlank)) + GESTURE;
    const { top } = this;
    if (most - this.leastDrawback <= top) return;

    const sight = ally ? Infinity : this.sightOf(other);
    const found: Place[] = [];
    const scores: number[] = [];
    for (const place of this.places) {
      if (most - place.drawback <= top) continue;
      const line = cache.map.line(place.spot, other.spot);
      if (line.blocked || line.distance > range) continue;
      if (sight < Infinity && lengthBetween(place.spot.at, other.spot.at) > sight) continue;
      const score = this.scoreAt(target, worth, place, line);
      if (score <= top) continue;
      found.push(place);
      scores.push(score);
    }
    if (found.length === 0) return;
    // Other tokens can only make a line worse, so the places are tried best first until none can win.
    for (let next = indexOfBest(scores); scores[next] > this.top; next = indexOfBest(scores)) {
      const place = found[next];
      scores[next] = -Infinity;
      const line = this.trueLine(place, other, range);
      const move = line.blocked ? undefined : position.moveTo(place);
      if (!move) continue;
      const score = this.scoreAt(target, worth, place, line) - move.toll;
      // Expected harm shows that the game allows it, but for what a condition forbids against one target.
      const inDoubt = usual === 0 || me.token.conditions.length > 0;
      if (!inDoubt || !this.isRefused(ability, move, other))
        this.offer({ kind: "strike", move, ability, target: other, heals: ally, futile: usual === 0, score });
    }
  }

  /** Aims at each foe, and between each two, from the places with the least drawback. */
  weighArea(ability: Ability): void {
    const { position } = this;
    const { known, foes, friends, cache } = position;
    const { grid } = known.ground;
    const { area } = ability.preview;
    const sample = foes[0] && cache.abilities.prospect(ability, foes[0].fighter, OPEN_GROUND);
    const heals = sample !== undefined && sample.healing > sample.harm;
    const wanted = heals ? [position.me, ...friends].filter((each) => worthOfHealing(1, each) > 0) : foes;
    if (!area || wanted.length === 0) return;
    const size = area.feet / grid.feet;
    const reach = area.shape === "radius" ? (ability.range ?? 0) + size : size;
    const inReach = (place: Place): Other[] =>
      wanted.filter(({ spot }) => {
        const { distance, blocked } = cache.map.line(place.spot, spot);
        return !blocked && distance <= reach + TOUCH;
      });
    const ranked = this.places
      .map((place) => ({ place, reached: inReach(place) }))
      .filter(({ reached }) => reached.length > 0)
      .sort((a, b) => b.reached.length - a.reached.length || a.place.drawback - b.place.drawback);
    const { blasts } = cache.map;
    const tries = ranked.slice(0, PLACES_FOR_AREAS).flatMap(({ place, reached }) => {
      const spots = reached.slice(0, 8).map(({ spot }) => spot);
      return blasts.aimsAt(place.spot, area, spots).flatMap((blast) => {
        const worth = this.worthOfArea(ability, place, heals, (other) => blasts.catches(blast, other.spot));
        return worth > 0 ? [{ place, aim: blast.area.aim, score: worth - place.drawback }] : [];
      });
    });
    for (const { place, aim, score } of tries.sort((a, b) => b.score - a.score).slice(0, AREAS_TRIED)) {
      if (score <= this.top) return;
      const move = position.moveTo(place);
      if (move && !this.isRefused(ability, move, undefined, aim))
        this.offer({ kind: "strike", move, ability, aim, heals, futile: false, score: score - move.toll });
    }
  }

  /** Nothing, if it would harm one of its own side or heal a foe. */
  private worthOfArea(ability: Ability, place: Place, heals: boolean, catches: (other: Other) => boolean): number {
    const { me, friends, foes, cache } = this.position;
    const own = ability.preview.area?.shape === "radius" ? [{ ...me, spot: place.spot }, ...friends] : friends;
    const [wanted, spared] = heals ? [own, foes] : [foes, own];
    if (spared.some((other) => !other.fighter.status.dead && catches(other))) return 0;
    const setting = { ...OPEN_GROUND, ally: heals, pressed: place.pressed };
    let worth = 0;
    for (const other of wanted) {
      if (!catches(other)) continue;
      const prospect = cache.abilities.prospect(ability, other.fighter, setting);
      worth += heals
        ? worthOfHealing(prospect.healing, other)
        : worthOfHarm(prospect, other.fighter, 1) * menaceOf(this.position, other);
    }
    return worth;
  }

  private scoreAt(target: Target, worth: Worth, { spot, drawback, pressed }: Place, { distance, cover }: Line): number {
    if (worth.usual === 0) return GESTURE - drawback;
    const flanks = !target.ally && distance <= this.position.adjacent;
    const value = valueTo(target, worth.at(distance, cover, spot.height - target.other.spot.height, pressed, flanks));
    return value > 0 ? value - drawback : -Infinity;
  }

  /** How far off it can count on still seeing a foe: in the dark, no farther than now, unless it needs no light. */
  private sightOf({ spot }: Other): number {
    const { known, me, adjacent } = this.position;
    if (!known.dark && known.ground.terrainAt(spot.at) !== "darkness") return Infinity;
    const { darkvision = 0, torch = 0 } = known.character(me.token.id) ?? {};
    return Math.max(lengthBetween(me.spot.at, spot.at), darkvision, known.dark ? torch : 0, adjacent * Math.SQRT2);
  }

  /** With the tokens that stand in it. Nobody stands between neighbours. */
  private trueLine({ spot }: Place, target: Other, range: number): Line {
    const { known, me, cache, adjacent, nearby } = this.position;
    const bare = cache.map.line(spot, target.spot);
    if (spot.size + target.spot.size === 2 && bare.distance <= adjacent) return bare;
    const from = { id: me.token.id, side: me.token.side, at: spot.at, size: spot.size, elevation: spot.elevation };
    const between = standingBetween(known.ground, from, target.token, nearby.along(spot, target.spot, 0));
    if (between.length === 0 && spot.size + target.spot.size === 2) return bare;
    const { result, distance, cover } = attackLine(known.ground, from, target.token, between, range);
    return { distance, blocked: result === "blocked", cover };
  }

  private get top(): number {
    return this.best?.score ?? -Infinity;
  }

  private offer(strike: Strike): void {
    if (strike.score > this.top) this.best = strike;
  }

  private isRefused({ spec }: Ability, { place }: Move, target?: Other, aim?: Point): boolean {
    const { known, me } = this.position;
    const moved = patched(me.token, { at: place.spot.at, elevation: place.spot.elevation });
    const tokens = known.tokens.map((token) => (token === me.token ? moved : token));
    const aimed = judgeAction(patched(known, { tokens }), moved, { action: spec.id, target: target?.token.id, aim });
    return isRefusal(aimed) || aimed.objection !== undefined;
  }
}

/** The abilities that the rest of the turn pays for. One that costs nothing is used once a turn. */
export function usable({ abilities, left }: Position, usedFree: readonly string[]): Ability[] {
  return abilities.filter(
    ({ spec, preview }) => !lacking(preview.cost, left) && !(usedFree.includes(spec.id) && isFree(preview)),
  );
}

export function isFree({ cost }: Pick<Ability["preview"], "cost">): boolean {
  return Object.keys(cost).length === 0;
}

export function bestStrike(
  position: Position,
  abilities: readonly Ability[],
  places: (position: Position) => readonly Place[],
): Strike | undefined {
  const { me, foes } = position;
  const useful: Ability[] = [];
  let heals = false;
  for (const ability of abilities) {
    heals ||= ability.heals;
    if (ability.recovers > 0 || ability.heals || (ability.range !== undefined && foes.length > 0)) useful.push(ability);
  }
  if (useful.length === 0) return undefined;
  // The weakest come first.
  const targets = foes.map((foe) => targetOf(position, foe, false)).sort((a, b) => a.fighter.health - b.fighter.health);
  for (const other of heals ? [me, ...position.friends] : []) {
    if (worthOfHealing(1, other) > 0) targets.push(targetOf(position, other, true));
  }
  if (targets.length === 0 && worthOfHealing(1, me) === 0) return undefined;
  const anywhere = new StrikeSearch(position, places(position));
  // An action that takes part of the move is made where the token stands.
  const standing = useful.some(({ preview }) => preview.cost.move)
    ? new StrikeSearch(position, [position.here])
    : anywhere;
  for (const ability of useful) {
    const search = ability.preview.cost.move ? standing : anywhere;
    if (ability.range === undefined) search.weighSelf(ability);
    else if (ability.preview.area) search.weighArea(ability);
    else {
      for (const target of targets) {
        if (target.ally && !ability.heals) continue;
        if (target.other !== me) search.weighSingle(ability, target);
        else if (ability.preview.self) search.weighSelf(ability, target);
      }
    }
  }
  return (standing.best?.score ?? -Infinity) > (anywhere.best?.score ?? -Infinity) ? standing.best : anywhere.best;
}
