import { BANDS, COMMON_FIELDS, HOUSE } from "../building";
import type * as Defined from "../define-game";
import { BUILD, choice, flag, GM, list, number, type Shape, text, type Values, when } from "../shape";
import { ARMOR, ATTRIBUTES, CLASSES, RACES, SKILLS, TALENTS } from "./classes";

export const DEFENCES = { reflexes: "Reflexes", fortitude: "Fortitude", willpower: "Willpower" } as const;
export type Defence = keyof typeof DEFENCES;

const WEAPON_TYPES = {
  swords: "Swords",
  axes: "Axes",
  maces: "Maces",
  spears: "Spears",
  daggers: "Daggers",
  staves: "Staves",
  bows: "Bows",
  slings: "Slings",
  natural: "Fists and claws",
};

const MOST_LEVELS = 20;
export const MOST_DAMAGE = 9999;

const LEVEL = {
  class: choice("Class", CLASSES, "fighter"),
  talent: choice("Talent", TALENTS, "mastery"),
  mastered: choice("Of", WEAPON_TYPES, "swords", when("talent", "mastery")),
  name: text("Talent's name", when("talent", "written")),
  does: text("What it does", when("talent", "written")),
};

const WEAPON = {
  name: text("Name", { initial: "Sword" }),
  type: choice("Type", WEAPON_TYPES, "swords"),
  band: choice("Range", BANDS, "melee"),
  twoHanded: flag("Two hands (+2)"),
};

const SOURCES = { mage: "Mage (INT)", cleric: "Cleric (WIS)" };

const SPELL = {
  name: text("Name", { initial: "Bolt" }),
  source: choice("Cast as", SOURCES, "mage"),
  band: choice("Range", BANDS, "short"),
  effect: choice("Effect", { damage: "Damage", healing: "Healing" }, "damage"),
  defence: choice("Against", DEFENCES, "reflexes", when("effect", "damage")),
  dice: number("Dice", 1, 1, 10),
  sides: choice("Of", { 4: "d4", 6: "d6", 8: "d8", 10: "d10", 12: "d12" } as Record<string, string>, "8"),
};

/** The list of spells, in which a new one is cast from this source. */
export function spellsFrom(source: Spell["source"]): ReturnType<typeof list<typeof SPELL>> {
  return list("Spells", "spell", { ...SPELL, source: { ...SPELL.source, initial: source } }, 12);
}

const score = (label: string): ReturnType<typeof number> => number(label, 10, 1, 30, BUILD);

export const SHEET = {
  ...COMMON_FIELDS,
  str: score(ATTRIBUTES.str),
  dex: score(ATTRIBUTES.dex),
  con: score(ATTRIBUTES.con),
  int: score(ATTRIBUTES.int),
  wis: score(ATTRIBUTES.wis),
  chr: score(ATTRIBUTES.chr),
  /** Empty for a character who bought their scores. */
  rolls: list("Rolled scores", "score", { score: number("Score", 10, 3, 18) }, 6, GM),
  race: choice("Race", RACES, "human", BUILD),
  raised: choice("+1 to", ATTRIBUTES, "str", { ...BUILD, ...when("race", "human") }),
  lowered: choice("−1 to", ATTRIBUTES, "chr", { ...BUILD, ...when("race", "human") }),

  earned: number("Levels earned", 1, 1, MOST_LEVELS, GM),
  levels: list("Levels", "level", LEVEL, MOST_LEVELS, { ...BUILD, least: 1 }),
  skill: choice("Trained skill", SKILLS, "athletics", BUILD),
  secondSkill: choice("Second, at level 4", { none: "None", ...SKILLS }, "none", BUILD),

  weapons: list("Weapons", "weapon", WEAPON, 8),
  armor: choice("Armor", ARMOR, "none"),
  shield: flag("Shield (DR 1)"),
  spells: spellsFrom("mage"),

  damage: number("Damage taken", 0, 0, MOST_DAMAGE, GM),
  roundDamage: number("Of that, this round", 0, 0, MOST_DAMAGE, GM),
  wounded: flag("Wounded", { ...GM, hint: "Lasts while any damage does." }),
  surprised: flag("Surprised", { ...GM, hint: "Until its next turn." }),
  winded: flag("Second Wind used", GM),
  /** Has just felled a foe, and may attack again. */
  whirling: flag("Whirlwind ready", GM),
  clericCast: number("Cleric spells cast", 0, 0, 999, GM),
  mageCast: number("Mage spells cast", 0, 0, 999, GM),
};

const HIT_POINTS = { full: "The whole die", half: "Half the die + 1" };

export const OPTIONS = {
  points: number("Points to buy with", 27, 0, 99, HOUSE),
  leastScore: number("Lowest bought score", 8, 3, 12, HOUSE),
  mostScore: number("Highest bought score", 15, 12, 18, HOUSE),
  dearFrom: number("Points cost 2 from", 14, 4, 19, HOUSE),
  defenceBase: number("To hit: defence plus", 10, 0, 20, HOUSE),
  meleeAttribute: choice("Melee uses", ATTRIBUTES, "str", HOUSE),
  rangedAttribute: choice("Ranged attacks use", ATTRIBUTES, "dex", HOUSE),
  weaponDefence: choice("Weapons go against", DEFENCES, "reflexes", HOUSE),
  trainedBonus: number("Bonus when trained", 5, 0, 10, HOUSE),
  secondWind: number("Second Wind heals (%)", 25, 1, 100, HOUSE),
  firstLevel: choice("First level's hit points", HIT_POINTS, "full", HOUSE),
  laterLevels: choice("Later levels' hit points", HIT_POINTS, "half", HOUSE),
  restHeals: flag("A full rest heals all", { initial: true, ...HOUSE }),
};

export type Sheet = Values<typeof SHEET>;
export type Level = Values<typeof LEVEL>;
export type Weapon = Values<typeof WEAPON>;
export type Spell = Values<typeof SPELL>;
export type Options = Values<typeof OPTIONS>;
export type ActorWithSheet = Defined.ActorWithSheet<Sheet>;
export type TargetWithSheet = Defined.TargetWithSheet<Sheet>;
export type Attempt<Chosen = unknown> = Defined.Attempt<Sheet, Options, Chosen>;
export type ActionRule<Of extends Shape = Record<never, never>> = Defined.ActionRule<Sheet, Options, Values<Of>>;
