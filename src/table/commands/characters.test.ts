import { describe, expect, test } from "vitest";
import { gameOf } from "../game";
import { hero, monster } from "../table.testkit";
import { GameTable } from "./games.testkit";

const duel = (game) => new GameTable(game, [hero("ann", [1, 1]), monster("orc", [2, 1])]);

describe("in an encounter", () => {
  test.each([
    ["ultramicrolite20", { strength: 1 }, "Strength"],
    ["ultramicrolite20", { physical: 1 }, "Physical"],
    ["rank20", { str: 3, dex: 4 }, "STR"],
    ["rank20", { class: "adept" }, "Class"],
    ["icosahedron", { con: 8 }, "Constitution"],
    ["icosahedron", { race: "orc" }, "Race"],
    ["icosahedron", { skill: "endurance" }, "Trained skill"],
    ["icosahedron", { levels: [{ talent: "whirlwind" }] }, "Levels"],
  ])("a player of %s waits to change %o", (game, change, label) => {
    const t = duel(game);
    t.fight("ann", "orc");
    expect(t.write("ann", change, t.ann).message).toBe(
      `${label} can't change during an encounter. Wait until it ends, or ask the GM.`,
    );
    t.end();
    expect(t.write("ann", change, t.ann).ok).toBe(true);
  });

  test.each([
    ["ultramicrolite20", { armor: "chain", shield: "small", weapons: [{ kind: "rifle" }], notes: "Ow" }],
    ["rank20", { armor: "heavy", weapons: [] }],
    ["icosahedron", { armor: "none", spells: [{ name: "Spark" }] }],
  ])("a player of %s still changes gear, and the GM anything", (game, change) => {
    const t = duel(game);
    t.fight("ann", "orc");
    t.write("ann", { small: true });
    expect(t.write("ann", change, t.ann).ok).toBe(true);
    expect(t.sheet("ann")).toMatchObject({ ...change, small: true });
  });

  test("a player can't roll new scores", () => {
    const t = duel("icosahedron");
    t.fight("ann", "orc");
    expect(t.try(t.ann, { type: "roll-sheet", character: t.id("ann") }).code).toBe("in-encounter");
  });

  test("a character made just now rolls and arranges its scores, until it acts", () => {
    const t = duel("icosahedron");
    t.fight("ann");
    t.do(t.bob, { type: "create-character", name: "late", look: {} });
    t.faces = [3, 3, 3, 3];
    t.do(t.bob, { type: "roll-sheet", character: t.id("late") });
    expect(t.write("late", { str: 18, dex: 9 }, t.bob).ok).toBe(true);
    t.next();
    expect(t.act("late", "check").ok).toBe(true);
    expect(t.write("late", { str: 9, dex: 18 }, t.bob).code).toBe("in-encounter");
  });
});

test.each([
  ["ultramicrolite20", { wounds: 3, socialWounds: 1, exposed: true, mindPenalty: 2, effects: [{ name: "Ill" }] }],
  ["rank20", { hits: 5, spellsCast: 1, reserveSpent: 2, effects: [{ name: "Hex" }] }],
  ["icosahedron", { damage: 4, roundDamage: 4, wounded: true, surprised: true, mageCast: 1 }],
])("a sheet of %s can be had back unhurt", (game, harm) => {
  const t = duel(game);
  t.write("orc", { notes: "Kept" });
  const fresh = t.sheet("orc");
  t.write("orc", harm);
  expect(gameOf(t.table).unhurt(t.sheet("orc"))).toEqual(fresh);
});
