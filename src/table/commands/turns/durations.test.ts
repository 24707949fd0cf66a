import { describe, expect, test } from "vitest";
import { hero, monster } from "../../table.testkit";
import { GameTable } from "../games.testkit";

const ADEPT = { class: "adept", str: 3, int: 5 };

function fight(...order) {
  const tokens = [hero("ann", [1, 1]), hero("bob", [2, 1]), monster("orc", [1, 2]), monster("rat", [2, 2])];
  const t = new GameTable("rank20", tokens);
  t.write("ann", ADEPT);
  if (order.length > 0) t.fight(...order);
  return t;
}
const turn = (t) => t.table.get("characters", t.table.get("encounters", t.scene).turn).name;
const badges = (t, who) => t.view(t.gm).tokens[t.id(who)].conditions;
const daze = (t, who, rounds) =>
  t.do(t.gm, { type: "add-condition", characters: [t.id(who)], condition: { name: "Dazed", rounds } });
const weaken = (t, who, rounds) =>
  expect(
    t.act("ann", "spell", { on: who, choices: { hits: 0, stat: "dex", change: -1, rounds }, faces: [20] }).ok,
  ).toBe(true);

/** The turns after this one that begin with the token still under something. */
function turnsUnder(t, who) {
  const turns = [];
  for (t.next(); badges(t, who).length > 0 && turns.length < 20; t.next()) turns.push(turn(t));
  return turns;
}

describe.each([
  ["a condition", daze],
  ["a spell", weaken],
])("%s", (_, give) => {
  test("given last in the order lasts until that place comes round", () => {
    const t = fight("orc", "bob", "ann");
    t.next();
    t.next();
    give(t, "orc", 1);
    expect(turnsUnder(t, "orc")).toEqual(["orc", "bob"]);
  });

  test("of two rounds gives everyone else two turns", () => {
    const t = fight("orc", "ann", "bob");
    t.next();
    give(t, "orc", 2);
    expect(turnsUnder(t, "orc")).toEqual(["bob", "orc", "ann", "bob", "orc"]);
  });

  test.each([
    ["leaves", { type: "leave-encounter" }, ["orc"]],
    ["is moved first", { type: "reorder-turn", index: 0 }, ["ann", "orc"]],
    ["is moved last", { type: "reorder-turn", index: 2 }, ["orc"]],
  ])("keeps its place when whoever held it %s", (_, command, turns) => {
    const t = fight("orc", "ann", "bob");
    t.next();
    give(t, "orc", 1);
    t.next();
    t.do(t.gm, { ...command, token: t.id("ann"), tokens: [t.id("ann")] });
    expect(turnsUnder(t, "orc")).toEqual(turns);
  });

  test("given again counts from then", () => {
    const t = fight("bob", "ann", "orc", "rat");
    t.next();
    give(t, "orc", 1);
    t.do(t.gm, { type: "reorder-turn", token: t.id("ann"), index: 2 });
    t.do(t.gm, { type: "configure", options: { enforcement: "off" } });
    t.next();
    t.next();
    give(t, "orc", 1);
    expect(turnsUnder(t, "orc")).toEqual(["bob", "orc", "ann"]);
  });

  test("from before the encounter lasts whole rounds of it", () => {
    const t = fight();
    give(t, "orc", 1);
    t.fight("ann", "orc", "bob");
    expect(turnsUnder(t, "orc")).toEqual(["orc", "bob"]);
  });

  test("is over after a night, for those who don't rest too", () => {
    const t = fight();
    give(t, "orc", 4);
    t.pass();
    expect(badges(t, "orc")[0].rounds).toBe(3);
    t.pass("rest");
    expect(badges(t, "orc")).toEqual([]);
  });
});

test("a monster that wakes at the round's end, first in the order, has its turn", () => {
  const t = fight();
  t.write("orc", { str: 2, hits: 1 });
  t.fight("orc", "ann");
  t.write("orc", { effects: [{ stat: "str", change: -1, rounds: 1 }] });
  t.next();
  t.next();
  expect(turn(t)).toBe("orc");
});

test("players aren't told at whose place a condition began", () => {
  const t = fight();
  t.do(t.gm, { type: "edit-characters", characters: [t.id("rat")], patch: {}, hidden: true });
  t.fight("rat", "ann");
  daze(t, "ann", 2);
  t.next();
  expect(t.told(t.ann)).not.toContain(`"${t.id("rat")}"`);
});

test("the party rests, or those that the GM picks, and the slain stay down", () => {
  const t = fight();
  const hits = () => ["ann", "bob", "orc", "rat"].map((who) => t.sheet(who).hits);
  for (const who of ["ann", "bob", "orc", "rat"]) t.write(who, { hits: 6 });
  t.do(t.gm, { type: "pass-time", scene: t.scene, moment: "rest", resting: [t.id("ann"), t.id("rat")] });
  expect(hits()).toEqual([0, 6, 6, 0]);
  t.pass("rest");
  expect(hits()).toEqual([0, 0, 6, 0]);
});
