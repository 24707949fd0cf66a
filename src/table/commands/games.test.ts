import { describe, expect, test } from "vitest";
import { totalOf } from "../../rules/rolls";
import { divided, hero, monster } from "../table.testkit";
import { GameTable, rowsOf } from "./games.testkit";

const BOW = { weapons: [{ band: "long" }] };
const ADEPT = { class: "adept", int: 5, str: 3, dex: 2 };
const mapRows = ({ modifiers }) => {
  const { range, height, opponents } = rowsOf(modifiers);
  return { range, height, opponents };
};

describe("Rank20 on the map", () => {
  test.each([
    [5, 6, 0],
    [5, 7, -2],
    [5, 13, -4],
    [5, 19, -6],
    [5, 25, -8],
    [6, 5, 0],
    [6, 6, -2],
    [10, 16, -10],
  ])("at %i feet a space, a shot of %i spaces is %i", (feet, spaces, range) => {
    const grid = { kind: "square", columns: 26, rows: 1, feet };
    const t = new GameTable("rank20", [hero("ann", [0, 0]), monster("orc", [spaces, 0])], { grid });
    t.write("ann", BOW);
    expect(mapRows(t.aim("ann", "weapon-0", { on: "orc" }).preview).range).toBe(range);
  });

  test("height is higher ground for the one above, and range for both", () => {
    const t = new GameTable("rank20", [hero("ann", [0, 0], { elevation: 7 }), monster("orc", [1, 0])]);
    for (const name of ["ann", "orc"]) t.write(name, BOW);
    expect(mapRows(t.aim("ann", "weapon-0", { on: "orc" }).preview)).toEqual({ range: -2, height: 1, opponents: 0 });
    expect(mapRows(t.aim("orc", "weapon-0", { on: "ann" }).preview)).toEqual({ range: -2, height: 0, opponents: 0 });
  });

  const mobbed = (...more) =>
    new GameTable("rank20", [
      hero("ann", [1, 1]),
      ...[0, 1, 2].map((column) => monster(`orc${column}`, [column, 0])),
      ...more,
    ]);
  const organize = (t) => t.do(t.gm, { type: "configure", options: { organizedSides: ["monsters"] } });

  test("opponents count against an attack and a defence, and more if organized", () => {
    const t = mobbed(monster("orc3", [0, 1]));
    const penalties = () => [
      mapRows(t.aim("ann", "weapon-0", { on: "orc0" }).preview).opponents,
      rowsOf(t.aim("orc0", "weapon-0", { on: "ann" }).odds.defence)["defence-opponents"],
    ];
    expect(penalties()).toEqual([-2, -2]);
    organize(t);
    expect(penalties()).toEqual([-4, -4]);
    t.act("orc0", "weapon-0", { on: "ann" });
    expect(t.lines(t.ann).at(-1).parts).toContainEqual({ kind: "modifier", label: "4 organized opponents", value: -4 });
  });

  test("the fallen, the hidden, neutrals and a stray of another side don't swell an organized side", () => {
    const t = mobbed(
      monster("fallen", [0, 1]),
      monster("lurker", [2, 1], { hidden: true }),
      monster("mule", [0, 2], { side: "neutral" }),
      monster("wolf", [1, 2], { side: "beasts" }),
    );
    t.write("fallen", { hits: 9 });
    organize(t);
    for (const seat of [t.ann, t.gm]) {
      expect(mapRows(t.aim("ann", "weapon-0", { on: "orc0", seat }).preview).opponents).toBe(-3);
    }
  });

  test("an area's one roll takes each target's own range and height", () => {
    const tokens = [
      hero("ann", [0, 2], { elevation: 1 }),
      monster("near", [6, 2]),
      monster("far", [7, 2], { elevation: 1 }),
    ];
    const t = new GameTable("rank20", tokens);
    t.write("ann", ADEPT);
    const blast = { choices: { shape: "radius", feet: 10 }, aim: [6.5, 2.5] };
    expect(t.aim("ann", "spell", blast).targets.map(({ preview }) => totalOf(preview.modifiers))).toEqual([6, 3]);
    // Each defends with 10 + DEX 2 + Class 2.
    t.act("ann", "spell", { ...blast, faces: [9] });
    expect([t.sheet("near").hits, t.sheet("far").hits, t.faces]).toEqual([1, 0, []]);
  });

  test.each([
    ["line", 60, [12.5, 2.5]],
    ["cone", 45, [12.5, 2.5]],
    ["radius", 15, [7.5, 2.5]],
  ])("a wall shelters from a %s", (shape, feet, aim) => {
    const tokens = [hero("ann", [4, 2]), hero("bob", [15, 7]), monster("near", [6, 2]), monster("behind", [9, 2])];
    const t = new GameTable("rank20", tokens, { walls: divided("wall") });
    t.write("ann", ADEPT);
    t.act("ann", "spell", { choices: { shape, feet }, aim, faces: [20] });
    expect([t.sheet("near").hits, t.sheet("behind").hits]).toEqual([1, 0]);
  });

  test.each([
    ["line", 60],
    ["cone", 45],
    ["radius", 10],
  ])("a hidden token in a %s is hit, and players are told just what they would be without it", (shape, feet) => {
    const [caught, clear] = [
      [5, 2],
      [15, 7],
    ].map((at) => {
      const tokens = [
        hero("ann", [1, 2]),
        monster("lurker", at, { hidden: true }),
        hero("bob", [6, 2]),
        monster("orc", [7, 2]),
      ];
      const t = new GameTable("rank20", tokens);
      t.do(t.gm, { type: "configure", gameOptions: { reserve: true }, options: { showNumbers: true } });
      t.write("ann", ADEPT);
      t.write("lurker", { guardDice: 1 });
      const reply = t.act("ann", "spell", { choices: { shape, feet }, aim: [6.5, 2.5], faces: [20, 3, 1] });
      return { t, told: [reply, t.told(t.ann), t.told(t.bob)] };
    });
    expect([caught.t.sheet("lurker").hits, clear.t.sheet("lurker").hits]).toEqual([1, 0]);
    expect(caught.t.lines(caught.t.gm).at(-1).title).toContain("lurker");
    expect(caught.told).toEqual(clear.told);
  });

  test("a 10-foot blast on the ground reaches 10 feet up, and no flier above that", () => {
    const fliers = [2, 3, 30].map((elevation) => monster(`bat${elevation}`, [6, 2], { elevation, flying: true }));
    const t = new GameTable("rank20", [hero("ann", [1, 2]), ...fliers]);
    t.write("ann", ADEPT);
    t.act("ann", "spell", { choices: { shape: "radius", feet: 10 }, aim: [6.5, 2.5], faces: [20] });
    expect(fliers.map(({ id }) => t.sheet(id).hits)).toEqual([1, 0, 0]);
  });

  test("a raised stat lasts its rounds, in an encounter and after it", () => {
    const t = new GameTable("rank20", [hero("ann", [1, 1]), hero("bob", [2, 1])]);
    t.write("ann", ADEPT);
    t.fight("ann", "bob");
    t.act("ann", "spell", { on: "bob", choices: { hits: 0, stat: "str", change: 1, rounds: 3 }, faces: [6] });
    const strength = () => t.view(t.bob).tokens[t.id("bob")].tracks[0].of;
    t.next();
    t.next();
    t.end();
    t.pass();
    expect(strength()).toBe(5);
    t.pass();
    expect(strength()).toBe(4);
  });
});

