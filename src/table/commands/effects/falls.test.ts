import { expect, test } from "vitest";
import { hero, monster, TestTable } from "../../table.testkit";
import { GameTable } from "../games.testkit";

const ledge = (height, ...spaces) => ({ heights: [{ height, spaces }] });
const titles = (t) => t.lines(t.gm).map(({ title }) => title);

function shove(scenario, orc = {}) {
  const t = new GameTable("d20", [hero("ann", [2, 2]), monster("orc", [3, 2], orc)], scenario);
  t.fight("ann", "orc");
  t.act("ann", "shove", { on: "orc", faces: [20, 1] });
  return [t.token("orc").at, titles(t).find((title) => title.includes("pushed"))];
}

test("a shove off a ledge is a fall, except for a flier, and nobody is shoved up one", () => {
  expect(shove(ledge(2, [2, 2], [3, 2]))).toEqual([[4, 2], "orc is pushed and falls 10 ft"]);
  expect(shove(ledge(2, [2, 2], [3, 2]), { flying: true })).toEqual([[4, 2], "orc is pushed"]);
  expect(shove(ledge(1, [4, 2]))).toEqual([[3, 2], undefined]);
});

test.each([
  [1, 0, []],
  [4, 5, ["Prone"]],
])("in the d20 game, a shove off a ledge %d high deals %d", (height, harm, conditions) => {
  const t = new GameTable("d20", [hero("ann", [2, 2]), monster("orc", [3, 2])], ledge(height, [2, 2], [3, 2]));
  const { hp } = t.sheet("orc");
  t.act("ann", "shove", { on: "orc", faces: [20, 1, 2, 3] });
  expect([hp - t.sheet("orc").hp, t.character("orc").conditions.map(({ name }) => name)]).toEqual([harm, conditions]);
});

test("the GM's drop off a ledge asks for the game's roll, and plain placing doesn't", () => {
  const t = new TestTable({ tokens: [hero("ann", [2, 2])], ...ledge(3, [2, 2]) });
  const place = (fall) => t.do(t.gm, { type: "place-tokens", places: [{ token: t.id("ann"), at: [3, 2] }], fall });
  place(false);
  expect(t.view(t.ann).prompts).toBeUndefined();
  t.undo(t.gm);
  place(true);
  expect(Object.values(t.view(t.ann).prompts)).toMatchObject([{ action: "fall", choices: { feet: 15 } }]);
});

test("a walk's line tells of its climb, in the scene's unit", () => {
  const grid = { kind: "square", columns: 16, rows: 8, feet: 5, unit: "metres" };
  const t = new TestTable({ grid, tokens: [hero("ann", [2, 2])], ...ledge(2, [4, 2]) });
  t.walk(t.ann, "ann", 2);
  expect(titles(t).at(-1)).toBe("ann moves 3 spaces, climbing up 3 m");
});
