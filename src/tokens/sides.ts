import { NEUTRAL, PARTY } from "./piece";

/** A character, its token or its profile. A side says whom it fights for, which a charm may change; `hero` doesn't. */
interface Allegiance {
  readonly side: string;
  readonly hero: boolean;
  readonly seat?: string;
}

/** One that a player plays, or may take, whatever its side. */
export function isPlayerCharacter({ hero, seat }: Omit<Allegiance, "side">): boolean {
  return hero || seat !== undefined;
}

/** The player characters and their allies: those who fight, rest and travel together. */
export function isParty(who: Allegiance): boolean {
  return isPlayerCharacter(who) || who.side === PARTY;
}

/** The party, but for a hero that nobody plays and that is on another side: it might stand among the GM's secrets. */
export function seesForPlayers({ side, seat }: Omit<Allegiance, "hero">): boolean {
  return side === PARTY || seat !== undefined;
}

/** Every played character does, and the rest of the party if it is on the stage or, with no stage, off the map. */
export function travelsWithParty(who: Allegiance, scene?: string, stage?: string): boolean {
  return who.seat !== undefined || (isParty(who) && scene === stage);
}

/** Whether `other` is an enemy of `who`. Nobody's enemy is neutral, though a neutral token has enemies. */
export function isEnemy(who: Pick<Allegiance, "side">, other: Pick<Allegiance, "side">): boolean {
  return other.side !== who.side && other.side !== NEUTRAL;
}

/** Whom the party would fight: an enemy of its side that isn't one of its own. */
export function isFoeOfParty(who: Allegiance): boolean {
  return !isParty(who) && isEnemy({ side: PARTY }, who);
}
