import { describe, expect, test } from "vitest";
import { hero, monster } from "../../table.testkit";
import { GameTable, rowsOf } from "../games.testkit";

const duel = (game = "ultramicrolite20") =>
  new GameTable(game, [hero("ann", [1, 1]), hero("bob", [3, 1]), monster("orc", [2, 1]), monster("rat", [2, 2])]);
const perTarget = (t, byName) => Object.entries(byName).map(([name, overrides]) => ({ target: t.id(name), overrides }));
const preset = (t, { against = {}, ...more }, seat = t.gm) =>
  t.try(seat, {
    type: "set-next-roll",
    token: t.id("ann"),
    choices: {},
    overrides: {},
    perTarget: perTarget(t, against),
    ...more,
  });

describe("what the GM sets for a player's next roll", () => {
  test("is in that player's preview and roll, and is then used up", () => {
    const t = duel();
    preset(t, { action: "weapon-0", overrides: { strength: 5, gm: -1 } });
    expect(t.aim("ann", "weapon-0", { on: "orc" }).bonus).toBe(8);
    t.act("ann", "weapon-0", { on: "orc", faces: [3] });
    expect(t.said("total", t.ann)).toEqual([11]);
    expect(t.aim("ann", "weapon-0", { on: "orc" }).bonus).toBe(6);
  });

  test("gives another action only the GM's own modifier", () => {
    const t = duel();
    preset(t, { action: "weapon-0", overrides: { strength: 5, gm: -1 } });
    expect(t.aim("ann", "unarmed", { on: "orc" }).bonus).toBe(3);
  });

  test("is the GM's alone to set, and must fit the action", () => {
    const t = duel();
    expect(preset(t, { overrides: { gm: 9 } }, t.ann).code).toBe("gm-only");
    expect(preset(t, { action: "fly" }).code).toBe("no-action");
    expect(preset(t, { action: "social", choices: { knowledge: 3 } }).code).toBe("bad-value");
  });

  test("outlasts initiative, a move, a refusal and an action with no roll", () => {
    const t = duel("rank20");
    t.do(t.gm, { type: "configure", gameOptions: { reserve: true } });
    preset(t, { overrides: { gm: 2 } });
    t.fight("ann", "orc");
    t.walk(t.ann, "ann", -1);
    expect([t.act("ann", "weapon-0", { on: "orc" }).ok, t.act("ann", "guard").ok]).toEqual([false, true]);
    expect(t.token("ann").nextRoll.overrides).toEqual({ gm: 2 });
  });

  test("comes back if the GM undoes the roll", () => {
    const t = duel();
    preset(t, { action: "weapon-0", overrides: { gm: 2 }, against: { orc: { "defence-armor": 4 } } });
    const before = [t.token("ann"), t.token("orc")];
    t.act("ann", "weapon-0", { on: "orc" });
    t.undo(t.gm);
    expect([t.token("ann"), t.token("orc")]).toEqual(before);
  });

  test("carries the choices that only a GM makes", () => {
    const t = duel("icosahedron");
    t.write("ann", { levels: [{ class: "thief", talent: "backstab" }] });
    t.write("orc", { con: 20 });
    preset(t, { action: "weapon-0", choices: { surprise: true } });
    t.act("ann", "weapon-0", { on: "orc", faces: [20, 5], choices: { surprise: false } });
    expect(t.sheet("orc").damage).toBe(9);
  });

  test("counts on one death save", () => {
    const t = duel();
    t.write("ann", { wounds: 3 });
    preset(t, { overrides: { gm: 2 } });
    t.faces = [9, 9];
    t.pass();
    t.pass();
    expect(t.sheet("ann")).toMatchObject({ savesMade: 1, savesFailed: 1 });
  });

  test("counts on a called check", () => {
    const t = duel();
    preset(t, { overrides: { gm: 2 } });
    t.call("ann", "check", {}, { now: true });
    expect([t.said("total"), t.token("ann").nextRoll]).toEqual([[16], undefined]);
  });
});

describe("a change to a monster's defence", () => {
  const tougher = { action: "weapon-0", against: { orc: { "defence-armor": 37 } } };

  test("decides the roll, and tells the players nothing", () => {
    const [t, plain] = [duel(), duel()];
    preset(t, tougher);
    preset(plain, {});
    expect(t.told(t.ann)).toBe(plain.told(plain.ann));
    expect(t.aim("ann", "weapon-0", { on: "orc", seat: t.gm }).odds.chance).toBe(0);

    t.act("ann", "weapon-0", { on: "orc", faces: [20] });
    plain.act("ann", "weapon-0", { on: "orc", faces: [20] });
    expect([t.said("against"), t.token("orc").nextDefences]).toEqual([[48], undefined]);
    expect([t.said("result", t.ann), t.said("against", t.ann)]).toEqual([["Miss"], []]);
  });

  test.each([
    ["another attacker", "bob", "weapon-0", "orc"],
    ["another action", "ann", "unarmed", "orc"],
    ["another target", "ann", "weapon-0", "rat"],
  ])("doesn't count for %s", (_, name, action, on) => {
    const t = duel();
    preset(t, tougher);
    t.act(name, action, { on });
    expect(t.said("against")).toEqual([12]);
  });

  test("is in the player's chance where the table shows numbers", () => {
    const t = duel();
    t.do(t.gm, { type: "configure", options: { showNumbers: true } });
    preset(t, tougher);
    expect(t.aim("ann", "weapon-0", { on: "orc" }).odds.chance).toBe(0);
  });

  test("can be to its damage reduction", () => {
    const t = duel("icosahedron");
    preset(t, { ...tougher, against: { orc: { "defence-reduction": 3 } } });
    t.act("ann", "weapon-0", { on: "orc", faces: [20, 5] });
    // The die, and 2 for Weapon Mastery.
    expect([t.sheet("orc").damage, t.said("against", t.ann)]).toEqual([4, []]);
  });

  test("never names a hidden attacker on a hero's token", () => {
    const t = duel();
    t.do(t.gm, { type: "edit-characters", characters: [t.id("orc")], patch: {}, hidden: true });
    expect(preset(t, { ...tougher, token: t.id("orc"), against: { ann: tougher.against.orc } }).code).toBe("no-player");
  });
});

