import { describe, expect, test } from "vitest";
import { tableFor } from "../games.testkit";
import { rank20 as game } from "./game";

const table = tableFor(game);
const { hero, monster, roll, pass, bonus, preview, status } = table;
const adept = hero({ class: "adept", int: 5, str: 2 });
const knight = monster({ str: 3, dex: 2, armor: "heavy", shield: true, weapons: [{}] });
const total = (choices) => bonus(adept, "spell", { choices });

describe("building a spell", () => {
  test("the basic spell is d20 + INT + Rank modifier, for one hit in the short band", () => {
    expect([
      total({}),
      preview(adept, "spell").band,
      roll(adept, "spell", [20], { on: knight }).target.sheet.hits,
    ]).toEqual([9, "short", 1]);
    expect(tableFor(game, { spellBand: "long" }).preview(adept, "spell").band).toBe("long");
  });

  test("worked example: a 10-foot blast is +5, +1 STR for 4 rounds is +5, and healing a hit is +7", () => {
    expect([
      total({ shape: "radius", feet: 10 }),
      total({ hits: 0, stat: "str", rounds: 4 }),
      total({ hits: 0, heals: 1 }),
    ]).toEqual([5, 5, 7]);
  });

  test("an extra hit is −4", () => {
    expect(total({ hits: 3 })).toBe(1);
  });

  test("a duration is −5 per 2 rounds, or −2 where the spell must have one", () => {
    expect([total({ rounds: 2 }), total({ rounds: 3 }), total({ rounds: 3, mustLast: true })]).toEqual([4, -1, 5]);
  });

  test("a stat change must have a duration", () => {
    expect(preview(adept, "spell", { choices: { stat: "dex" } }).code).toBe("needs-duration");
  });

  test("an area is −2 per 30 feet of line, 5 of radius or 15 of cone, and a part counts as a whole", () => {
    const cost = ([shape, feet]) => total({ shape, feet }) - 9;
    expect(
      [
        ["line", 30],
        ["line", 31],
        ["radius", 5],
        ["radius", 6],
        ["cone", 15],
        ["cone", 45],
      ].map(cost),
    ).toEqual([-2, -4, -2, -4, -2, -6]);
    expect(preview(adept, "spell", { choices: { shape: "cone", feet: 30 } }).area).toEqual({ shape: "cone", feet: 30 });
  });

  test("a favourite spell is the builder, filled in", () => {
    expect(bonus(hero({ ...adept.sheet, spells: [{ shape: "radius", feet: 10 }] }), "spell-0")).toBe(5);
  });
});

describe("casting", () => {
  test("only Adepts cast, though others may learn to, cross-class", () => {
    expect(table.actions(hero())).not.toContain("spell");
    expect(bonus(hero({ learnedMagic: true, int: 3 }), "spell")).toBe(5);
  });

  test("spells per day equal the casting modifier; a failed one is spent; a new day refills them", () => {
    const spent = roll(hero({ ...adept.sheet, spellsCast: 3 }), "spell", [1], { on: knight });
    expect([spent.won, preview(spent.actor, "spell").code]).toEqual([false, "no-spells-left"]);
    expect(preview(hero({ learnedMagic: true, spellsCast: 2 }), "spell").code).toBe("no-spells-left");
    expect([pass("rest", spent.actor), pass("day", spent.actor)].map(({ actor }) => actor.sheet.spellsCast)).toEqual([
      4, 0,
    ]);
  });

  test("range penalties apply; armor and shield don't", () => {
    expect(roll(adept, "spell", [10], { on: knight, at: { feet: 35 } })).toMatchObject({ total: 17, against: 16 });
  });

  test("a willing target is Target 10, and an ally is not willing to be hit", () => {
    const how = { on: monster({ str: 2, hits: 2 }), at: { ally: true } };
    const mend = (face) => roll(adept, "spell", [face], { ...how, choices: { hits: 0, heals: 1 } });
    expect([mend(3).said, mend(4).said]).toEqual([["Failure"], ["Success", "1 hit healed", "Awake"]]);
    expect(roll(adept, "spell", [4], how).against).toBe(15);
  });

  test("a caster who heals themself still pays", () => {
    const hurt = hero({ ...adept.sheet, hits: 1 });
    expect(roll(hurt, "spell", [10], { on: hurt, choices: { hits: 0, heals: 1 } }).actor.sheet).toMatchObject({
      hits: 0,
      spellsCast: 1,
    });
  });

  test("an area is one roll, held against each token in it", () => {
    const on = [monster({ dex: 1 }, "slow"), monster({ dex: 6 }, "quick")];
    const blast = roll(adept, "spell", [12], { on, choices: { shape: "radius" } });
    expect(on.map((each) => blast.after(each).sheet.hits)).toEqual([1, 0]);
    expect(blast.reports.map((report) => report.target)).toEqual([undefined, "slow", "quick"]);
  });

  test("an area's own line is the same with nobody in it, and the spell is spent", () => {
    const [empty, full] = [[], [knight]].map((on) =>
      roll(adept, "spell", [12], { on, at: { feet: 50 }, choices: { shape: "line" } }),
    );
    expect([empty.reports, empty.actor.sheet.spellsCast]).toEqual([[full.reports[0]], 1]);
  });

  const afterRound = (actor) => table.read(game.countDown(actor, status(actor).conditions[0], 1), actor);

  test("a stat stays within 1 to 6", () => {
    const str = (change) => status(hero({ str: 4, effects: [{ stat: "str", change }] })).tracks[0].of;
    expect([str(4), str(-5)]).toEqual([6, 1]);
  });

  test("healing tells only of the hits that there were", () => {
    const heal = (hits) =>
      roll(adept, "spell", [20], { on: hero({ str: 4, hits }, "friend"), choices: { hits: 0, heals: 2 } });
    expect([0, 1, 3].map((hits) => heal(hits).said.at(-1))).toEqual([
      "No hits to heal",
      "1 hit healed",
      "2 hits healed",
    ]);
  });

  test("a stat change counts until its rounds have ended", () => {
    const cursed = roll(adept, "spell", [20], {
      on: knight,
      choices: { hits: 0, stat: "str", change: -2, rounds: 2 },
    }).target;
    const later = afterRound(cursed).actor;
    expect([status(later).conditions, bonus(later, "weapon-0")]).toEqual([[{ name: "STR −2", rounds: 1 }], 9]);
    const ended = afterRound(later);
    expect([ended.said, bonus(ended.actor, "weapon-0")]).toEqual([["STR −2 ends"], 11]);
  });

  test("borrowed STR keeps a character up only while it lasts", () => {
    const bolstered = hero({ str: 2, hits: 2, effects: [{ stat: "str", change: 1, rounds: 1 }] });
    expect([status(bolstered).down, afterRound(bolstered).said]).toEqual([false, ["STR +1 ends", "Unconscious"]]);
  });
});

