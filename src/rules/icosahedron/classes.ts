export const ATTRIBUTES = {
  str: "Strength",
  dex: "Dexterity",
  con: "Constitution",
  int: "Intelligence",
  wis: "Wisdom",
  chr: "Charisma",
} as const;
export type Attribute = keyof typeof ATTRIBUTES;

interface Race {
  readonly label: string;
  readonly shifts: Partial<Record<Attribute, number>>;
}

export const RACES: Record<"human" | "dwarf" | "elf" | "gnome" | "orc" | "creature", Race> = {
  human: { label: "Human (+1 and −1)", shifts: {} },
  dwarf: { label: "Dwarf (+2 CON, −1 WIS, −1 CHR)", shifts: { con: 2, chr: -1, wis: -1 } },
  elf: { label: "Elf (+1 DEX, +1 CHR, −2 CON)", shifts: { dex: 1, chr: 1, con: -2 } },
  gnome: { label: "Gnome (+1 INT, +1 WIS, −2 STR)", shifts: { int: 1, wis: 1, str: -2 } },
  orc: { label: "Orc (+2 STR, −1 INT, −1 CHR)", shifts: { str: 2, chr: -1, int: -1 } },
  creature: { label: "Creature (monsters only)", shifts: {} },
};

/** A skill's last use is for the trained alone. */
export const SKILLS = {
  arcana: { label: "Arcana", attribute: "int", uses: ["Lore", "Sense Magic", "Cantrip"] },
  athletics: { label: "Athletics", attribute: "str", uses: ["Climb", "Jump", "Feat of Strength"] },
  awareness: { label: "Awareness", attribute: "wis", uses: ["Initiative", "Perception", "Stealth"] },
  diplomacy: { label: "Diplomacy", attribute: "chr", uses: ["Persuade", "Deceive", "Coerce"] },
  endurance: { label: "Endurance", attribute: "con", uses: ["Run", "Swim", "Second Wind"] },
  larceny: { label: "Larceny", attribute: "dex", uses: ["Open Locks", "Sleight of Hand", "Use or Disable Device"] },
} as const;
export type Skill = keyof typeof SKILLS;

export const ARMOR = {
  none: { label: "None", dr: 0 },
  light: { label: "Light (DR 1)", dr: 1 },
  medium: { label: "Medium (DR 2)", dr: 2 },
  heavy: { label: "Heavy (DR 3)", dr: 3 },
};

export const TALENTS = {
  mastery: "Weapon Mastery",
  whirlwind: "Whirlwind Attack",
  backstab: "Backstab",
  clericSpells: "Cleric Spells",
  mageSpells: "Mage Spells",
  written: "Write your own",
  none: "Not chosen yet",
} as const;
export type Talent = keyof typeof TALENTS;

type BaseClass = "fighter" | "thief" | "cleric" | "mage";

const BASES: Record<BaseClass, { die: number; skills: readonly Skill[]; talents: readonly Talent[] }> = {
  fighter: { die: 10, skills: ["athletics", "endurance"], talents: ["mastery", "whirlwind"] },
  thief: { die: 8, skills: ["larceny", "diplomacy"], talents: ["backstab"] },
  cleric: { die: 6, skills: ["arcana", "awareness"], talents: ["clericSpells"] },
  mage: { die: 4, skills: ["arcana", "awareness"], talents: ["mageSpells"] },
};

interface Class {
  readonly label: string;
  /** The heaviest armor in which its talents work. */
  readonly armor: keyof typeof ARMOR;
  /** For an advanced class, its two parents. */
  readonly parents: readonly BaseClass[];
  readonly die: number;
  readonly skills: readonly Skill[];
  readonly talents: readonly Talent[];
}

function classOf(label: string, armor: Class["armor"], ...bases: BaseClass[]): Class {
  return {
    label,
    armor,
    parents: bases.length > 1 ? bases : [],
    die: Math.max(...bases.map((base) => BASES[base].die)),
    skills: bases.flatMap((base) => BASES[base].skills),
    talents: bases.flatMap((base) => BASES[base].talents),
  };
}

export const CLASSES = {
  fighter: classOf("Fighter", "heavy", "fighter"),
  thief: classOf("Thief", "light", "thief"),
  cleric: classOf("Cleric", "medium", "cleric"),
  mage: classOf("Mage", "none", "mage"),
  paladin: classOf("Paladin", "heavy", "fighter", "cleric"),
  barbarian: classOf("Barbarian", "medium", "fighter", "thief"),
  ranger: classOf("Ranger", "light", "fighter", "mage"),
  sorcerer: classOf("Sorcerer", "none", "mage", "cleric"),
  druid: classOf("Druid", "medium", "thief", "cleric"),
  bard: classOf("Bard", "light", "mage", "thief"),
};

export function offersTalent(level: { class: keyof typeof CLASSES; talent: Talent }): boolean {
  return level.talent === "none" || level.talent === "written" || CLASSES[level.class].talents.includes(level.talent);
}
