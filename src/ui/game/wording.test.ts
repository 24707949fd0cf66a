import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readGameFile } from "../../rules/file/read";
import { percent, termsOf, totalsOnce } from "./wording";

test("a chance is never rounded to none or to a certainty", () => {
  expect([0, 1 / 14_400, 0.55, 69 / 120, 1 - 1 / 14_400, 1].map(percent)).toEqual([
    "0%",
    "0.1%",
    "55%",
    "57.5%",
    "99.9%",
    "100%",
  ]);
});

test("a called check's terms leave out what is unset, or the roller's to choose", () => {
  const fields = [
    { kind: "choice", key: "skill", label: "Skill", initial: "a", choices: [{ value: "a", label: "Arcana" }] },
    { kind: "number", key: "dc", label: "DC", initial: 15 },
    { kind: "flag", key: "dark", label: "In the dark", initial: false },
    { kind: "number", key: "dice", label: "Dice", initial: 1, rollerChooses: true },
  ];
  expect(termsOf(fields, { dc: 12 })).toBe("Skill: Arcana · DC: 12");
});

test("a d20 save says nothing of damage until it has some", () => {
  const { game } = readGameFile(readFileSync("games/d20.yaml", "utf8"));
  const { fields } = game.checks({}).find(({ id }) => id === "save");
  expect(termsOf(fields, { type: "fire" })).toBe("Ability: Dexterity · DC: 10");
  expect(termsOf(fields, { type: "fire", damage: "2d6" })).toBe(
    "Ability: Dexterity · DC: 10 · Damage: 2d6 · Type: Fire · Half on a save",
  );
});

test("a total is said once, unless the harm differs from it", () => {
  const total = { kind: "total", value: 6 } as const;
  const harm = (text) => ({ kind: "result", text, tone: "plain" }) as const;
  expect(totalsOnce([total, harm("6 damage")])).toEqual([harm("= 6 damage")]);
  for (const other of ["3 damage", "60 damage"]) expect(totalsOnce([total, harm(other)])).toEqual([total, harm(other)]);
});
