import { expect, test } from "vitest";
import { BUNDLED_TEXTS, gameFrom, workedExamples } from "../../rules/games.testkit";
import { fightersOf, tryAction } from "./trial";

const attempt = (game, more = {}, edits = {}) => {
  const fighters = fightersOf(game, {}, edits);
  const [actor, target] = [fighters[0], fighters.find(({ hero }) => !hero)];
  const action = game.actions(actor, {})[0].id;
  return tryAction(game, { actor, target, action, choices: {}, options: {}, spaces: 1, cover: 0, ...more });
};

test("a trial has the manual's odds, with cover and with what is typed on the sheet", () => {
  const game = workedExamples().find(({ id }) => id === "defence");
  const [ada] = fightersOf(game, {}, {});
  const tried = [attempt(game), attempt(game, { cover: 1 }), attempt(game, {}, { [ada.id]: { might: 5 } })];
  expect(tried.map(({ odds }) => Math.round(odds.chance * 100))).toEqual([60, 55, 70]);
});

test("a file with no ready-made characters is tried on blank ones", () => {
  const game = gameFrom("format: 1\nid: bare\nname: Bare\nsheet: { Body: { might: 2 } }");
  expect(fightersOf(game, {}, {}).map(({ name }) => name)).toEqual(["A new hero", "A new monster"]);
  expect(attempt(game).ok).toBe(true);
});

test.each(Object.entries(BUNDLED_TEXTS))("every action of every character of %s can be tried", (_, text) => {
  const game = gameFrom(text);
  for (const actor of fightersOf(game, {}, {})) {
    for (const { id } of game.actions(actor, {})) {
      const tried = attempt(game, { actor, action: id });
      expect(tried.ok ? tried.preview.cost : tried.message).toBeDefined();
    }
  }
});
