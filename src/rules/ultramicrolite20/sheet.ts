import { BANDS, COMMON_FIELDS, HOUSE } from "../building";
import type * as Defined from "../define-game";
import type { Modifier } from "../report";
import { modifier } from "../rolls";
import { BUILD, choice, flag, GM, keysOf, list, number, type Shape, text, type Values, when } from "../shape";

export const ABILITIES = { strength: "Strength", dexterity: "Dexterity", mind: "Mind", charisma: "Charisma" } as const;
export const SKILLS = {
  physical: "Physical",
  subterfuge: "Subterfuge",
  communication: "Communication",
  knowledge: "Knowledge",
} as const;
export type Ability = keyof typeof ABILITIES;
export type Skill = keyof typeof SKILLS;

/** Wounds to fall or be outwitted, and death saves to live or die. */
export const THREE = 3;

export const WEAPONS = {
  tiny: { label: "Knuckles or knife (+1)", bonus: 1, reach: "melee" },
  small: { label: "Small melee weapon (+2)", bonus: 2, reach: "melee" },
  large: { label: "Large melee weapon (+4)", bonus: 4, reach: "melee" },
  thrown: { label: "Thrown weapon (+2)", bonus: 2, reach: "near" },
  pistol: { label: "Pistol (+2)", bonus: 2, reach: "near" },
  shotgun: { label: "Shotgun (+4)", bonus: 4, reach: "near" },
  rifle: { label: "Rifle or bow (+4)", bonus: 4, reach: "far" },
  sniper: { label: "Scoped rifle (+6)", bonus: 6, reach: "far" },
  assault: { label: "Assault weapon (+6)", bonus: 6, reach: "far" },
  cannon: { label: "Bazooka or cannon (+10)", bonus: 10, reach: "far" },
} as const;

const ARMOR = {
  none: { label: "None", bonus: 0 },
  leather: { label: "Leather (+1)", bonus: 1 },
  chain: { label: "Chain mail (+3)", bonus: 3 },
  vest: { label: "Bulletproof vest (+3)", bonus: 3 },
  riot: { label: "Riot gear (+5)", bonus: 5 },
  powered: { label: "Powered suit (+10)", bonus: 10 },
};

const SHIELDS = {
  none: { label: "None", bonus: 0 },
  small: { label: "Small (+1)", bonus: 1 },
  medium: { label: "Medium (+2)", bonus: 2 },
  large: { label: "Large (+3)", bonus: 3 },
};

const MELEE = keysOf(WEAPONS).filter((kind) => WEAPONS[kind].reach === "melee");
const RANGED = keysOf(WEAPONS).filter((kind) => WEAPONS[kind].reach !== "melee");

const WEAPON = {
  name: text("Name", { initial: "Sword" }),
  kind: choice("Kind", WEAPONS, "small"),
  band: choice("Range", { usual: "Usual for its kind", ...BANDS }, "usual", when("kind", ...RANGED)),
  twoHanded: flag("Two-handed"),
  mastercraft: flag("Mastercraft (+1)", when("kind", ...MELEE)),
  laser: flag("Laser (+1)", when("kind", ...RANGED)),
};

export const MOST_MARKS = 20;

const points = (label: string): ReturnType<typeof number> => number(label, 0, 0, 20, BUILD);
export const MOST_PENALTY = 20;
const penalty = (label: string): ReturnType<typeof number> => number(`${label} penalty`, 0, 0, MOST_PENALTY, GM);
export const MOST_COUNT = 9999;
const count = (label: string, most = MOST_COUNT): ReturnType<typeof number> => number(label, 0, 0, most, GM);

