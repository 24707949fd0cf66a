import { describe, expect, test } from "vitest";
import { formulaOf } from "../../rules/dice/formula";
import { hero, monster, TestTable } from "../../table/table.testkit";
import { sitAt } from "../play/play.testkit";
import { acting, actionsOf, attack, chooseAction, chooseNextAttack, takeAction } from "./acting";

/** Ann, with this sheet, beside two rats and far from a bat. */
function setUp(game, sheet = {}, gameOptions = {}) {
  const tokens = [hero("ann", [1, 1]), monster("rat", [2, 1]), monster("rat2", [2, 2]), monster("bat", [0, 7])];
  const table = new TestTable({ tokens }, { game });
  const write = (name, change) =>
    table.do(table.gm, {
      type: "edit-characters",
      characters: [table.id(name)],
      patch: { sheet: { ...table.character(name).sheet, ...change } },
    });
  table.do(table.gm, { type: "configure", gameOptions });
  write("ann", sheet);
  const ann = sitAt(table, table.ann);
  const { client } = ann;
  client.select([table.id("ann")]);
  const choose = (id, choices = {}) => {
    chooseAction(
      client,
      actionsOf(client, client.selected[0]).find((spec) => spec.id === id),
    );
    client.ui.setState(({ aiming }) => ({ aiming: { ...aiming, choices } }));
  };
  return { table, ann, client, write, choose, strike: (name) => attack(client, table.id("ann"), table.id(name)) };
}

describe("taking an action", () => {
  test("a click on a foe sets up the first attack, and one more makes it", async () => {
    const { table, ann, client } = setUp();
    expect(acting(client)).toBeUndefined();
    ann.click("rat");
    table.faces = [20];
    await takeAction(client);
    expect([table.character("rat").sheet.wounds, acting(client)]).toEqual([1, undefined]);
  });

  test("a second press, before the answer, sends nothing", () => {
    const { ann, client } = setUp();
    ann.link.stalled = true;
    ann.click("rat");
    void takeAction(client);
    void takeAction(client);
    expect(ann.link.sent).toHaveLength(1);
  });

  test("what the rules forbid is explained, and not sent", async () => {
    const { ann, strike } = setUp();
    await strike("bat");
    expect([ann.toast(), ann.link.sent]).toEqual(["That is 6 spaces away, and melee range is 1.", []]);
  });

  test("what the server refuses is still set up afterwards", async () => {
    const { table, ann, client, choose } = setUp();
    choose("social", { knowledge: true });
    ann.click("rat");
    ann.link.stalled = true;
    const taking = takeAction(client);
    table.do(table.gm, { type: "configure", paused: true });
    ann.link.deliver();
    await taking;
    expect([ann.target(), acting(client).plan.choices]).toEqual(["rat", { knowledge: true }]);
  });

  test("the next attack comes round to the first again, and keeps the target", () => {
    const { ann, client } = setUp("rank20");
    ann.click("rat");
    const next = () => {
      chooseNextAttack(client);
      return acting(client).spec.label;
    };
    expect([next(), next(), ann.target()]).toEqual(["Unarmed", "Sword", "rat"]);
  });

  test("a player is offered no hazard", () => {
    const { table, client } = setUp();
    const hazards = (person) => actionsOf(person, client.selected[0]).some(({ kind }) => kind === "hazard");
    expect([hazards(client), hazards(sitAt(table, table.gm).client)]).toEqual([false, true]);
  });

  test("a player sees the chance only where the table shows numbers", () => {
    const { table, ann, client } = setUp();
    ann.click("rat");
    expect(acting(client).aimed.odds).toBeUndefined();
    table.do(table.gm, { type: "configure", options: { showNumbers: true } });
    // +6 must beat AC 12.
    expect(acting(client).aimed.odds.chance).toBe(0.7);
  });
});

describe("a game's rules, through the table", () => {
  test("Reserve buys a second attack in one turn", async () => {
    const { table, ann, client, choose, strike } = setUp("rank20", {}, { reserve: true });
    table.fight("ann", "rat");
    await strike("rat");
    await strike("rat");
    expect(ann.toast()).toBe("ann has already acted this turn.");
    choose("extra-action");
    await takeAction(client);
    await strike("rat");
    expect(table.character("rat").sheet.hits).toBe(2);
  });

  test("a caster heals themself with a click on their own token", async () => {
    const { table, ann, client, choose } = setUp("rank20", { class: "adept", hits: 1 });
    choose("spell", { hits: 0, heals: 1 });
    ann.click("ann");
    table.faces = [20];
    await takeAction(client);
    expect(table.character("ann").sheet).toMatchObject({ hits: 0, spellsCast: 1 });
  });

  test("Whirlwind gives an attack with no action left", async () => {
    const { table, write, strike } = setUp("icosahedron", { levels: [{ talent: "whirlwind" }] });
    write("rat", { damage: 7 });
    table.fight("ann", "rat", "rat2");
    table.faces = [20, 5, 20, 5];
    await strike("rat");
    await strike("rat2");
    await strike("rat2");
    expect(table.character("rat2").sheet.damage).toBe(4);
  });

  test("heat wounds on the third round that the GM passes", () => {
    const { table } = setUp();
    table.do(table.gm, { type: "call-check", characters: [table.id("ann")], action: "exposure", choices: {} });
    table.faces = [1];
    const pass = () =>
      table.do(table.gm, { type: "pass-time", scene: table.scene, moment: "round-end" }) &&
      table.character("ann").sheet.wounds;
    expect([pass(), pass(), pass()]).toEqual([0, 0, 1]);
  });
});

test("the tray's dice make a formula", () => {
  expect([formulaOf([6, 20, 6], -1), formulaOf([4], 2), formulaOf([100], 0)]).toEqual(["1d20+2d6-1", "1d4+2", "1d100"]);
});
