import type { Expected } from "../rules/game";
import type { Abilities, Ability, Fighter } from "./abilities";

export interface Prospect extends Expected {
  readonly chance: number;
  /** What its condition is worth if it succeeds, as a share of health. */
  readonly hindrance: number;
}

/** What the map adds to one use of an ability. */
export interface Setting {
  readonly distance: number;
  readonly cover: number;
  readonly height: number;
  /** Foes next to the actor, and next to the target. */
  readonly pressed: number;
  readonly flanked: number;
  readonly ally: boolean;
  readonly hasHadTurn: boolean;
}

export const OPEN_GROUND: Setting = {
  distance: 1,
  cover: 0,
  height: 0,
  pressed: 0,
  flanked: 0,
  ally: false,
  hasHadTurn: true,
};

/** So that among equal shares, more harm wins. */
const OVERKILL = 0.01;
/** Up to this distance, in spaces, what is worked out is kept. */
const KEPT = 32;

/** The share of a foe's remaining health that it is expected to take, which is why the hurt are finished. */
export function worthOfHarm(
  { harm, chance, hindrance }: Prospect,
  { health, fullHealth }: Fighter,
  times: number,
): number {
  const share = Math.min(harm / Math.max(1, health), Math.max(chance, harm / fullHealth));
  return times * (share + (OVERKILL * harm) / fullHealth) + (chance * hindrance * health) / fullHealth;
}

/** Whom an ability is used on, wherever its user stands. */
export interface Recipient {
  readonly fighter: Fighter;
  readonly ally: boolean;
  /** How many of the user's friends are next to it. */
  readonly flanked: number;
  readonly hasHadTurn: boolean;
}

/** What one ability does to one recipient, from any place: the worth of its harm or, to an ally, how much it heals. */
export class Worth {
  /** From beside it on open ground, without yet counting among those round it. */
  readonly usual: number;
  /** From its flank, on level ground and from above. */
  readonly atFlank: number;
  readonly fromAbove: number;
  private readonly known: number[] = [];

  constructor(
    private readonly abilities: Abilities,
    private readonly ability: Ability,
    private readonly recipient: Recipient,
  ) {
    this.usual = this.at(1, 0, 0, 0, false);
    this.atFlank = this.at(1, 0, 0, 0, true);
    this.fromAbove = this.at(1, 0, 2, 0, true);
  }

  /** `pressed` is how many foes are next to the user, which `flanks` the recipient if it is next to that. */
  at(distance: number, cover: number, height: number, pressed: number, flanks: boolean): number {
    const isUsual = Math.abs(height) < 2 && pressed < 2 && cover < 2 && distance < KEPT;
    const index = (((Math.ceil(distance) * 2 + cover) * 3 + height + 1) * 2 + pressed) * 2 + Number(flanks);
    const known = isUsual ? this.known[index] : undefined;
    if (known !== undefined) return known;
    const { ability } = this;
    const { fighter, ally, flanked, hasHadTurn } = this.recipient;
    const setting = { distance, cover, height, pressed, flanked: flanked + Number(flanks), ally, hasHadTurn };
    const prospect = this.abilities.prospect(ability, fighter, setting);
    const worth = ally ? prospect.healing : worthOfHarm(prospect, fighter, ability.times);
    if (isUsual) this.known[index] = worth;
    return worth;
  }
}
