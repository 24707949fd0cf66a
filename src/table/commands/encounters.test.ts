import { expect, test } from "vitest";
import { divided, hero, monster, TestTable } from "../table.testkit";

const skirmish = () =>
  new TestTable({ tokens: [monster("orc", [5, 2]), hero("ann", [0, 2]), hero("bob", [0, 5]), monster("rat", [5, 5])] });
const encounter = (t) => t.table.get("encounters", t.scene);
const name = (t, id) => t.table.get("characters", id).name;
const order = (t) => encounter(t).order.map(({ token }) => name(t, token));
const now = (t) => [encounter(t).round, name(t, encounter(t).turn)];
const edit = (t, who, patch) => t.do(t.gm, { type: "edit-characters", characters: [t.id(who)], patch });

test("initiative ties go to player characters, then to the higher bonus", () => {
  const t = skirmish();
  for (const [who, dexterity] of Object.entries({ orc: 1, rat: 3, ann: 0, bob: 0 })) {
    edit(t, who, { sheet: { ...t.character(who).sheet, dexterity } });
  }
  t.faces = [9, 7, 10, 3];
  t.do(t.gm, { type: "start-encounter", scene: t.scene, tokens: ["orc", "rat", "ann", "bob"].map((who) => t.id(who)) });
  expect(order(t)).toEqual(["ann", "rat", "orc", "bob"]);
  expect(now(t)).toEqual([1, "ann"]);
});

test("without a list, the party and the foes that it sees take part", () => {
  const t = new TestTable({
    walls: divided("door"),
    tokens: [hero("ann", [0, 2]), monster("orc", [5, 2]), monster("sleeper", [12, 2])],
  });
  t.do(t.gm, { type: "start-encounter", scene: t.scene });
  expect(order(t).sort()).toEqual(["ann", "orc"]);
});

test("a player ends only their own turn, and a second click skips nobody", () => {
  const t = skirmish();
  t.fight("ann", "bob", "orc");
  const end = (seat) => t.try(seat, { type: "next-turn", scene: t.scene, ending: t.id("ann") });
  expect(end(t.bob).code).toBe("not-your-turn");
  expect(end(t.ann).ok).toBe(true);
  expect(end(t.gm).code).toBe("stale");
  expect(now(t)).toEqual([1, "bob"]);
});

test("a downed monster is skipped, and a downed hero isn't", () => {
  const t = skirmish();
  t.fight("ann", "orc", "bob");
  edit(t, "orc", { down: true });
  edit(t, "bob", { down: true });
  t.next();
  expect(now(t)).toEqual([1, "bob"]);
});

test("a condition lasts its rounds, however the GM steps back and on", () => {
  const t = skirmish();
  t.fight("ann", "orc");
  edit(t, "ann", { conditions: [{ name: "Dazed", rounds: 2 }, { name: "Cursed" }] });
  t.next();
  t.next();
  t.walk(t.ann, "ann", 2);
  t.do(t.gm, { type: "previous-turn", scene: t.scene });
  expect(now(t)).toEqual([1, "orc"]);
  t.next();
  expect(t.character("ann").conditions).toEqual([{ name: "Dazed", rounds: 1 }, { name: "Cursed" }]);
  expect(t.token("ann").budget.spent).toBe(2);
  t.next();
  t.next();
  expect(t.character("ann").conditions).toEqual([{ name: "Cursed" }]);
});

test("the order can be added to and reordered, and removing a token passes its turn on", () => {
  const t = skirmish();
  t.fight("orc", "ann");
  t.faces = [1];
  t.do(t.gm, { type: "join-encounter", tokens: [t.id("rat")] });
  t.do(t.gm, { type: "reorder-turn", token: t.id("rat"), index: 1 });
  t.do(t.gm, { type: "remove-tokens", tokens: [t.id("orc")] });
  expect(order(t)).toEqual(["rat", "ann"]);
  expect(now(t)).toEqual([1, "rat"]);
});

test("outside an encounter the GM passes rounds", () => {
  const t = skirmish();
  edit(t, "ann", { conditions: [{ name: "Dazed", rounds: 1 }] });
  t.do(t.gm, { type: "pass-time", scene: t.scene, moment: "round-end" });
  expect(t.character("ann").conditions).toEqual([]);
});

test.each([
  ["the one whose turn it is goes last", "bob", 3, "orc"],
  ["one still to act goes just ahead of the turn", "rat", 1, "rat"],
  ["one who has acted changes place", "ann", 3, "bob"],
])("nobody's turn is skipped when %s", (_, who, index, turn) => {
  const t = skirmish();
  t.fight("ann", "bob", "orc", "rat");
  t.next();
  t.walk(t.bob, "bob", 2);
  t.do(t.gm, { type: "reorder-turn", token: t.id(who), index });
  expect(now(t)).toEqual([1, turn]);
  const played = new Set(["ann"]);
  for (; encounter(t).round === 1; t.next()) {
    played.add(now(t)[1]);
    expect(t.token("bob").budget.spent).toBe(2);
  }
  expect(played.size).toBe(4);
});

test("with everyone down nobody has the turn, until someone gets up", () => {
  const t = skirmish();
  t.fight("orc", "rat");
  for (const who of ["orc", "rat"]) edit(t, who, { down: true });
  t.next();
  expect(encounter(t).turn).toBeUndefined();
  edit(t, "rat", { down: false });
  t.next();
  expect(now(t)).toEqual([1, "rat"]);
});
