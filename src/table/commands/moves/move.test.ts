import { describe, expect, test } from "vitest";
import { divided, hero, monster, planOf, TestTable } from "../../table.testkit";

const field = (more = {}) =>
  new TestTable({ tokens: [hero("ann", [0, 2]), hero("bob", [0, 5]), monster("orc", [12, 6])], ...more });

describe("a move in an encounter", () => {
  test("shares one rate with the turn's other moves, and undo refunds it", () => {
    const t = field();
    t.fight("ann", "orc");
    expect(t.walk(t.ann, "ann", 4).ok).toBe(true);
    expect(t.walk(t.ann, "ann", 3)).toMatchObject({ code: "too-far", message: "Needs 3, you have 2." });
    expect(t.walk(t.ann, "ann", 2).ok).toBe(true);
    expect(t.undo(t.ann).ok).toBe(true);
    expect(t.token("ann")).toMatchObject({ at: [4, 2], budget: { spent: 4 } });
    t.next();
    t.next();
    expect(t.walk(t.ann, "ann", 6).ok).toBe(true);
  });

  test("counts the free step once the token moves on", () => {
    const t = field({ terrain: [{ kind: "rubble", spaces: [[1, 2]] }] });
    t.fight("ann");
    t.walk(t.ann, "ann", 1);
    expect(t.walk(t.ann, "ann", 5).message).toBe("Needs 5, you have 4.");
  });

  test.each([
    ["enforce", false, 0],
    ["warn", true, 1],
    ["off", true, 0],
  ])("too far, under %s", (enforcement, allowed, flags) => {
    const t = field();
    t.do(t.gm, { type: "configure", options: { enforcement } });
    t.fight("ann");
    expect(t.walk(t.ann, "ann", 8).ok).toBe(allowed);
    expect(t.lines(t.bob).filter((line) => JSON.stringify(line).includes("Against the rules"))).toHaveLength(flags);
  });

  test("is refused out of turn, but never to the GM", () => {
    const t = field({ walls: divided("wall") });
    t.fight("orc", "ann");
    expect(t.walk(t.ann, "ann", 1).code).toBe("not-your-turn");
    t.walk(t.gm, "ann", 10);
    expect(t.token("ann").at).toEqual([10, 2]);
  });
});

describe("a player's client changes nothing by sending", () => {
  test.each([
    ["a path through a wall", "no-path", (t) => t.walk(t.ann, "ann", 9)],
    ["a jump", "no-path", (t) => t.walk(t.ann, "ann", 1, { path: [[3, 2]] })],
    ["half a step", "no-path", (t) => t.walk(t.ann, "ann", 1, { path: [[0.5, 2]] })],
    ["a step off the map", "no-path", (t) => t.walk(t.ann, "ann", -1)],
    [
      "a stop on an ally",
      "occupied",
      (t) =>
        t.walk(t.ann, "ann", 1, {
          path: [
            [0, 3],
            [0, 4],
            [0, 5],
          ],
        }),
    ],
    ["a move from where the token was", "stale", (t) => t.walk(t.ann, "ann", 1, { from: [1, 1] })],
    ["a flight without wings", "cannot-fly", (t) => t.walk(t.ann, "ann", 1, { elevation: 2 })],
    ["another player's token", "not-yours", (t) => t.walk(t.ann, "bob", 1)],
    ["an unseen monster", "no-token", (t) => t.walk(t.ann, "orc", 1)],
    ["the GM's placing", "gm-only", (t) => t.try(t.ann, { type: "place-tokens", places: [] })],
  ])("%s", (_, code, send) => {
    const t = field({ walls: divided("wall") });
    const before = t.snapshot();
    expect(send(t).code).toBe(code);
    expect(t.snapshot()).toEqual(before);
  });
});

