import { expect, it } from "vitest";
import { rankIcons } from "./icons";
import { initials } from "./tokens/names";

it.each([
  ["Wren", "W"],
  [" old  tom ", "OT"],
  ["Goblin Archer 12", "G12"],
  ["🧙‍♀️ witch", "🧙‍♀️W"],
])("shows %s as %s", (name, letters) => {
  expect(initials(name)).toBe(letters);
});

it("finds icons by every word, whole words first", () => {
  const names = ["pirate-flag", "rattlesnake", "rat", "seated-rat", "wolf-head"];
  expect(rankIcons(names, "Rat")).toEqual(["rat", "seated-rat", "rattlesnake", "pirate-flag"]);
  expect(rankIcons(names, "head, wolf")).toEqual(["wolf-head"]);
  expect(rankIcons(names, " ")).toEqual([]);
});