describe("a change for one target of an area", () => {
  const blast = { choices: { shape: "radius", feet: 5 }, on: "orc" };
  const tougher = { orc: { "defence-base": 60 } };
  function ambush() {
    const t = new GameTable("rank20", [hero("ann", [1, 1]), monster("orc", [6, 1]), monster("rat", [7, 1])]);
    t.write("ann", { class: "adept" });
    return t;
  }
  const hits = (t) => [t.sheet("orc").hits, t.sheet("rat").hits];
  const chances = (t, more) =>
    t.aim("ann", "spell", { ...blast, seat: t.gm, ...more }).targets.map(({ odds }) => odds.chance);
  const castAs = (t, seat, more) => {
    t.faces = [20];
    const { choices } = blast;
    return t.try(seat, { type: "act", token: t.id("ann"), action: "spell", choices, target: t.id("orc"), ...more });
  };

  test("changes that target's chance and result, and no other's", () => {
    const t = ambush();
    const [orc, rat] = chances(t);
    const changed = { perTarget: perTarget(t, tougher) };
    expect([orc > 0, ...chances(t, changed)]).toEqual([true, 0, rat]);
    castAs(t, t.gm, changed);
    expect(hits(t)).toEqual([0, 1]);
  });

  test("the log says where the area fell, to those who see its caster", () => {
    const t = new GameTable("rank20", [hero("ann", [1, 1]), monster("orc", [3, 1])]);
    t.write("orc", { class: "adept" });
    const cast = (shape, target) => {
      t.faces = [1];
      t.do(t.gm, {
        type: "act",
        token: t.id("orc"),
        action: "spell",
        choices: { shape, feet: 10 },
        target: t.id(target),
      });
      return [t.gm, t.ann].map((seat) => t.lines(seat).findLast(({ target }) => target).area);
    };
    expect(cast("cone", "ann")).toEqual(Array(2).fill({ shape: "cone", feet: 10, origin: [3, 1], aim: [2.5, 1.5] }));
    t.do(t.gm, { type: "edit-characters", characters: [t.id("orc")], patch: {}, hidden: true });
    expect(cast("cone", "ann").map(Boolean)).toEqual([true, false]);
  });

  test("the log says where a monster's blast fell only if the party sees that spot", () => {
    const walls = [{ from: [5, 2], to: [5, 8] }];
    const t = new GameTable("rank20", [hero("ann", [4, 2]), monster("orc", [4, 0])], { walls });
    t.write("orc", { class: "adept" });
    const told = (aim) => {
      const before = t.lines(t.ann).length;
      expect(t.act("orc", "spell", { choices: { shape: "radius", feet: 20 }, aim, faces: [1] }).ok).toBe(true);
      const lines = t.lines(t.ann).slice(before);
      return [lines.length > 0, lines.some(({ area }) => area)];
    };
    expect(told([3.5, 1.5])).toEqual([true, true]);
    expect(told([7.5, 2.5])).toEqual([true, false]);
  });

  test("can be to what the map adds for that target", () => {
    const t = ambush();
    const rowsFor = (more) =>
      t.aim("ann", "spell", { ...blast, seat: t.gm, ...more }).targets.map(({ preview }) => rowsOf(preview.modifiers));
    const [orc, rat] = rowsFor();
    const changed = { perTarget: perTarget(t, { rat: { range: -60 } }) };
    expect(rowsFor(changed)).toEqual([orc, { ...rat, range: -60 }]);
    castAs(t, t.gm, changed);
    expect(hits(t)).toEqual([1, 0]);
  });

  test("is the GM's alone to make", () => {
    const t = ambush();
    expect(castAs(t, t.ann, { perTarget: perTarget(t, tougher) }).code).toBe("gm-only");
  });

  test("is kept for the player's roll, in secret, and then used up", () => {
    const [t, plain] = [ambush(), ambush()];
    preset(t, { action: "spell", against: tougher });
    preset(plain, {});
    expect(t.told(t.ann)).toBe(plain.told(plain.ann));
    castAs(t, t.ann);
    expect([...hits(t), t.token("orc").nextDefences]).toEqual([0, 1, undefined]);
  });

  test("counts against a hidden token too", () => {
    const t = ambush();
    t.do(t.gm, { type: "edit-characters", characters: [t.id("rat")], patch: {}, hidden: true });
    preset(t, { action: "spell", against: { rat: tougher.orc } });
    castAs(t, t.ann);
    expect(hits(t)).toEqual([1, 0]);
  });
});

test("the GM changes a check that is waiting, and its player rolls it", () => {
  const t = duel();
  t.call("ann", "check", { dc: 10 });
  const [prompt] = Object.keys(t.view(t.ann).prompts);
  const change = { type: "adjust-prompt", prompt, choices: { dc: 25 }, overrides: { physical: 9 } };
  expect(t.try(t.ann, change).code).toBe("gm-only");
  expect(t.try(t.gm, { ...change, choices: { dc: 0 } }).code).toBe("bad-value");
  t.do(t.gm, change);
  expect(t.view(t.ann).prompts[prompt].overrides).toEqual({ physical: 9 });
  t.do(t.ann, { type: "answer-prompt", prompt, choices: {} });
  expect([t.said("total", t.ann), t.said("against", t.ann)]).toEqual([[21], [25]]);
});
