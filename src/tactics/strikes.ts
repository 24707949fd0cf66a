import { patched } from "../collections";
import { lengthBetween, TOUCH } from "../map/plane";
import type { Point } from "../map/units";
import { isRefusal } from "../refusal";
import { judgeAction } from "../table/verdicts/aiming";
import { lacking } from "../table/verdicts/turn-budget";
import { attackLine, standingBetween } from "../tokens/attack";
import { type Ability, type Fighter, OPEN_GROUND, type Prospect } from "./abilities";
import { indexOfBest, type Move, type Other, type Place, type Position } from "./position";
import type { Line } from "./survey";

/** An action, with the move that comes before it. */
export interface Strike {
  readonly move: Move;
  readonly ability: Ability;
  readonly target?: Other;
  readonly aim?: Point;
  readonly heals: boolean;
  readonly score: number;
}

/** What an attack is worth when the game expects no harm of it, as where people apply the harm themselves. */
const GESTURE = 1e-6;
/** So that among equal shares, more harm wins. */
const OVERKILL = 0.01;
const REVIVAL = 1;
const HEALING = 0.8;
/** Of the places and aims for an area, only so many of the likeliest are worked out in full. */
const AREAS_TRIED = 12;
const PLACES_FOR_AREAS = 24;

/** The share of a foe's remaining health that it is expected to take, which is why the hurt are finished. */
function worthOfHarm({ harm, chance }: Prospect, { health, fullHealth }: Fighter, times: number): number {
  const share = Math.min(harm / Math.max(1, health), Math.max(chance, harm / fullHealth));
  return times * (share + (OVERKILL * harm) / fullHealth);
}

function worthOfHealing(healing: number, { token, fighter }: Other): number {
  const { health, fullHealth, status } = fighter;
  if (healing <= 0 || status.dead || health > fullHealth / 2) return 0;
  // One that the GM has put down stays down.
  if (token.down) return status.down ? REVIVAL : 0;
  return (HEALING * healing) / (healing + health);
}

/** What one ability is worth against one target. */
class Aiming {
  /** From beside it on open ground, without yet counting among those round it. */
  readonly usual: number;
  private readonly prospects: Map<number, Prospect>;
  private readonly flanked: number = 0;
  private readonly hasHadTurn: boolean;
  /** Most places differ only in distance and cover. */
  private readonly plain: number[] = [];

  constructor(
    private readonly position: Position,
    private readonly ability: Ability,
    private readonly target: Other,
    private readonly heals: boolean,
    private readonly menace: number,
  ) {
    const { known, me, friends, study, adjacent } = position;
    for (const { token, spot } of friends) {
      if (heals || token.down) continue;
      const { distance, blocked } = study.survey.line(spot, target.spot);
      if (!blocked && distance <= adjacent) this.flanked++;
    }
    this.hasHadTurn = known.encounter?.order.find(({ token }) => token === target.token.id)?.hasHadTurn ?? false;
    this.prospects = study.abilities.prospectsOf(ability, target.fighter);
    this.usual = this.worthAt(target === me ? 0 : 1, 0, 0, 0, false);
  }

  worthAt(distance: number, cover: number, height: number, pressed: number, flanks: boolean): number {
    const { ability, target, heals, hasHadTurn } = this;
    const setting = {
      distance,
      cover,
      height,
      pressed,
      flanked: this.flanked + Number(flanks),
      ally: heals,
      hasHadTurn,
    };
    const prospect = this.position.study.abilities.prospect(ability, target.fighter, setting, this.prospects);
    if (heals) return worthOfHealing(prospect.healing, target);
    return worthOfHarm(prospect, target.fighter, ability.times) * this.menace;
  }

  scoreAt({ spot, drawback, pressed }: Place, distance: number, cover: number): number {
    if (this.usual === 0) return GESTURE - drawback;
    const height = spot.height - this.target.spot.height;
    const beside = distance <= this.position.adjacent;
    const index = height === 0 && pressed === 0 && cover < 2 && !beside ? 2 * Math.ceil(distance) + cover : -1;
    let worth = index < 0 ? undefined : this.plain[index];
    if (worth === undefined) {
      worth = this.worthAt(distance, cover, height, pressed, beside && !this.heals);
      if (index >= 0) this.plain[index] = worth;
    }
    return worth > 0 ? worth - drawback : -Infinity;
  }
}

