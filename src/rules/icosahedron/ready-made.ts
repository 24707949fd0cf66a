import { COMMON_MONSTERS } from "../building";
import type { Draft, Made } from "../define-game";
import type { Level, Sheet } from "./sheet";

function scores([str, dex, con, int, wis, chr]: readonly number[], rest: Draft<Sheet>): Draft<Sheet> {
  return { str, dex, con, int, wis, chr, race: "creature", ...rest };
}

/** So many levels in one class, the first of which have these talents. */
function levels(count: number, of: Level["class"], ...talents: Level["talent"][]): Draft<Sheet> {
  return {
    earned: count,
    levels: Array.from({ length: count }, (_, index) => ({ class: of, talent: talents[index] ?? "none" })),
  };
}

const BITE = { name: "Bite", type: "natural" } as const;

export const HEROES: readonly Made<Sheet>[] = [
  {
    name: "Grusha",
    about: "Orc Fighter",
    icon: "barbarian",
    sheet: scores([15, 13, 15, 10, 10, 8], {
      race: "orc",
      ...levels(1, "fighter", "mastery"),
      skill: "endurance",
      weapons: [{ name: "Greatsword", twoHanded: true }],
      armor: "medium",
    }),
  },
  {
    name: "Faelan",
    about: "Elf Thief",
    icon: "woman-elf-face",
    sheet: scores([13, 14, 13, 13, 9, 12], {
      race: "elf",
      ...levels(1, "thief", "backstab"),
      skill: "larceny",
      weapons: [
        { name: "Shortbow", type: "bows", band: "long", twoHanded: true },
        { name: "Dagger", type: "daggers" },
      ],
      armor: "light",
    }),
  },
  {
    name: "Dorrin",
    about: "Dwarf Cleric",
    icon: "dwarf-face",
    sheet: scores([13, 11, 13, 11, 15, 10], {
      race: "dwarf",
      ...levels(1, "cleric", "clericSpells"),
      skill: "awareness",
      weapons: [{ name: "Mace", type: "maces" }],
      armor: "medium",
      shield: true,
      spells: [{ name: "Mend", source: "cleric", effect: "healing" }],
    }),
  },
  {
    name: "Nimsy",
    about: "Gnome Mage",
    icon: "wizard-face",
    sheet: scores([8, 15, 14, 14, 11, 9], {
      race: "gnome",
      ...levels(1, "mage", "mageSpells"),
      skill: "arcana",
      weapons: [{ name: "Sling", type: "slings", band: "short" }],
      spells: [{ name: "Firebolt", dice: 2, sides: "6" }],
    }),
  },
];

export const MONSTERS: readonly Made<Sheet>[] = [
  {
    ...COMMON_MONSTERS.cellarRat,
    sheet: scores([7, 13, 10, 5, 10, 5], { ...levels(1, "mage"), weapons: [BITE], small: true }),
  },
  {
    ...COMMON_MONSTERS.goblin,
    sheet: scores([9, 13, 7, 10, 9, 8], {
      ...levels(1, "thief"),
      skill: "larceny",
      weapons: [
        { name: "Cleaver", type: "axes" },
        { name: "Sling", type: "slings", band: "short" },
      ],
      small: true,
    }),
  },
  {
    ...COMMON_MONSTERS.skeletonArcher,
    sheet: scores([10, 13, 10, 6, 8, 5], {
      ...levels(1, "cleric"),
      weapons: [{ name: "Old bow", type: "bows", band: "long", twoHanded: true }],
      armor: "light",
    }),
  },
  {
    ...COMMON_MONSTERS.bandit,
    sheet: scores([11, 13, 11, 10, 10, 10], {
      ...levels(1, "thief", "backstab"),
      skill: "larceny",
      weapons: [{ name: "Shortsword" }],
      armor: "light",
    }),
  },
  {
    ...COMMON_MONSTERS.wolf,
    sheet: scores([13, 15, 11, 5, 13, 7], { ...levels(2, "cleric"), skill: "awareness", weapons: [BITE] }),
  },
  {
    ...COMMON_MONSTERS.orcRaider,
    sheet: scores([14, 10, 13, 9, 9, 9], {
      race: "orc",
      ...levels(2, "fighter"),
      weapons: [{ name: "Greataxe", type: "axes", twoHanded: true }],
      armor: "medium",
    }),
  },
  {
    name: "Bog warlock",
    icon: "warlock-hood",
    sheet: scores([8, 13, 13, 16, 13, 13], {
      ...levels(3, "mage", "mageSpells", "mageSpells"),
      skill: "arcana",
      weapons: [{ name: "Staff", type: "staves" }],
      spells: [
        { name: "Marsh fire", dice: 2, sides: "4" },
        { name: "Dread", defence: "willpower" },
      ],
    }),
  },
  {
    ...COMMON_MONSTERS.blackKnight,
    sheet: scores([16, 11, 14, 11, 12, 13], {
      ...levels(4, "fighter", "mastery", "whirlwind"),
      weapons: [{ name: "Longsword" }],
      armor: "heavy",
      shield: true,
    }),
  },
  {
    ...COMMON_MONSTERS.ogre,
    sheet: scores([19, 8, 17, 5, 7, 7], {
      ...levels(5, "fighter", "whirlwind"),
      weapons: [{ name: "Tree trunk", type: "maces", twoHanded: true }],
      armor: "light",
    }),
  },
  {
    ...COMMON_MONSTERS.ashDragon,
    sheet: scores([21, 11, 19, 15, 13, 17], {
      ...levels(8, "fighter", "whirlwind", "mageSpells"),
      weapons: [{ ...BITE, name: "Jaws" }],
      armor: "heavy",
      spells: [{ name: "Cinder breath", dice: 4, sides: "6" }],
    }),
  },
];
