import { COMMON_MONSTERS } from "../building";
import type { Draft, Made } from "../define-game";
import type { Sheet } from "./sheet";

type Four = readonly [number, number, number, number];

function scores(
  [strength, dexterity, mind, charisma]: Four,
  [physical, subterfuge, communication, knowledge]: Four,
  gear: Draft<Sheet> = {},
): Draft<Sheet> {
  return { strength, dexterity, mind, charisma, physical, subterfuge, communication, knowledge, ...gear };
}

export const HEROES: readonly Made<Sheet>[] = [
  {
    name: "Brannoch",
    about: "Knight",
    icon: "visored-helm",
    sheet: scores([3, 2, 1, 1], [4, 0, 2, 1], {
      weapons: [
        { name: "Longsword", kind: "large" },
        { name: "Javelin", kind: "thrown" },
      ],
      armor: "chain",
      shield: "small",
    }),
  },
  {
    name: "Wren",
    about: "Archer",
    icon: "archer",
    sheet: scores([1, 4, 1, 1], [3, 3, 0, 1], {
      weapons: [
        { name: "Longbow", kind: "rifle", twoHanded: true },
        { name: "Knife", kind: "tiny" },
      ],
      armor: "leather",
    }),
  },
  { name: "Isaude", about: "Sorceress", icon: "wizard-face", sheet: scores([1, 1, 4, 1], [1, 0, 1, 5]) },
  {
    name: "Pell",
    about: "Minstrel",
    icon: "lyre",
    sheet: scores([1, 2, 1, 3], [1, 1, 2, 3], {
      weapons: [{ name: "Rapier", mastercraft: true }],
      armor: "leather",
      small: true,
    }),
  },
];

export const MONSTERS: readonly Made<Sheet>[] = [
  {
    ...COMMON_MONSTERS.cellarRat,
    sheet: scores([0, 1, 0, 0], [1, 2, 0, 0], { weapons: [{ name: "Bite", kind: "tiny" }], small: true }),
  },
  {
    ...COMMON_MONSTERS.goblin,
    sheet: scores([0, 1, 0, 0], [1, 3, 0, 0], {
      weapons: [{ name: "Cleaver" }, { name: "Sling", kind: "thrown" }],
      armor: "leather",
      small: true,
    }),
  },
  {
    ...COMMON_MONSTERS.skeletonArcher,
    sheet: scores([1, 1, 0, 0], [1, 0, 0, 0], { weapons: [{ name: "Old bow", kind: "rifle", twoHanded: true }] }),
  },
  {
    ...COMMON_MONSTERS.bandit,
    sheet: scores([1, 2, 0, 1], [2, 2, 1, 0], {
      weapons: [{ name: "Cudgel" }, { name: "Pistol", kind: "pistol" }],
      armor: "leather",
    }),
  },
  { ...COMMON_MONSTERS.wolf, sheet: scores([2, 3, 0, 0], [2, 2, 0, 0], { weapons: [{ name: "Bite" }] }) },
  { name: "Hedge witch", icon: "witch-face", sheet: scores([0, 1, 3, 2], [0, 1, 2, 4]) },
  {
    ...COMMON_MONSTERS.orcRaider,
    sheet: scores([3, 1, 0, 0], [2, 0, 1, 0], {
      weapons: [{ name: "Greataxe", kind: "large", twoHanded: true }],
      armor: "chain",
    }),
  },
  {
    name: "Harpy",
    icon: "harpy",
    flying: true,
    sheet: scores([1, 3, 1, 4], [2, 1, 2, 4], { weapons: [{ name: "Talons" }] }),
  },
  {
    ...COMMON_MONSTERS.ogre,
    sheet: scores([5, 0, 0, 0], [3, 0, 0, 0], {
      weapons: [{ name: "Tree trunk", kind: "large", twoHanded: true }],
      otherArmor: 5,
    }),
  },
  {
    ...COMMON_MONSTERS.ashDragon,
    sheet: scores([6, 2, 4, 3], [5, 1, 3, 5], {
      weapons: [
        { name: "Jaws", kind: "large" },
        { name: "Cinder breath", kind: "shotgun" },
      ],
      otherArmor: 8,
    }),
  },
];