describe("Rank20's Reserve", () => {
  function reserved() {
    const t = new GameTable("rank20", [hero("ann", [1, 1]), monster("orc", [2, 1])]);
    t.do(t.gm, { type: "configure", gameOptions: { reserve: true } });
    t.write("ann", { ...ADEPT, wil: 4, hits: 1 });
    return t;
  }

  test("has five uses, runs out, and comes back with the day", () => {
    const t = reserved();
    t.fight("ann", "orc");
    const spent = (...how) => t.act("ann", ...how).ok && t.sheet("ann").reserveSpent;
    expect([
      spent("remove-hit"),
      spent("check", { choices: { reserveDice: 2 } }),
      spent("extra-action"),
      spent("spell", { on: "orc" }),
      spent("guard", { choices: { dice: 1 } }),
    ]).toEqual([1, 3, 5, 6, 6]);
    t.next();
    t.act("orc", "weapon-0", { on: "ann", faces: [10, 4] });
    expect([t.said("die"), t.said("result"), t.sheet("ann").reserveSpent]).toEqual([[10, 4], ["Miss"], 7]);
    t.next();
    expect(t.act("ann", "extra-action").message).toBe("Needs 2 Reserve, you have 1.");
    t.end();
    t.pass("day");
    expect(t.sheet("ann").reserveSpent).toBe(0);
  });

  test("buys an extra action only on the character's own turn", () => {
    const t = reserved();
    t.fight("orc", "ann");
    expect([t.act("ann", "extra-action").code, t.act("ann", "remove-hit").ok]).toEqual(["not-your-turn", true]);
  });
});