/** Finds the best thing that a token can do to someone, from anywhere in its reach. */
class StrikeSearch {
  best?: Strike;
  private readonly leastDrawback: number;

  constructor(
    private readonly position: Position,
    private readonly places: readonly Place[],
  ) {
    this.leastDrawback = places.reduce((least, { drawback }) => Math.min(least, drawback), Infinity);
  }

  weighRecovery(ability: Ability): void {
    const { position } = this;
    const worth = worthOfHealing(ability.recovers, position.me);
    const move = { place: this.places[0], path: [], toll: 0 };
    if (worth > 0) this.offer({ move, ability, heals: true, score: worth - this.leastDrawback });
  }

  weighSingle(ability: Ability, target: Other, heals: boolean): void {
    const { position } = this;
    const { known, me, study } = position;
    const { survey } = study;
    const range = (ability.range ?? 0) + TOUCH;
    const aiming = new Aiming(position, ability, target, heals, this.menaceOf(target));
    const { usual } = aiming;
    if (target === me) {
      const move = { place: this.places[0], path: [], toll: 0 };
      if (usual > 0) this.offer({ move, ability, target, heals, score: usual - this.leastDrawback });
      return;
    }
    if (usual === 0 && (heals || ability.spec.deliberate)) return;
    // No place is much better than high ground at the target's flank.
    const edge = known.ground.hasHeights || me.token.flying || target.spot.height !== 0 ? 2 : 0;
    const most = Math.max(usual, aiming.worthAt(1, 0, edge, 0, true)) + GESTURE;
    if (most - this.leastDrawback <= this.top) return;

    const sight = heals ? Infinity : this.sightOf(target);
    const found: Place[] = [];
    const scores: number[] = [];
    const { top } = this;
    for (const place of this.places) {
      if (most - place.drawback <= top) continue;
      const { distance, blocked, cover } = survey.line(place.spot, target.spot);
      if (blocked || distance > range || (sight < Infinity && lengthBetween(place.spot.at, target.spot.at) > sight))
        continue;
      const score = aiming.scoreAt(place, distance, cover);
      if (score <= top) continue;
      found.push(place);
      scores.push(score);
    }
    // Other tokens can only make a line worse, so the places are tried best first until none can win.
    for (let next = indexOfBest(scores); scores[next] > this.top; next = indexOfBest(scores)) {
      const place = found[next];
      scores[next] = -Infinity;
      const line = this.trueLine(place, target, range);
      const move = line.blocked ? undefined : position.moveTo(place);
      if (!move) continue;
      const score = aiming.scoreAt(place, line.distance, line.cover) - move.toll;
      // Expected harm shows that the game allows it, but for what a condition forbids against one target.
      const inDoubt = usual === 0 || me.token.conditions.length > 0;
      if (!inDoubt || !this.isRefused(ability, move, target)) this.offer({ move, ability, target, heals, score });
    }
  }

  /** Aims at each foe, and between each two, from the places with the least drawback. */
  weighArea(ability: Ability): void {
    const { position } = this;
    const { known, foes, friends, study } = position;
    const { grid } = known.ground;
    const { area } = ability.preview;
    const sample = foes[0] && study.abilities.prospect(ability, foes[0].fighter, OPEN_GROUND);
    const heals = sample !== undefined && sample.healing > sample.harm;
    const wanted = heals ? [position.me, ...friends].filter((each) => worthOfHealing(1, each) > 0) : foes;
    if (!area || wanted.length === 0) return;
    const size = area.feet / grid.feet;
    const reach = area.shape === "radius" ? (ability.range ?? 0) + size : size;
    const inReach = (place: Place): Other[] =>
      wanted.filter(({ spot }) => {
        const { distance, blocked } = study.survey.line(place.spot, spot);
        return !blocked && distance <= reach + TOUCH;
      });
    const ranked = this.places
      .map((place) => ({ place, reached: inReach(place) }))
      .filter(({ reached }) => reached.length > 0)
      .sort((a, b) => b.reached.length - a.reached.length || a.place.drawback - b.place.drawback);
    const tries = ranked.slice(0, PLACES_FOR_AREAS).flatMap(({ place, reached }) =>
      study.survey
        .aimsAt(
          place.spot,
          area,
          reached.slice(0, 8).map(({ spot }) => spot),
        )
        .flatMap((placed) => {
          const worth = this.worthOfArea(ability, place, heals, (other) => study.survey.catches(placed, other.spot));
          return worth > 0 ? [{ place, aim: placed.area.aim, score: worth - place.drawback }] : [];
        }),
    );
    for (const { place, aim, score } of tries.sort((a, b) => b.score - a.score).slice(0, AREAS_TRIED)) {
      if (score <= this.top) return;
      const move = position.moveTo(place);
      if (move && !this.isRefused(ability, move, undefined, aim))
        this.offer({ move, ability, aim, heals, score: score - move.toll });
    }
  }

