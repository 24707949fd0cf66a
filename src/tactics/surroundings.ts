import { TOUCH } from "../map/plane";
import { REACTION } from "../rules/game";
import type { Temper } from "../table/records/play";
import { rangeOf } from "../table/verdicts/aiming";
import type { Knowledge } from "../table/verdicts/knowledge";
import { leftOf } from "../table/verdicts/turn-budget";
import type { TokenView } from "../table/view/records";
import { rateOf } from "../tokens/budget";
import { bandRange } from "../tokens/distance";
import { NEUTRAL } from "../tokens/piece";
import { isEnemy } from "../tokens/sides";
import { Abilities, type Fighter } from "./abilities";
import { MapCache, type Spot } from "./map-cache";
import { Nearby } from "./nearby";
import type { SideKnowledge } from "./side-knowledge";
import type { Threat } from "./threat";

/** What choices have in common while the map and the rules stay the same. It changes no choice, only how long it takes. */
export interface TurnCache {
  readonly map: MapCache;
  readonly abilities: Abilities;
}

export function newTurnCache(known: Knowledge): TurnCache {
  return { map: new MapCache(known.ground), abilities: new Abilities(known) };
}

/** A token that the side knows of. */
export interface Other {
  readonly token: TokenView;
  readonly fighter: Fighter;
  readonly spot: Spot;
}

export interface Foe extends Other {
  readonly threat: Threat;
  /** From how far it can come and strike. */
  readonly charge: number;
  /** Within this, walking away from it is punished. 0 if it isn't. */
  readonly grip: number;
}

/** A skirmisher shoots at least this well, beside its blows. */
const GOOD_SHOT = 0.75;

/** The temper of a character for which the GM has chosen none. */
function usualTemper(abilities: Abilities, { token, fighter }: Other): Temper {
  if (token.side === NEUTRAL) return "guard";
  const { shot, melee } = abilities.threat(fighter, fighter);
  return shot > 0 && shot >= GOOD_SHOT * melee ? "skirmish" : "charge";
}

/** Who is about one token, as far as its side knows, and what each of them means to it. */
export class Surroundings {
  readonly me: Other;
  readonly temper: Temper;
  readonly foes: Foe[] = [];
  /** In spaces: how near a neighbour is. */
  readonly adjacent: number;
  /** Whether any of its friends is standing. */
  protected hasCompany = false;
  /** The most harm that any foe threatens. */
  worstHarm = 0;
  private side?: readonly Other[];
  private filed?: Nearby<TokenView>;
  private played?: Set<string>;

  constructor(
    readonly known: SideKnowledge,
    token: TokenView,
    readonly cache: TurnCache,
  ) {
    const { map, abilities } = cache;
    const character = known.character(token.id);
    if (!character) throw new Error(`${token.name} has no sheet`);
    this.me = { token, fighter: abilities.fighterOf(character), spot: map.spotOf(token) };
    const { temper = "usual" } = character;
    this.temper = temper === "usual" ? usualTemper(abilities, this.me) : temper;
    this.adjacent = bandRange(known.ground.grid, "melee") + TOUCH;
    for (const other of known.tokens) {
      if (other.down) continue;
      if (isEnemy(token, other)) this.notice(other);
      else this.hasCompany ||= this.isFriend(other);
    }
  }

  /** The rest of its side, standing or not. */
  get friends(): readonly Other[] {
    const { known, cache } = this;
    this.side ??= known.tokens.flatMap((token) => {
      const character = this.isFriend(token) && known.character(token.id);
      return character ? [{ token, fighter: cache.abilities.fighterOf(character), spot: cache.map.spotOf(token) }] : [];
    });
    return this.side;
  }

  get nearby(): Nearby<TokenView> {
    this.filed ??= new Nearby(this.known.tokens);
    return this.filed;
  }

  hasHadTurn(id: string): boolean {
    if (!this.played) {
      this.played = new Set();
      for (const { token, hasHadTurn } of this.known.encounter?.order ?? []) if (hasHadTurn) this.played.add(token);
    }
    return this.played.has(id);
  }

  isFriend({ id, side }: TokenView): boolean {
    return side === this.me.token.side && id !== this.me.token.id;
  }

  grips({ grip, spot: theirs }: Foe, spot: Spot): boolean {
    if (grip === 0) return false;
    const { distance, blocked } = this.cache.map.line(spot, theirs);
    return distance <= grip && !blocked;
  }

  private notice(token: TokenView): void {
    const { known, me } = this;
    const { map, abilities } = this.cache;
    const character = known.character(token.id);
    if (!character) return;
    const fighter = abilities.fighterOf(character);
    const threat = abilities.threat(fighter, me.fighter);
    const { grid } = known.ground;
    const watchful = threat.parting > 0 && !me.token.hidden && leftOf(grid, token)[REACTION] > 0;
    const grip = watchful && fighter.status.reach ? rangeOf(known, fighter.status.reach) + TOUCH : 0;
    const charge = rateOf(grid, token) + threat.reach;
    this.worstHarm = Math.max(this.worstHarm, threat.melee, threat.shot);
    this.foes.push({ token, fighter, spot: map.spotOf(token), threat, grip, charge });
  }
}
