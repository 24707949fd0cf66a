import { expect, test } from "vitest";
import { divided, hero, monster, planOf, TestTable } from "../../table.testkit";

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

const thisTurn = (t) => ({ encounter: encounter(t).id, round: encounter(t).round, turn: encounter(t).turn });
/** Who has each turn from now to the round's end. */
function restOfRound(t) {
  const [turns, { round }] = [[], encounter(t)];
  for (; encounter(t).round === round; t.next()) turns.push(now(t)[1]);
  return turns;
}

test("a player ends only their own turn, and a second click skips nobody", () => {
  const t = skirmish();
  t.fight("ann", "bob", "orc");
  const during = thisTurn(t);
  const end = (seat) => t.try(seat, { type: "next-turn", scene: t.scene, during });
  expect(end(t.bob).code).toBe("not-your-turn");
  expect(end(t.ann).ok).toBe(true);
  expect(end(t.gm).code).toBe("turn-over");
  expect(now(t)).toEqual([1, "bob"]);
});

test.each([
  ["a round later", (t) => restOfRound(t), thisTurn],
  [
    "in the next encounter",
    (t) => [t.do(t.gm, { type: "end-encounter", scene: t.scene }), t.fight("ann", "orc")],
    thisTurn,
  ],
  ["in an encounter that its sender didn't know of", () => {}, () => null],
])("a command that arrives %s is refused", (_, playOn, turnOf) => {
  const t = new TestTable({ walls: divided("door"), tokens: [hero("ann", [7, 2]), monster("orc", [7, 3])] });
  t.fight("ann", "orc");
  const token = t.id("ann");
  const commands = [
    { type: "set-door", door: t.wall("door"), open: true },
    { type: "act", token, action: "unarmed", choices: {}, target: t.id("orc") },
    { type: "move", token, from: [7, 2], path: [[6, 2]] },
    { type: "next-turn", scene: t.scene },
  ];
  const during = turnOf(t);
  playOn(t);
  for (const command of commands) expect(t.try(t.ann, { ...command, during }).code).toBe("turn-over");
  for (const command of commands) t.do(t.ann, { ...command, during: thisTurn(t) });
});

test("a downed monster is skipped, and a downed hero isn't", () => {
  const t = skirmish();
  t.fight("ann", "orc", "bob");
  edit(t, "orc", { down: true });
  edit(t, "bob", { down: true });
  t.next();
  expect(now(t)).toEqual([1, "bob"]);
});

test("a dead hero has no turn", () => {
  const t = skirmish();
  t.fight("ann", "bob", "orc");
  edit(t, "bob", { sheet: { ...t.character("bob").sheet, wounds: 3, savesFailed: 3 } });
  expect(restOfRound(t)).toEqual(["ann", "orc"]);
});

test("one who joins late breaks a tie by bonus too, and waits for the next round if its place has passed", () => {
  const t = skirmish();
  edit(t, "rat", { sheet: { ...t.character("rat").sheet, dexterity: 3 } });
  edit(t, "orc", { sheet: { ...t.character("orc").sheet, dexterity: 1 } });
  t.faces = [19, 1, 17];
  t.do(t.gm, { type: "start-encounter", scene: t.scene, tokens: [t.id("orc"), t.id("ann")] });
  t.do(t.gm, { type: "join-encounter", tokens: [t.id("rat")] });
  expect([restOfRound(t), restOfRound(t)]).toEqual([
    ["orc", "ann"],
    ["rat", "orc", "ann"],
  ]);
});

test("a hero brought into a fight gets a place in its order, played or not", () => {
  const t = skirmish();
  t.fight("ann", "orc");
  const tokens = [
    { at: [1, 1], profile: { name: "cat", hero: true } },
    { at: [3, 3], profile: { name: "bat" } },
  ];
  t.do(t.gm, { type: "add-tokens", scene: t.scene, tokens });
  expect(order(t)).toEqual(["ann", "orc", "cat"]);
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
  ["the one whose turn it is goes last", "bob", 3, ["bob", "orc", "rat"]],
  ["the one whose turn it is goes first", "bob", 0, ["bob", "orc", "rat"]],
  ["one still to act goes ahead of the turn", "rat", 0, ["bob", "rat", "orc"]],
  ["one who has acted goes last", "ann", 3, ["bob", "orc", "rat"]],
])("the turn stays, and everyone has one, when %s", (_, who, index, turns) => {
  const t = skirmish();
  t.fight("ann", "bob", "orc", "rat");
  t.next();
  t.do(t.gm, { type: "reorder-turn", token: t.id(who), index });
  expect(restOfRound(t)).toEqual(turns);
  expect(restOfRound(t)).toEqual(order(t));
});

test("a token that delays goes after the next one, with what it had left", () => {
  const t = skirmish();
  t.fight("bob", "orc");
  t.walk(t.bob, "bob", 2);
  t.do(t.gm, { type: "delay-turn", scene: t.scene });
  expect(now(t)).toEqual([1, "orc"]);
  t.next();
  expect([now(t), t.token("bob").budget.spent]).toEqual([[1, "bob"], 2]);
  expect(t.try(t.gm, { type: "delay-turn", scene: t.scene }).code).toBe("last-turn");
});

test("with everyone down nobody has the turn, until someone gets up", () => {
  const t = skirmish();
  t.fight("orc", "rat");
  for (const who of ["orc", "rat"]) edit(t, who, { down: true });
  t.next();
  expect(encounter(t).turn).toBeUndefined();
  edit(t, "rat", { down: false });
  t.next();
  expect(now(t)).toEqual([2, "rat"]);
});

test("a charmed hero that nobody plays still fights, rests and travels with the party", () => {
  const t = new TestTable(
    { tokens: [hero("ann", [0, 2]), hero("cat", [0, 3]), monster("orc", [5, 2])] },
    { game: "rank20" },
  );
  edit(t, "cat", { side: "monsters", sheet: { ...t.character("cat").sheet, hits: 1 } });
  t.do(t.gm, { type: "pass-time", scene: t.scene, moment: "rest" });
  expect(t.character("cat").sheet.hits).toBe(0);
  t.do(t.gm, { type: "start-encounter", scene: t.scene });
  expect(order(t).sort()).toEqual(["ann", "cat", "orc"]);
  const [scene] = t.do(t.gm, { type: "add-scene", plan: planOf({}) }).ids;
  t.do(t.gm, { type: "send-to-scene", scene });
  expect(["cat", "orc"].map((who) => t.token(who).scene)).toEqual([scene, t.scene]);
});

test.each([
  ["has acted gets no second turn", "ann", ["orc", "rat"]],
  ["has the turn gets no second one", "orc", ["rat"]],
  ["is still to act keeps its turn", "rat", ["orc", "rat"]],
])("taken out of the order and put back last, one who %s", (_, who, turns) => {
  const t = skirmish();
  t.fight("ann", "orc", "rat");
  t.walk(t.ann, "ann", 2);
  t.next();
  const { budget } = t.token(who);
  for (const type of ["leave", "join", "leave", "join"]) {
    t.faces = [1];
    t.do(t.gm, { type: `${type}-encounter`, tokens: [t.id(who)] });
  }
  expect(t.token(who).budget).toEqual(budget);
  expect(restOfRound(t)).toEqual(turns);
  expect(restOfRound(t)).toEqual(order(t));
});
