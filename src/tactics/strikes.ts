import { TOUCH } from "../map/plane";
import type { Point } from "../map/units";
import { isRefusal } from "../refusal";
import { aimAction } from "../table/verdicts/aiming";
import { cannotPay } from "../table/verdicts/turn-budget";
import { attackLine } from "../tokens/attack";
import { type Ability, type Fighter, OPEN_GROUND, type Prospect, type Setting } from "./abilities";
import type { Move, Other, Place, Position } from "./position";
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
/** High ground or a flank may make a blow this much better than on open ground. */
const BEST_EDGE = 1.3;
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
    const { me, study } = position;
    const { survey, abilities } = study;
    const range = (ability.range ?? 0) + TOUCH;
    const prospects = abilities.prospectsOf(ability, target.fighter);
    const ideal = this.settingFor(target, heals);
    const worthAt = (setting: Setting): number => {
      const prospect = abilities.prospect(ability, target.fighter, setting, prospects);
      if (heals) return worthOfHealing(prospect.healing, target);
      return worthOfHarm(prospect, target.fighter, ability.times);
    };
    const usual = worthAt(target === me ? { ...ideal, distance: 0 } : ideal);
    if (target === me) {
      const move = { place: this.places[0], path: [], toll: 0 };
      if (usual > 0) this.offer({ move, ability, target, heals, score: usual - this.leastDrawback });
      return;
    }
    if (usual === 0 && (heals || ability.spec.deliberate)) return;
    const most = usual * BEST_EDGE + GESTURE;
    if (most - this.leastDrawback <= this.top) return;

    const setting = { ...ideal };
    const scoreAt = ({ spot, drawback, pressed }: Place, distance: number, cover: number): number => {
      setting.distance = distance;
      setting.cover = cover;
      setting.height = spot.height - target.spot.height;
      setting.pressed = pressed;
      setting.flanked = ideal.flanked + Number(!heals && distance <= position.adjacent);
      const worth = worthAt(setting);
      return usual === 0 ? GESTURE - drawback : worth > 0 ? worth - drawback : -Infinity;
    };
    const found: { place: Place; score: number }[] = [];
    const { top } = this;
    for (const place of this.places) {
      if (most - place.drawback <= top) continue;
      const { distance, blocked, cover } = survey.line(place.spot, target.spot);
      const score = blocked || distance > range ? -Infinity : scoreAt(place, distance, cover);
      if (score > top) found.push({ place, score });
    }
    // Other tokens can only make a line worse, so the places are tried best first until none can win.
    for (let next = takeBest(found); next && next.score > this.top; next = takeBest(found)) {
      const { place } = next;
      const line = this.trueLine(place, target, range);
      const move = line.blocked ? undefined : position.moveTo(place);
      if (!move) continue;
      const score = scoreAt(place, line.distance, line.cover) - move.toll;
      if (usual > 0 || !this.isRefused(ability, move, target)) this.offer({ move, ability, target, heals, score });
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
      worth += heals ? worthOfHealing(prospect.healing, other) : worthOfHarm(prospect, other.fighter, 1);
    }
    return worth;
  }

  /** With the tokens that stand in it. Nobody stands between neighbours. */
  private trueLine({ spot }: Place, target: Other, range: number): Line {
    const { known, me, study, adjacent } = this.position;
    const bare = study.survey.line(spot, target.spot);
    if (bare.distance <= adjacent && spot.size + target.spot.size === 2) return bare;
    const from = { ...me.token, at: spot.at, elevation: spot.elevation };
    const { result, distance, cover } = attackLine(known.ground, from, target.token, known.tokens, range);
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
    const moved = { ...me.token, at: place.spot.at, elevation: place.spot.elevation };
    const tokens = known.tokens.map((token) => (token === me.token ? moved : token));
    const aimed = aimAction({ ...known, tokens }, moved, { action: spec.id, target: target?.token.id, aim });
    return isRefusal(aimed) || aimed.objection !== undefined;
  }

  /** As if the actor stood beside the target on open ground, without yet counting among those round it. */
  private settingFor(target: Other, ally: boolean): Setting {
    const { known, friends, study, adjacent } = this.position;
    let flanked = 0;
    for (const { token, spot } of ally ? [] : friends) {
      const { distance, blocked } = study.survey.line(spot, target.spot);
      if (!token.down && !blocked && distance <= adjacent) flanked++;
    }
    const hasHadTurn = known.encounter?.order.find(({ token }) => token === target.token.id)?.hasHadTurn ?? false;
    return { distance: 1, cover: 0, height: 0, pressed: 0, flanked, ally, hasHadTurn };
  }
}

function takeBest<Item extends { readonly score: number }>(items: Item[]): Item | undefined {
  let best = 0;
  for (let i = 1; i < items.length; i++) if (items[i].score > items[best].score) best = i;
  return items.splice(best, 1)[0];
}

/** The abilities that the rest of the turn pays for. One that costs nothing is used once a turn. */
export function usable({ abilities, me, left }: Position, usedFree: readonly string[]): Ability[] {
  return abilities.filter(
    ({ spec, preview }) => !cannotPay(me.token, preview.cost, left) && !(isFree(preview) && usedFree.includes(spec.id)),
  );
}

export function isFree({ cost }: Pick<Ability["preview"], "cost">): boolean {
  return Object.keys(cost).length === 0;
}

export function bestStrike(
  position: Position,
  abilities: readonly Ability[],
  places: () => readonly Place[],
): Strike | undefined {
  const { me, foes, friends } = position;
  const hurt = [me, ...friends].filter((other) => worthOfHealing(1, other) > 0);
  const useful = abilities.filter(({ range, recovers }) => range !== undefined || recovers > 0);
  if (useful.length === 0 || foes.length + hurt.length === 0) return undefined;
  const anywhere = new StrikeSearch(position, places());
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
