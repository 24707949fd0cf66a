import { COMMON_MONSTERS } from "../building";
import type { Draft, Made } from "../define-game";
import type { Sheet } from "./sheet";

function ranked(
  rank: number,
  of: Sheet["class"],
  [str, dex, int, wil = 1]: readonly number[],
  rest: Draft<Sheet>,
): Draft<Sheet> {
  return { rank, class: of, str, dex, int, wil, ...rest };
}

const STAFF = { name: "Staff", kind: "simple" } as const;
const BITE = { name: "Bite", kind: "simple" } as const;

export const HEROES: readonly Made<Sheet>[] = [
  {
    name: "Halvard",
    about: "Warrior",
    icon: "viking-head",
    sheet: ranked(4, "warrior", [5, 3, 2, 3], {
      weapons: [{ name: "Battleaxe" }, { name: "Javelin", kind: "simple", band: "short" }],
      armor: "heavy",
      shield: true,
    }),
  },
  {
    name: "Sable",
    about: "Expert",
    icon: "hooded-assassin",
    sheet: ranked(4, "expert", [3, 5, 2, 3], {
      weapons: [
        { name: "Shortbow", band: "long", light: true },
        { name: "Rapier", light: true },
      ],
      armor: "light",
    }),
  },
  {
    name: "Ysolde",
    about: "Fire Adept",
    icon: "wizard-face",
    sheet: ranked(4, "adept", [2, 3, 5, 3], {
      weapons: [STAFF],
      spells: [{ name: "Spark" }, { name: "Fireburst", shape: "radius", feet: 10 }],
    }),
  },
  {
    name: "Brother Odo",
    about: "Healing Adept",
    icon: "monk-face",
    sheet: ranked(4, "adept", [4, 2, 4, 3], {
      weapons: [STAFF],
      armor: "light",
      spells: [
        { name: "Rebuke" },
        { name: "Mend", hits: 0, heals: 1 },
        { name: "Embolden", hits: 0, stat: "str", rounds: 4 },
      ],
    }),
  },
];

export const MONSTERS: readonly Made<Sheet>[] = [
  {
    name: "Cave bat",
    icon: "bat",
    flying: true,
    darkvision: 12,
    sheet: ranked(1, "expert", [1, 3, 1], { weapons: [{ ...BITE, light: true }], small: true }),
  },
  {
    ...COMMON_MONSTERS.goblin,
    sheet: ranked(2, "expert", [2, 3, 2], {
      weapons: [
        { name: "Scimitar", light: true },
        { name: "Sling", kind: "simple", band: "short", light: true },
      ],
      armor: "light",
      small: true,
    }),
  },
  {
    ...COMMON_MONSTERS.skeletonArcher,
    sheet: ranked(2, "warrior", [2, 2, 1], { weapons: [{ name: "Old bow", band: "long" }] }),
  },
  { ...COMMON_MONSTERS.wolf, sheet: ranked(3, "warrior", [2, 4, 1], { weapons: [BITE] }) },
  {
    name: "Town guard",
    icon: "guards",
    sheet: ranked(3, "warrior", [3, 2, 2], { weapons: [{ name: "Halberd" }], armor: "light" }),
  },
  {
    name: "Cultist",
    icon: "cultist",
    sheet: ranked(4, "adept", [2, 2, 4, 2], {
      weapons: [STAFF],
      spells: [{ name: "Hex" }, { name: "Wither", hits: 0, stat: "str", change: -1, rounds: 2 }],
    }),
  },
  {
    ...COMMON_MONSTERS.orcRaider,
    sheet: ranked(4, "warrior", [4, 2, 1, 2], { weapons: [{ name: "Greataxe" }], armor: "light" }),
  },
  {
    ...COMMON_MONSTERS.blackKnight,
    sheet: ranked(5, "warrior", [5, 2, 2, 3], {
      weapons: [{ name: "Longsword", masterwork: true }],
      armor: "heavy",
      shield: true,
    }),
  },
  {
    name: "Troll",
    icon: "troll",
    size: 2,
    darkvision: 12,
    sheet: ranked(6, "warrior", [6, 2, 1, 2], {
      weapons: [{ name: "Claws" }],
      specialty: "melee",
      prestigeName: "Mauler",
    }),
  },
  {
    ...COMMON_MONSTERS.ashDragon,
    sheet: ranked(8, "warrior", [6, 3, 6, 5], {
      weapons: [{ name: "Jaws" }],
      armor: "heavy",
      learnedMagic: true,
      specialty: "casting",
      prestigeName: "Firedrake",
      spells: [{ name: "Cinder breath", shape: "cone", feet: 30 }],
    }),
  },
];
