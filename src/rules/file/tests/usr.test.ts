import { expect, test } from "vitest";
import { BUNDLED_TEXTS, gameFrom, tableFor } from "../../games.testkit";

const game = gameFrom(BUNDLED_TEXTS.usr);
const { hero, monster, roll, odds, review, status, preview, pass, initiative } = tableFor(game);
const fencer = hero({ weapons: [{ bonus: "2" }], specialisms: [{ name: "Locks", bonus: 3 }] });
const on = monster({ action: "d8", armor: "1" });

test("stats share out a d6, a d8 and a d10, or a superhero's d8, d10 and d12", () => {
  const heroic = { action: "d12", wits: "d8", ego: "d10" };
  expect(review({ action: "d6", wits: "d10", ego: "d8" }).problems).toEqual([]);
  for (const greedy of [heroic, { wits: "d10" }])
    expect(review(greedy).problems).toEqual(["Share out a d6, a d8 and a d10."]);
  const superheroes = tableFor(game, { superheroes: true });
  expect([heroic, { ...heroic, ego: "d12" }].map((each) => superheroes.review(each).problems.length)).toEqual([0, 1]);
});

test("hit points are the Action die's size plus the Wits die's; down at 0; a rest heals all", () => {
  expect(status(fencer).tracks[0]).toMatchObject({ of: 18, taken: 0 });
  expect([1, 0].map((hp) => status(hero({ hp })).down)).toEqual([false, true]);
  expect(pass("rest", hero({ hp: 0 })).actor.sheet.hp).toBe(18);
});

test("up to three Specialisms, of +2 to +5", () => {
  const parses = (specialisms) => game.parseSheet({ specialisms }).ok;
  expect([[{}, {}, { bonus: 5 }], [{}, {}, {}, {}], [{ bonus: 6 }], [{ bonus: 1 }]].map(parses)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test("a check is a stat's die plus a Specialism, meeting the target", () => {
  const choices = { stat: "wits", difficulty: "7", specialism: "1" };
  expect([4, 3].map((face) => roll(fencer, "check", [face], { choices }).won)).toEqual([true, false]);
  expect(odds(fencer, "check", { choices: { ...choices, specialism: "0" } }).chance).toBe(2 / 8);
});

test("gear has four points, one for each +1", () => {
  expect(review({ armor: "3", weapons: [{ bonus: "2" }] }).problems).toEqual([
    "Gear points: 1 too many. You have 4 to spend.",
  ]);
});

test("an attack deals its excess: 6 against 4 is 3, or 2 through a window", () => {
  expect([0, 1].map((cover) => 16 - roll(fencer, "weapon-0", [6, 4], { on, at: { cover } }).target.sheet.hp)).toEqual([
    3, 2,
  ]);
  expect([0, 1].map((cover) => Math.round(80e6 * odds(fencer, "weapon-0", { on, at: { cover } }).chance))).toEqual([
    52e6, 44e6,
  ]);
});

test("Narrative Points are three, plus unspent gear points", () => {
  expect([fencer, hero({ armor: "3", weapons: [{}] })].map(({ sheet }) => sheet.narrative)).toEqual([5, 3]);
});

test("a Narrative Point passes a check, outside combat only", () => {
  const choices = { difficulty: "14", pass: true };
  expect(roll(fencer, "check", [1], { choices, inEncounter: false })).toMatchObject({
    won: true,
    actor: { sheet: { narrative: 4 } },
  });
  expect(preview(fencer, "check", { choices }).message).toContain("only outside combat");
});

test("a Narrative Point heals d6", () => {
  expect(roll(hero({ hp: 2, narrative: 1 }), "recover", [5]).actor.sheet).toMatchObject({ hp: 7, narrative: 0 });
});

test("initiative is the Action die plus the Wits die", () => {
  expect(initiative(fencer, [10, 8]).total).toBe(18);
});

test("heavy armor slows, and an agile Specialism adds 1 to the rate", () => {
  expect(status(hero({ armor: "3", specialisms: [{ agile: true }, { agile: true }] }))).toMatchObject({
    heavyArmor: true,
    rateBonus: 1,
  });
  expect(status(fencer)).toMatchObject({ heavyArmor: false, rateBonus: 0 });
});
