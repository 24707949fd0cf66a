import type { Badge, ConditionSpec, Game } from "./game";

/** For a game that lists none. They are reminders, and change no roll. */
const USUAL: readonly ConditionSpec[] = [
  { name: "Asleep", icon: "sleepy" },
  { name: "Bleeding", icon: "bleeding-wound" },
  { name: "Blessed", icon: "angel-wings" },
  { name: "Blinded", icon: "blindfold" },
  { name: "Burning", icon: "flame" },
  { name: "Charmed", icon: "charm" },
  { name: "Frightened", icon: "terror" },
  { name: "Held", icon: "manacles" },
  { name: "Hiding", icon: "hood" },
  { name: "Poisoned", icon: "poison-bottle" },
  { name: "Prone", icon: "falling" },
  { name: "Stunned", icon: "star-swirl" },
];

/** What sheets bring by themselves, and what people often type. */
const OTHERS: readonly ConditionSpec[] = [
  { name: "Dead", icon: "death-skull" },
  { name: "Dying", icon: "bleeding-heart" },
  { name: "Stable", icon: "bandage-roll" },
  { name: "Unconscious", icon: "sleepy" },
  { name: "Down", icon: "knocked-out-stars" },
  { name: "Wounded", icon: "bleeding-wound" },
  { name: "Surprised", icon: "surprised" },
  { name: "Outwitted", icon: "brain" },
  { name: "Exposed", icon: "thermometer-cold" },
  { name: "Whirlwind", icon: "whirlwind" },
  { name: "Level to add", icon: "upgrade" },
  { name: "Hasted", icon: "sprint" },
  { name: "Slowed", icon: "snail" },
  { name: "Raging", icon: "enrage" },
  { name: "Marked", icon: "crosshair" },
  { name: "Cursed", icon: "cursed-star" },
  { name: "Invisible", icon: "invisible" },
];

/** Any other name gets one of these, always the same one. */
const MARKS = ["round-star", "moon", "flying-flag", "spades", "clubs", "hearts", "diamonds", "magic-swirl"];

type Listing = Pick<Game, "conditions">;

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** Whether the game gives a condition this meaning. */
export function means(
  { conditions = [] }: Listing,
  { name }: Badge,
  meaning: "readies" | "hinders" | "holds" | "repels",
): boolean {
  return conditions.some((each) => each[meaning] && sameName(each.name, name));
}

/** Those on a game's palette. */
export function conditionsOf({ conditions }: Listing): readonly ConditionSpec[] {
  return conditions?.length ? conditions : USUAL;
}

/** A game-icons name for a condition of any name. */
export function conditionIcon({ conditions = [] }: Listing, name: string): string {
  const known = [...conditions, ...USUAL, ...OTHERS].find((each) => each.icon && sameName(each.name, name));
  const code = [...name.toLowerCase()].reduce((all, letter) => (all * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 0);
  return known?.icon ?? MARKS[code % MARKS.length];
}
