import type { Choices } from "../../rules/fields";
import type { Game, ReadyMade } from "../../rules/game";
import { PARTY } from "../../tokens/piece";
import type { Profile } from "./play";

export const MONSTERS = "monsters";

/** How far a torch that a player lights reaches, in spaces. */
export const TORCH_RADIUS = 6;

export function blankProfile(game: Game, options: Choices, hero: boolean): Profile {
  return {
    name: hero ? "Hero" : "Monster",
    hero,
    side: hero ? PARTY : MONSTERS,
    size: 1,
    look: {},
    rateBonus: 0,
    small: false,
    heavyArmor: false,
    flying: false,
    down: false,
    torch: 0,
    darkvision: 0,
    conditions: [],
    sheet: game.newSheet(hero, options),
  };
}

export function readyMadeProfile(game: Game, options: Choices, made: ReadyMade): Profile {
  const { name, icon, sheet, size = 1, flying = false, darkvision = 0 } = made;
  return { ...blankProfile(game, options, made.hero), name, look: { icon }, sheet, size, flying, darkvision };
}

/** "Goblin 3" without its number. */
export function baseName(name: string): string {
  return name.replace(/ \d+$/, "");
}

/** The name if it is free, or else with the next number. */
export function numberedName(name: string, taken: ReadonlySet<string>): string {
  if (!taken.has(name)) return name;
  const base = baseName(name).slice(0, 74);
  let number = 2;
  while (taken.has(`${base} ${number}`)) number++;
  return `${base} ${number}`;
}