describe("Reserve", () => {
  const { roll, preview, status, pass, actions, odds } = tableFor(game, { reserve: true });
  const warrior = (more) => hero({ str: 4, dex: 2, wil: 3, weapons: [{}], ...more });

  test("is a table option", () => {
    expect([actions(warrior()), table.actions(warrior())].map((ids) => ids.includes("extra-action"))).toEqual([
      true,
      false,
    ]);
    expect(table.roll(warrior(), "check", [10], { choices: { reserveDice: 2 } }).total).toBe(14);
  });

  test("is Rank + WIL, and a new day refills it", () => {
    expect(status(pass("day", warrior({ reserveSpent: 5 })).actor).tracks[1]).toEqual({
      label: "Reserve spent",
      taken: 0,
      of: 7,
    });
  });

  test("1 adds 1d6 to a check, and 2 add 2d6", () => {
    expect(roll(warrior(), "check", [10, 3], { choices: { reserveDice: 1 } })).toMatchObject({
      total: 17,
      actor: { sheet: { reserveSpent: 1 } },
    });
    expect(roll(warrior(), "weapon-0", [1, 4, 4], { on: knight, choices: { reserveDice: 2 } })).toMatchObject({
      won: true,
      actor: { sheet: { reserveSpent: 2 } },
    });
  });

  test("1 removes a hit, without taking the action", () => {
    expect(preview(warrior({ hits: 2 }), "remove-hit").cost.action === 1).toBe(false);
    expect(roll(warrior({ hits: 2 }), "remove-hit", []).actor.sheet).toMatchObject({ hits: 1, reserveSpent: 1 });
  });

  test("2 give an extra action", () => {
    expect(roll(warrior(), "extra-action", [])).toMatchObject({
      effects: [{ kind: "budget", character: "hero", budget: "action", change: 1 }],
      actor: { sheet: { reserveSpent: 2 } },
    });
  });

  test("1 casts a spell, in place of spells per day", () => {
    expect(roll(hero({ ...adept.sheet, spellsCast: 4 }), "spell", [10], { on: knight }).actor.sheet).toMatchObject({
      reserveSpent: 1,
      spellsCast: 4,
    });
    expect(preview(hero({ ...adept.sheet, reserveSpent: 5 }), "spell").code).toBe("no-reserve");
  });

  test("nobody spends more than they have", () => {
    expect(preview(warrior({ reserveSpent: 6 }), "extra-action").message).toBe("Needs 2 Reserve, you have 1.");
  });

  test("dice declared beforehand join the next defence, and are paid for then", () => {
    const guarded = roll(warrior(), "guard", [], { choices: { dice: 1 } }).actor;
    // The knight's 21 hits when d20 + d6 is 15 or less: 69 ways in 120.
    expect(odds(knight, "weapon-0", { on: guarded }).chance).toBe(69 / 120);
    expect(roll(knight, "weapon-0", [10, 6], { on: guarded })).toMatchObject({
      won: false,
      target: { sheet: { reserveSpent: 1, guardDice: 0 } },
    });
  });
});
