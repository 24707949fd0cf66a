import { expect, test } from "vitest";
import { BUNDLED_TEXTS, gameFrom } from "../../rules/games.testkit";
import { GAMES } from "../../rules/registry";
import { defenceOf, effectText, previewAlone, rollText, summaryOf } from "./sheet-summary";

const games = [...GAMES, ...Object.values(BUNDLED_TEXTS).map(gameFrom)];

function cardOf(id, name) {
  const game = games.find((each) => each.id === id);
  const rules = { game, options: {} };
  const actor = { id: "a", hero: true, sheet: game.readyMade.find((made) => made.name === name).sheet };
  const summary = summaryOf(game.form(actor, {}), actor.sheet, game.status(actor, {}).tracks, []);
  return { rules, actor, summary };
}

test("a d20 card says each attack and check as players do", () => {
  const { rules, actor, summary } = cardOf("d20", "Isk");
  const attacks = rules.game.actions(actor, {}).filter(({ kind }) => kind === "attack");
  const said = attacks
    .map(({ id }) => previewAlone(rules, actor, id))
    .map((each) => [rollText(each), effectText(each)]);
  expect(said).toEqual([
    ["+5", "1d10 · 120 ft"],
    ["+4", "1d4+2 · 60 ft"],
    ["DC 13", "3d6 · 15 ft cone"],
    ["DC 13", "3d8 · 10 ft radius"],
  ]);
  expect(rollText(previewAlone(rules, actor, "check", { skill: "arcana" }))).toBe("+5");
  expect(defenceOf(rules, actor)).toEqual({ label: "AC", value: "12" });
  expect(summary.find(({ title }) => title === "Items").tiles).toEqual([{ label: "Gold", value: "8" }]);
  expect(summary.map(({ title }) => title)).not.toContain("Wear");
});

test.each(games.map((game) => [game.id, game]))("no %s card repeats a value, or shows an empty one", (id, game) => {
  for (const { name } of game.readyMade) {
    for (const { tiles, lines } of cardOf(id, name).summary) {
      expect(new Set(tiles.map(({ label }) => label.toLowerCase())).size).toBe(tiles.length);
      expect(JSON.stringify([tiles, lines])).not.toMatch(/undefined|NaN|"label":""/);
    }
  }
});