describe("the unseen", () => {
  test("a hidden token stops a move on the last free space, at the cost of what was walked, and isn't named", () => {
    const t = new TestTable({
      tokens: [hero("ann", [0, 2]), hero("bob", [3, 2]), monster("lurker", [4, 2], { hidden: true })],
    });
    t.fight("ann");
    expect(t.walk(t.ann, "ann", 4)).toMatchObject({ ok: true, notice: "Something is in the way." });
    expect(t.token("ann")).toMatchObject({ at: [2, 2], budget: { spent: 2 } });
    expect(t.told(t.ann)).not.toMatch(new RegExp(`lurker|"${t.id("lurker")}"`));
  });

  test.each([
    [true, 8],
    [false, 12],
  ])("with stopping on a sighting %s, a walk past a corner ends in column %i", (stopOnSighting, column) => {
    const t = new TestTable({
      walls: [{ from: [8, 1], to: [8, 8] }],
      tokens: [hero("ann", [4, 0]), monster("orc", [8, 7])],
    });
    t.do(t.gm, { type: "configure", options: { stopOnSighting } });
    t.walk(t.ann, "ann", 8);
    expect(t.token("ann").at).toEqual([column, 0]);
    expect(t.undo(t.ann).code).toBe("too-late");
  });

  test.each([300, 301, 302])("a walk of 420 spaces sees through a gap beside column %i alone", (gap) => {
    const t = new TestTable({
      grid: { kind: "square", columns: 430, rows: 8, feet: 5 },
      walls: [
        { from: [0, 1], to: [gap, 1] },
        { from: [gap, 1], to: [gap, 8] },
        { from: [gap + 1, 1], to: [gap + 1, 8] },
        { from: [gap + 1, 1], to: [430, 1] },
      ],
      tokens: [hero("ann", [0, 0]), monster("orc", [gap, 7])],
    });
    t.walk(t.ann, "ann", 420);
    expect(t.token("ann").at).toEqual([gap, 0]);
  });

  test("a monster's trail starts where it came into sight", () => {
    const t = new TestTable({
      walls: [{ from: [8, 1], to: [8, 8] }],
      tokens: [hero("ann", [7, 7]), monster("orc", [12, 0])],
    });
    t.walk(t.gm, "orc", -6);
    expect(t.view(t.ann).tokens[t.id("orc")].trail.map(([column]) => column)).toEqual([7, 6]);
    expect(t.lines(t.ann).at(-1).title).toBe("orc moves");
  });
});

describe("zones and falls", () => {
  test("a zone stops a walk at its edge and asks its player for the check, once", () => {
    const t = field();
    t.draw("zones", "pit", {
      name: "Pit",
      spaces: [
        [3, 2],
        [4, 2],
      ],
      check: "fall",
      choices: {},
    });
    t.walk(t.ann, "ann", 6);
    expect(t.token("ann").at).toEqual([3, 2]);
    t.walk(t.ann, "ann", 3);
    expect(t.token("ann").at).toEqual([6, 2]);
    expect(Object.values(t.view(t.ann).prompts)).toMatchObject([{ action: "fall" }]);
    expect(t.view(t.bob).prompts).toBeUndefined();
  });

  test("a lasting hazard ends when its zone is left", () => {
    const t = field();
    t.draw("zones", "forge", { name: "Forge", spaces: [[1, 2]], check: "exposure", choices: {} });
    const conditions = () => t.view(t.ann).tokens[t.id("ann")].conditions;
    t.walk(t.ann, "ann", 1);
    expect(conditions()).toHaveLength(1);
    t.walk(t.ann, "ann", 1);
    expect(conditions()).toEqual([]);
  });

  test("a party that is brought into a zone springs it", () => {
    const t = field();
    [t.scene] = t.do(t.gm, { type: "add-scene", plan: planOf({}) }).ids;
    t.draw("zones", "forge", { name: "Forge", spaces: [[1, 2]], check: "exposure", choices: {} });
    t.do(t.gm, { type: "send-to-scene", scene: t.scene, characters: [t.id("ann")], at: [1, 2] });
    expect(t.view(t.ann).tokens[t.id("ann")].conditions).toHaveLength(1);
  });

  test("a fall's check is for the height lost, in feet", () => {
    const t = new TestTable({ tokens: [hero("ann", [0, 2], { elevation: 3 })] });
    t.do(t.gm, { type: "place-tokens", places: [{ token: t.id("ann"), at: [0, 2], elevation: 0 }], fall: true });
    expect(Object.values(t.view(t.ann).prompts)).toMatchObject([{ action: "fall", choices: { feet: 15 } }]);
  });
});

test("a gridless move is measured by ruler", () => {
  const t = field({ grid: { kind: "none", columns: 16, rows: 8, feet: 5 } });
  t.fight("ann");
  expect(t.walk(t.ann, "ann", 1, { path: [[6, 3]] }).message).toBe("Needs 6.1, you have 6.");
  t.walk(t.ann, "ann", 1, { path: [[3, 6]] });
  expect(t.token("ann").at).toEqual([3, 6]);
  expect(t.token("ann").budget.spent).toBeCloseTo(5);
});

test("a pause stops players, but not their talk", () => {
  const t = field();
  t.do(t.gm, { type: "configure", paused: true });
  expect(t.walk(t.ann, "ann", 1).code).toBe("paused");
  expect(t.try(t.ann, { type: "chat", text: "brb" }).ok).toBe(true);
});

test("a group that the GM places is one line in the log, without the unseen for players", () => {
  const t = new TestTable({
    tokens: [hero("ann", [0, 2]), hero("bob", [0, 5]), monster("orc", [5, 5], { hidden: true })],
  });
  t.log = [];
  t.do(t.gm, {
    type: "place-tokens",
    places: ["ann", "orc", "bob"].map((who, i) => ({ token: t.id(who), at: [i, 0] })),
  });
  expect(t.lines(t.gm).map(({ title }) => title)).toEqual(["ann, orc and bob are moved by the GM"]);
  expect(t.lines(t.ann).map(({ title }) => title)).toEqual(["ann and bob are moved by the GM"]);
});
