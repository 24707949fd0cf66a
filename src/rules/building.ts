import { sum } from "../numbers";
import { counted } from "../words";
import type { Review } from "./game";
import { BUILD, flag, text } from "./shape";

export const BANDS = { melee: "Melee", short: "Short range", long: "Long range" } as const;

/** Marks an option that the game's own text doesn't have. */
export const HOUSE = { hint: "House ruling." };

/** What every game's sheet has. */
export const COMMON_FIELDS = {
  small: flag("Small", { ...BUILD, hint: "Moves one space less." }),
  notes: text("Notes", { long: true }),
};

/** Those that several games have, which are the same on the map in each. */
export const COMMON_MONSTERS = {
  cellarRat: { name: "Cellar rat", icon: "rat", darkvision: 6 },
  goblin: { name: "Goblin", icon: "goblin-head", darkvision: 12 },
  skeletonArcher: { name: "Skeleton archer", icon: "skeleton", darkvision: 12 },
  bandit: { name: "Bandit", icon: "bandit" },
  wolf: { name: "Wolf", icon: "wolf-head" },
  orcRaider: { name: "Orc raider", icon: "orc-head", darkvision: 12 },
  blackKnight: { name: "Black knight", icon: "black-knight-helm" },
  ogre: { name: "Ogre", icon: "ogre", size: 2 },
  ashDragon: { name: "Ash dragon", icon: "dragon-head", size: 3, flying: true, darkvision: 24 },
};

/** Points of one kind, and the problem with them if too many are spent. */
export function budget(label: string, of: number, costs: readonly number[]): Review {
  const left = of - sum(costs);
  const problems = left < 0 ? [`${label}: ${counted(-left, "point")} too many. You have ${of} to spend.`] : [];
  return { budgets: [{ label, left, of }], problems };
}

export function problemIf(wrong: boolean, problem: string): Review {
  return { budgets: [], problems: wrong ? [problem] : [] };
}

export function reviewOf(...reviews: readonly Review[]): Review {
  return { budgets: reviews.flatMap((each) => each.budgets), problems: reviews.flatMap((each) => each.problems) };
}

export const NO_SHIELD = "A shield can't be used with a two-handed weapon. Drop one of them.";

/** Shares points out evenly, the first keys getting what is over. */
export function spread<Key extends string>(points: number, keys: readonly Key[], most: number): Record<Key, number> {
  const share = (index: number): number => Math.min(most, Math.ceil((points - index) / keys.length));
  return Object.fromEntries(keys.map((key, index) => [key, share(index) + 0])) as Record<Key, number>;
}
