import { describe, expect, test } from "vitest";
import { decideLayout } from "../../decide";
import { divided, hero, monster, planOf } from "../../table.testkit";
import { GameTable } from "../games.testkit";

function duel(others = [], scenario?) {
  const t = new GameTable("d20", [hero("ann", [5, 2]), monster("orc", [6, 2]), ...others], scenario);
  t.fight("ann", "orc");
  return t;
}
const conditionsOf = (t, name) => t.character(name).conditions.map((each) => each.name);
const prompts = (t) => Object.keys(t.view(t.gm).prompts ?? {});
const give = (t, name, condition) =>
  t.do(t.gm, { type: "add-condition", characters: [t.id(name)], condition: { name: condition } });
const place = (t, name, at) => t.do(t.gm, { type: "place-tokens", places: [{ token: t.id(name), at }] });
function cast(t, name, on, row) {
  t.write(name, { powers: [{ dc: 40, takes: "free", ...row }] });
  expect(t.act(name, "power-0", { on, faces: [1] }).ok).toBe(true);
}

describe("a condition's source", () => {
  test("the charmed can harm anyone but their charmer", () => {
    const t = duel([monster("imp", [5, 3])]);
    cast(t, "orc", "ann", { condition: "charmed" });
    expect(["orc", "imp"].map((on) => t.act("ann", "attack-0", { on, faces: [1] }).message)).toEqual([
      "The charmed can't harm their charmer.",
      undefined,
    ]);
  });

  test("the frightened can't move nearer, and attack badly only in its sight", () => {
    const t = duel([monster("imp", [2, 3])], { walls: divided("wall") });
    cast(t, "orc", "ann", { condition: "frightened" });
    expect([t.walk(t.ann, "ann", -2).ok, t.walk(t.ann, "ann", 1).code]).toEqual([true, "repelled"]);
    const notes = () => t.aim("ann", "attack-0", { on: "imp" }).preview.notes;
    expect(notes()).toEqual(["Disadvantage: Frightened"]);
    place(t, "orc", [12, 2]);
    expect(notes()).toEqual([]);
  });

  test.each([
    ["is stunned", (t) => give(t, "ann", "Stunned")],
    ["goes down", (t) => t.write("ann", { hp: 0 })],
    ["is out of reach", (t) => place(t, "orc", [8, 2])],
    ["leaves the map", (t) => t.do(t.gm, { type: "remove-tokens", tokens: [t.id("ann")] })],
  ])("a grapple ends when the grappler %s, until that is undone", (_, happen) => {
    const t = duel();
    t.act("ann", "grapple", { on: "orc", faces: [20, 1] });
    place(t, "orc", [6, 3]);
    expect(conditionsOf(t, "orc")).toEqual(["Grappled"]);
    happen(t);
    expect(conditionsOf(t, "orc")).toEqual([]);
    t.undo(t.gm);
    expect(conditionsOf(t, "orc")).toEqual(["Grappled"]);
  });

  test("the pinned are restrained, and escape as from a grapple", () => {
    const t = duel();
    cast(t, "orc", "ann", { condition: "pinned" });
    expect(t.aim("ann", "attack-0", { on: "orc" }).preview.notes).toEqual(["Disadvantage: Restrained"]);
    t.act("ann", "escape", { on: "orc", faces: [20, 1] });
    expect(conditionsOf(t, "ann")).toEqual([]);
  });

  test("a spell's condition ends with its caster's concentration, or with the next such spell", () => {
    const t = duel([monster("imp", [5, 3])]);
    for (const on of ["orc", "imp"]) cast(t, "ann", on, { condition: "restrained", concentration: true });
    expect(["orc", "imp"].map((name) => conditionsOf(t, name))).toEqual([[], ["Restrained"]]);
    t.faces = [1];
    t.call("ann", "concentration", {}, { now: true });
    expect([conditionsOf(t, "imp"), t.lines(t.ann).at(-1).title]).toEqual([[], "imp is no longer Restrained"]);
  });

  test("is carried through the save that a hit asks for", () => {
    const t = duel();
    t.write("orc", { attacks: [{ damage: "1", condition: "charmed", rounds: 2, dc: 40 }] });
    t.act("orc", "attack-0", { on: "ann", faces: [19] });
    t.do(t.ann, { type: "answer-prompt", prompt: prompts(t)[0], choices: {} });
    expect(t.act("ann", "attack-0", { on: "orc" }).code).toBe("against-the-rules");
    expect(t.character("ann").conditions[0].rounds).toBe(2);
  });

  test("isn't told to players if they can't see it", () => {
    const t = duel([monster("imp", [5, 4], { hidden: true })]);
    cast(t, "imp", "ann", { condition: "frightened" });
    expect([conditionsOf(t, "ann"), t.told(t.ann).includes(`"${t.id("imp")}"`)]).toEqual([["Frightened"], false]);
  });
});