describe("Icosahedron on the map", () => {
  function fighter(more) {
    const t = new GameTable("icosahedron", [hero("ann", [0, 1]), monster("orc", [0, 0])]);
    t.write("ann", { race: "orc", str: 15, con: 14, ...more });
    return t;
  }
  const harm = (t, amount) => t.call("ann", "harm", { amount });

  test.each([
    ["light", 5],
    ["heavy", 4],
  ])("3 and then 2 in one round is Wounded: in %s armor, a rate of %i until fully healed", (armor, rate) => {
    const t = fighter({ armor });
    t.fight("orc", "ann");
    harm(t, 3);
    t.next();
    harm(t, 2);
    t.call("ann", "heal", { amount: 4 });
    expect([t.walk(t.ann, "ann", rate + 1).ok, t.walk(t.ann, "ann", rate).ok]).toEqual([false, true]);
    t.call("ann", "heal", { amount: 1 });
    expect(t.walk(t.ann, "ann", 1).ok).toBe(true);
  });

  test.each([
    ["a round of an encounter", (t) => t.fight("ann"), (t) => t.next()],
    ["a round that the GM passes", () => {}, (t) => t.pass()],
    ["an encounter's start", () => {}, (t) => t.fight("ann")],
    ["an encounter's end", (t) => t.fight("ann"), (t) => t.end()],
  ])("3 and 2 with %s between is not Wounded", (_, before, between) => {
    const t = fighter();
    before(t);
    harm(t, 3);
    between(t);
    harm(t, 2);
    expect(t.sheet("ann")).toMatchObject({ damage: 5, wounded: false });
  });

  test("4 and 4 in two rounds don't wound a Fortitude of 8, though the GM has stepped back over the round's end", () => {
    const t = fighter({ race: "creature", str: 19, con: 17 });
    t.fight("ann");
    harm(t, 4);
    t.next();
    t.do(t.gm, { type: "previous-turn", scene: t.scene });
    harm(t, 4);
    expect(t.sheet("ann")).toMatchObject({ damage: 8, wounded: true });
    t.undo(t.gm);
    t.next();
    harm(t, 4);
    expect(t.sheet("ann")).toMatchObject({ damage: 8, wounded: false });
  });

  test("a target is flat-footed only in an encounter, until its first turn", () => {
    const t = fighter({ levels: [{ class: "thief", talent: "backstab" }] });
    const stab = () => {
      t.write("orc", { damage: 0, con: 20 });
      t.act("ann", "weapon-0", { on: "orc", faces: [20, 5] });
      return t.sheet("orc").damage;
    };
    expect(stab()).toBe(4);
    t.fight("ann", "orc");
    expect(stab()).toBe(9);
    t.next();
    t.next();
    expect(stab()).toBe(4);
  });
});

describe("Ultramicrolite20 on the map", () => {
  test("heat asks for saves on turns 3, 6 and 9, at DC 15, 16 and 17, in an encounter or out of one", () => {
    const t = new GameTable("ultramicrolite20", [hero("ann", [1, 1])]);
    t.call("ann", "exposure");
    t.faces = Array(9).fill(20);
    for (let turn = 1; turn <= 4; turn++) t.pass();
    t.fight("ann");
    for (let turn = 6; turn <= 9; turn++) t.next();
    const dcs = t.lines(t.ann).flatMap(({ parts }) => parts.filter(({ kind }) => kind === "against"));
    expect([dcs.map(({ value }) => value), t.sheet("ann").exposedTurns]).toEqual([[15, 16, 17], 9]);
  });

  test("a hero who is struck down saves on each turn, is stable after three, and wakes when healed", () => {
    const t = new GameTable("ultramicrolite20", [hero("ann", [1, 1]), monster("orc", [2, 1])]);
    const state = () => t.view(t.ann).tokens[t.id("ann")].conditions.map(({ name }) => name);
    t.write("ann", { wounds: 2 });
    t.fight("orc", "ann");
    t.act("orc", "weapon-0", { on: "ann", faces: [20] });
    expect(state()).toEqual(["Dying"]);
    t.faces = [11, 11, 11];
    for (let turn = 0; turn < 5; turn++) t.next();
    t.end();
    expect(state()).toEqual(["Stable"]);
    t.call("ann", "heal");
    expect([state(), t.sheet("ann").wounds]).toEqual([[], 2]);
  });
});

test.each([
  ["a walk", (t) => t.walk(t.ann, "ann", -1)],
  ["a door", (t) => t.try(t.ann, { type: "set-door", door: t.wall("door"), open: true })],
  ["the turn's end", (t) => t.next()],
])("Whirlwind's free attack lapses with %s", (_, doSomething) => {
  const walls = [{ from: [2, 1], to: [2, 2], kind: "door" }];
  const t = new GameTable("icosahedron", [hero("ann", [1, 1]), monster("orc", [1, 2])], { walls });
  t.fight("ann", "orc");
  t.write("ann", { whirling: true });
  expect([doSomething(t).ok, t.sheet("ann").whirling]).toEqual([true, false]);
});

test.each([
  ["on the ground", undefined, [1, 0]],
  ["at a flier", "bat", [0, 1]],
])("a blast aimed %s catches only those near its height", (_, on, hits) => {
  const bat = monster("bat", [5, 1], { elevation: 8, flying: true });
  const t = new GameTable("rank20", [hero("ann", [1, 1]), monster("orc", [5, 2]), bat]);
  t.write("ann", { class: "adept", int: 6, rank: 20 });
  t.act("ann", "spell", { on, aim: [5.5, 1.5], choices: { shape: "radius", feet: 10 }, faces: [20] });
  expect([t.sheet("orc").hits, t.sheet("bat").hits]).toEqual(hits);
});