export const SHEET = {
  ...COMMON_FIELDS,
  strength: points("Strength"),
  dexterity: points("Dexterity"),
  mind: points("Mind"),
  charisma: points("Charisma"),
  physical: points("Physical"),
  subterfuge: points("Subterfuge"),
  communication: points("Communication"),
  knowledge: points("Knowledge"),
  weapons: list("Weapons", "weapon", WEAPON, 8),
  armor: choice("Armor", ARMOR, "none"),
  heavyArmor: flag("Heavy armor", { hint: "Moves one space less." }),
  shield: choice("Shield", SHIELDS, "none"),
  otherArmor: number("Other armor bonus", 0, -20, 20, GM),

  wounds: count("Wounds", THREE),
  socialWounds: count("Social wounds", THREE),
  /** How many of those were hits in the present encounter. */
  freshWounds: count("Hits this encounter", THREE),
  freshSocialWounds: count("Social hits this encounter", THREE),
  savesMade: count("Death saves made", THREE),
  savesFailed: count("Death saves failed", THREE),
  knockedOut: flag("Knocked out", GM),

  combats: count("Combats survived"),
  checks: count("Checks passed"),
  advances: count("Advances"),

  exposed: flag("In extreme heat or cold", GM),
  exposedTurns: count("Turns exposed"),
  sheltered: flag("Protected from heat and cold", GM),
  effects: list("Effects", "effect", { name: text("Effect") }, MOST_MARKS, GM),
  immunities: list("Immunities", "immunity", { name: text("Immune to") }, MOST_MARKS, GM),
  strengthPenalty: penalty("Strength"),
  dexterityPenalty: penalty("Dexterity"),
  mindPenalty: penalty("Mind"),
  charismaPenalty: penalty("Charisma"),
};

export const PENALTIES = keysOf(ABILITIES).map((key) => `${key}Penalty` as const);

export const WEAR: readonly (keyof typeof SHEET)[] = [
  "wounds",
  "socialWounds",
  "freshWounds",
  "freshSocialWounds",
  "savesMade",
  "savesFailed",
  "knockedOut",
  "exposed",
  "exposedTurns",
  "effects",
  ...PENALTIES,
];

export const OPTIONS = {
  extraPoints: number("Extra ability points", 0, 0, 3),
  leastOne: flag("Every ability is at least +1"),
  mostAbility: number("Highest ability", 10, 1, 10),
  repeatAdvances: flag("Advancement can repeat", { initial: true }),
  performanceDeals: choice(
    "Performance magic deals",
    { physical: "Physical wounds", social: "Social wounds" },
    "physical",
  ),
  clearHits: flag("Ending an encounter clears the hits of those still standing", { initial: true, ...HOUSE }),
  magicBand: choice("Range of magic", BANDS, "short", HOUSE),
  talkBand: choice("Range of talk", BANDS, "short", HOUSE),
  nearBand: choice("Range of thrown weapons, pistols and shotguns", BANDS, "short", HOUSE),
  farBand: choice("Range of other ranged weapons", BANDS, "long", HOUSE),
};

export type Sheet = Values<typeof SHEET>;
export type Weapon = Values<typeof WEAPON>;
export type Options = Values<typeof OPTIONS>;
export type ActorWithSheet = Defined.ActorWithSheet<Sheet>;
export type Attempt<Of extends Shape> = Defined.Attempt<Sheet, Options, Values<Of>>;
export type ActionRule<Of extends Shape = Record<never, never>> = Defined.ActionRule<Sheet, Options, Values<Of>>;

export function ability(sheet: Sheet, key: Ability): Modifier {
  return modifier(key, ABILITIES[key], sheet[key] - sheet[`${key}Penalty`]);
}

/** What a roll adds: a skill, and the ability that goes with it. */
export function skilled(sheet: Sheet, skill: Skill, key: Ability): Modifier[] {
  return [modifier(skill, SKILLS[skill], sheet[skill] + sheet.advances), ability(sheet, key)];
}

export function armorClass(sheet: Sheet): Modifier[] {
  return [
    modifier("defence-base", "Base", 10),
    modifier("defence-dexterity", ABILITIES.dexterity, ability(sheet, "dexterity").value),
    modifier("defence-armor", "Armor", ARMOR[sheet.armor].bonus + sheet.otherArmor),
    modifier("defence-shield", "Shield", SHIELDS[sheet.shield].bonus),
  ];
}

export function will(sheet: Sheet): Modifier[] {
  return [modifier("defence-base", "Base", 10), modifier("defence-mind", "Mind × 2", 2 * ability(sheet, "mind").value)];
}