  /** Nothing, if it would harm one of its own side or heal a foe. */
  private worthOfArea(ability: Ability, place: Place, heals: boolean, catches: (other: Other) => boolean): number {
    const { me, friends, foes, study } = this.position;
    const own = ability.preview.area?.shape === "radius" ? [{ ...me, spot: place.spot }, ...friends] : friends;
    const [wanted, spared] = heals ? [own, foes] : [foes, own];
    if (spared.some((other) => !other.fighter.status.dead && catches(other))) return 0;
    let worth = 0;
    for (const other of wanted) {
      if (!catches(other)) continue;
      const prospect = study.abilities.prospect(ability, other.fighter, {
        ...OPEN_GROUND,
        ally: heals,
        pressed: place.pressed,
      });
      worth += heals
        ? worthOfHealing(prospect.healing, other)
        : worthOfHarm(prospect, other.fighter, 1) * this.menaceOf(other);
    }
    return worth;
  }

  /** From a half to 1, by the harm that a foe does beside the worst of them. */
  private menaceOf(other: Other): number {
    let [own, worst] = [0, 0];
    for (const foe of this.position.foes) {
      const harm = Math.max(foe.threat.melee, foe.threat.shot);
      worst = Math.max(worst, harm);
      if (foe === other) own = harm;
    }
    return worst > 0 ? (1 + own / worst) / 2 : 1;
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
    const { known, me, study, adjacent } = this.position;
    const bare = study.survey.line(spot, target.spot);
    if (spot.size + target.spot.size === 2 && bare.distance <= adjacent) return bare;
    const from = { id: me.token.id, side: me.token.side, at: spot.at, size: spot.size, elevation: spot.elevation };
    const between = standingBetween(known.ground, from, target.token, known.tokens);
    if (between.length === 0 && spot.size + target.spot.size === 2) return bare;
    const { result, distance, cover } = attackLine(known.ground, from, target.token, between, range);
    return { distance, cover, blocked: result === "blocked" };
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
  const { me, foes, friends } = position;
  if (abilities.length === 0) return undefined;
  const hurt = [me, ...friends].filter((other) => worthOfHealing(1, other) > 0);
  const useful = abilities.filter(({ range, recovers }) => range !== undefined || recovers > 0);
  if (useful.length === 0 || foes.length + hurt.length === 0) return undefined;
  const anywhere = new StrikeSearch(position, places(position));
  // An action that takes part of the move is made where the token stands.
  const standing = useful.some(({ preview }) => preview.cost.move)
    ? new StrikeSearch(position, [position.here])
    : anywhere;
  const weakestFirst = foes.toSorted((a, b) => a.fighter.health - b.fighter.health);
  for (const ability of useful) {
    const search = ability.preview.cost.move ? standing : anywhere;
    if (ability.range === undefined) search.weighRecovery(ability);
    else if (ability.preview.area) search.weighArea(ability);
    else {
      for (const foe of weakestFirst) search.weighSingle(ability, foe, false);
      for (const other of hurt) if (other !== me || ability.preview.self) search.weighSingle(ability, other, true);
    }
  }
  return (standing.best?.score ?? -Infinity) > (anywhere.best?.score ?? -Infinity) ? standing.best : anywhere.best;
}
