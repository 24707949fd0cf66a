import { clamp, sum } from "../../numbers";
import { BANDS, COMMON_FIELDS, HOUSE } from "../building";
import type * as Defined from "../define-game";
import type { Modifier } from "../report";
import { modifier } from "../rolls";
import { BUILD, choice, flag, GM, list, number, type Shape, text, type Values, when } from "../shape";

export const STATS = { str: "STR", dex: "DEX", int: "INT", wil: "WIL" } as const;
export type Stat = keyof typeof STATS;

export const WEAPONS = {
  improvised: { label: "Improvised (+0)", bonus: 0 },
  simple: { label: "Simple (+2)", bonus: 2 },
  martial: { label: "Martial (+4)", bonus: 4 },
};

export const ARMOR = {
  none: { label: "None", bonus: 0 },
  light: { label: "Light (+1)", bonus: 1 },
  heavy: { label: "Heavy (+3)", bonus: 3 },
};

const WEAPON = {
  name: text("Name", { initial: "Sword" }),
  kind: choice("Kind", WEAPONS, "martial"),
  band: choice("Range", BANDS, "melee"),
  light: flag("Light (−1)"),
  masterwork: flag("Masterwork (+2)"),
  magical: flag("Magical (+2)"),
};

const MOST_STAT = 6;
const MOST_ROUNDS = 100;
export const MOST_HITS = 99;
export const MOST_EFFECTS = 20;

export const SPELL = {
  name: text("Name", { initial: "Spell" }),
  hits: number("Hits dealt", 1, 0, 10),
  heals: number("Hits healed", 0, 0, 10),
  shape: choice("Area", { single: "One target", radius: "Radius", line: "Line", cone: "Cone" }, "single"),
  feet: number("Size in feet", 10, 5, 300, {
    ...when("shape", "radius", "line", "cone"),
    step: 5,
    hint: "Each 5 of radius, 15 of cone or 30 of line is −2.",
  }),
  stat: choice("Changes a stat", { none: "No", ...STATS }, "none"),
  change: number("By", 1, -5, 5, when("stat", ...Object.keys(STATS))),
  rounds: number("Lasts (rounds)", 0, 0, MOST_ROUNDS),
};

const EFFECT = {
  name: text("Effect"),
  stat: SPELL.stat,
  change: SPELL.change,
  rounds: number("Rounds left", 1, 1, MOST_ROUNDS),
};

const SPECIALTIES = {
  none: "None",
  melee: "Melee",
  ranged: "Ranged attacks",
  defence: "Defence",
  casting: "Casting",
  skill: "A skill",
};

export const SHEET = {
  ...COMMON_FIELDS,
  str: number("STR", 1, 1, MOST_STAT, BUILD),
  dex: number("DEX", 1, 1, MOST_STAT, BUILD),
  int: number("INT", 1, 1, MOST_STAT, BUILD),
  wil: number("WIL", 1, 1, MOST_STAT, BUILD),
  rank: number("Rank", 4, 0, 30, GM),
  class: choice("Class", { warrior: "Warrior", expert: "Expert", adept: "Adept" }, "warrior", BUILD),
  className: text("Class known as", { ...GM, hint: "Such as Gladiator." }),
  specialty: choice("Prestige in", SPECIALTIES, "none", GM),
  prestigeName: text("Prestige class", { ...GM, ...when("specialty", ...Object.keys(SPECIALTIES).slice(1)) }),
  learnedMagic: flag("Has learned magic", { ...GM, ...when("class", "warrior", "expert") }),

  weapons: list("Weapons", "weapon", WEAPON, 8),
  armor: choice("Armor", ARMOR, "none"),
  shield: flag("Shield (+1)"),
  masterworkArmor: flag("Masterwork (+2)"),
  magicalArmor: flag("Magical (+2)"),
  spells: list("Favourite spells", "spell", SPELL, 8),

  hits: number("Hits", 0, 0, MOST_HITS, GM),
  spellsCast: number("Spells cast today", 0, 0, 99, GM),
  reserveSpent: number("Reserve spent", 0, 0, 99, GM),
  guardDice: number("Defence dice declared", 0, 0, 2, GM),
  effects: list("Lasting spells", "effect", EFFECT, MOST_EFFECTS, GM),
};

const BASE_STATS = { str: STATS.str, dex: STATS.dex, int: STATS.int };

export const OPTIONS = {
  reserve: flag("Reserve", { hint: "Adds WIL, and replaces spells per day." }),
  points: number("Stat points", 10, 3, 18, { ...HOUSE, ...when("reserve", false) }),
  pointsWithWil: number("Stat points with WIL", 13, 4, 24, { ...HOUSE, ...when("reserve", true) }),
  meleeStat: choice("Melee uses", BASE_STATS, "str", HOUSE),
  rangedStat: choice("Ranged attacks use", BASE_STATS, "dex", HOUSE),
  defenceStat: choice("Defence uses", BASE_STATS, "dex", HOUSE),
  initiativeStat: choice("Initiative uses", BASE_STATS, "dex", HOUSE),
  spellBand: choice("Range of spells", BANDS, "short", HOUSE),
  restHeals: flag("A night's rest removes all hits", { initial: true, ...HOUSE }),
};

export type Sheet = Values<typeof SHEET>;
export type Weapon = Values<typeof WEAPON>;
export type Spell = Values<typeof SPELL>;
export type Options = Values<typeof OPTIONS>;
export type ActorWithSheet = Defined.ActorWithSheet<Sheet>;
export type TargetWithSheet = Defined.TargetWithSheet<Sheet>;
export type Attempt<Chosen = unknown> = Defined.Attempt<Sheet, Options, Chosen>;
export type ActionRule<Of extends Shape = Record<never, never>> = Defined.ActionRule<Sheet, Options, Values<Of>>;

/** A stat as spells have left it. */
export function stat(sheet: Sheet, key: Stat): Modifier {
  const change = sum(sheet.effects.map((effect) => (effect.stat === key ? effect.change : 0)));
  return modifier("stat", STATS[key], clamp(sheet[key] + change, 1, MOST_STAT));
}

export function rankModifier({ rank }: Sheet, prestige: boolean, ofClass: boolean): Modifier {
  if (prestige) return modifier("rank", "Prestige", rank + 2);
  return ofClass ? modifier("rank", "Class", rank) : modifier("rank", "Cross-class", Math.floor(rank / 2));
}

export function canCast(sheet: Sheet): boolean {
  return sheet.class === "adept" || sheet.learnedMagic;
}

export function castingRank(sheet: Sheet): Modifier {
  return rankModifier(sheet, sheet.specialty === "casting", sheet.class === "adept");
}

export function fullReserve(sheet: Sheet): number {
  return sheet.rank + stat(sheet, "wil").value;
}

export function reserveLeft(sheet: Sheet): number {
  return Math.max(0, fullReserve(sheet) - sheet.reserveSpent);
}

export function isDown(sheet: Sheet): boolean {
  return sheet.hits >= stat(sheet, "str").value;
}