describe("out of turn", () => {
  test("Ready allows one whole move, for the reaction", () => {
    const t = duel();
    t.walk(t.ann, "ann", -5);
    t.act("ann", "ready");
    t.next();
    place(t, "orc", [6, 6]);
    expect([7, 6, -1].map((far) => t.walk(t.ann, "ann", far).code)).toEqual(["too-far", undefined, "not-your-turn"]);
    expect([t.token("ann").at, t.token("ann").budget.used, conditionsOf(t, "ann")]).toEqual([
      [6, 2],
      { reaction: 1 },
      [],
    ]);
  });

  test("legendary actions are spent in others' turns, and come back with their owner's", () => {
    const t = duel();
    t.write("orc", { max_legendary: 3, legendary: 3, attacks: [{ takes: "legendary", costs: 2 }] });
    const lash = () => t.act("orc", "attack-0", { on: "ann", faces: [1] }).message;
    expect(t.aim("orc", "attack-0", { on: "ann" }).objection).toBeUndefined();
    expect([lash(), lash()]).toEqual([undefined, "Too few legendary actions are left."]);
    t.next();
    expect([t.sheet("orc").legendary, lash()]).toEqual([3, "That is done in another's turn."]);
  });

  test.each(["this scene", "another"])("leaving reach by stairs to %s offers an opportunity attack", (where) => {
    const t = duel();
    const [attic] = t.do(t.gm, { type: "add-scene", plan: planOf({ name: "Attic" }) }).ids;
    t.draw("stairs", "up", { at: [6, 2], name: "Ladder", other: "down" });
    const after = { scene: where === "another" ? attic : t.scene, at: [12, 5], name: "Hatch", other: "up" };
    t.commit(decideLayout(t.table, [{ collection: "stairs", id: "down", after }], t.context()));
    t.next();
    t.do(t.gm, { type: "take-stairs", token: t.id("orc"), stairs: "up" });
    expect(t.act("ann", "attack-0", { reaction: prompts(t)[0], faces: [15, 4] }).ok).toBe(true);
    expect([t.sheet("orc").hp, t.said("result", t.ann), t.told(t.ann).includes(`"${attic}"`)]).toEqual([
      6,
      ["Hit"],
      false,
    ]);
  });

  test.each([
    [18, 8, 18],
    [18, 1, 11],
    [2, 7, 1],
    [2, 3, 0],
  ])("in USR, a hero of %i hit points hit by an 8 rerolls a %i in defence, and has %i", (hp, face, left) => {
    const t = new GameTable("usr", [hero("ann", [2, 2]), monster("orc", [3, 2])]);
    t.write("ann", { hp, armor: "0", narrative: 3 });
    t.act("orc", "unarmed", { on: "ann", faces: [8, 2] });
    expect(t.act("ann", "parry", { reaction: prompts(t)[0], faces: [face] }).ok).toBe(true);
    expect(t.sheet("ann")).toMatchObject({ hp: left, narrative: 2 });
  });
});

describe("a save that is repeated", () => {
  const HOLD = { condition: "paralyzed", save: "wis", dc: 15, repeats: true };
  const endTurnOfOrc = (t, face) => {
    t.next();
    t.faces = [face];
    t.next();
    return conditionsOf(t, "orc");
  };

  test("comes as each of its bearer's turns ends, until one is made", () => {
    const t = duel();
    cast(t, "ann", "orc", HOLD);
    expect([endTurnOfOrc(t, 14), endTurnOfOrc(t, 15)]).toEqual([["Paralyzed"], []]);
    cast(t, "ann", "orc", { ...HOLD, repeats: false });
    expect(endTurnOfOrc(t, 20)).toEqual(["Paralyzed"]);
  });

  test("is asked of a player after an attack's own save, and not once the condition has gone", () => {
    const t = duel();
    const answer = () => {
      t.faces = [1];
      t.do(t.ann, { type: "answer-prompt", prompt: prompts(t)[0], choices: {} });
    };
    t.write("orc", { attacks: [{ ...HOLD, takes: "free", damage: "1" }] });
    t.act("orc", "attack-0", { on: "ann", faces: [19] });
    answer();
    t.next();
    answer();
    expect(t.lines(t.ann).at(-1).title).toBe("ann: Wisdom save against being Paralyzed");
    t.do(t.gm, { type: "edit-characters", characters: [t.id("ann")], patch: { conditions: [] } });
    t.next();
    t.next();
    expect(prompts(t)).toEqual([]);
  });
});
