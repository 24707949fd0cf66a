import { describe, expect, test } from "vitest";
import { tableFor } from "../games.testkit";
import { totalOf } from "../rolls";
import { rank20 as game } from "./game";

const table = tableFor(game);
const { hero, monster, roll, pass, bonus, preview, review, figures, odds, status } = table;
const warrior = hero({ str: 4, dex: 2, weapons: [{}] });
const knight = monster({ str: 3, dex: 2, armor: "heavy", shield: true, weapons: [{}] });
const defence = (on, at) => totalOf(odds(warrior, "weapon-0", { on, at }).defence);

describe("characters", () => {
  test("three stats from 1 to 6 share 10 points", () => {
    expect(review({ str: 6, dex: 3, int: 1 })).toEqual({
      budgets: [{ label: "Stat points", left: 0, of: 10 }],
      problems: [],
    });
    expect(review({ str: 6, dex: 4, int: 1 }).problems).toHaveLength(1);
    expect([0, 7].map((str) => game.parseSheet({ str }).ok)).toEqual([false, false]);
  });

  test("with Reserve, four stats share 13, and the GM can change either number", () => {
    const left = (options) => tableFor(game, options).review({ wil: 3 }).budgets[0].left;
    expect([left({ reserve: true }), left({ reserve: true, pointsWithWil: 15 }), left({ points: 12 })]).toEqual([
      7, 9, 9,
    ]);
  });

  test("a character starts at Rank 4 with no prestige class, and only the GM changes that", () => {
    const start = game.newSheet(true, {});
    expect(game.acceptEdit(start, { ...start, rank: 9, specialty: "melee" }, {}).sheet).toMatchObject({
      rank: 4,
      specialty: "none",
    });
  });

  test("worked example: Rank 5 is Class 5, Cross-class 2, Prestige 7", () => {
    expect(figures(hero({ rank: 5, specialty: "melee" }))).toMatchObject({
      Class: "+5",
      "Cross-class": "+2",
      Prestige: "+7",
    });
  });

  test("a class can be renamed", () => {
    expect(figures(hero({ className: "Gladiator" })).Gladiator).toBe("+4");
  });

  const rankOf = (modifiers) => modifiers.find(({ id }) => id.endsWith("rank")).label;
  test.each([
    ["warrior", "Class", "Class", "Class", "Class", "Cross-class"],
    ["expert", "Cross-class", "Class", "Class", "Cross-class", "Class"],
    ["adept", "Cross-class", "Cross-class", "Cross-class", "Cross-class", "Cross-class"],
  ])("a %s uses: weapon %s, light weapon %s, light armor %s, heavy armor %s, skill %s", (of, ...expected) => {
    const who = (armor) => hero({ class: of, armor, weapons: [{}, { light: true }] });
    const used = (action) => rankOf(preview(who("none"), action).modifiers);
    const defending = (armor) => rankOf(odds(knight, "weapon-0", { on: who(armor) }).defence);
    expect([used("weapon-0"), used("weapon-1"), defending("light"), defending("heavy"), used("check")]).toEqual(
      expected,
    );
  });

  test("Prestige counts only where the specialty applies", () => {
    const duellist = hero({ specialty: "melee", weapons: [{}, { band: "long" }] });
    expect(["weapon-0", "weapon-1"].map((action) => rankOf(preview(duellist, action).modifiers))).toEqual([
      "Prestige",
      "Class",
    ]);
    const check = (who) => rankOf(preview(who, "check", { choices: { specialty: true } }).modifiers);
    expect([check(hero({ specialty: "skill" })), check(duellist)]).toEqual(["Prestige", "Cross-class"]);
  });

  test("heavy armor slows its wearer", () => {
    expect([status(knight).heavyArmor, status(warrior).heavyArmor]).toEqual([true, false]);
  });
});

describe("rolls", () => {
  test("a check is d20 + stat + Rank modifier, and must beat the Target", () => {
    const choices = { stat: "str", suits: "warrior", target: 18 };
    expect([10, 11].map((face) => roll(warrior, "check", [face], { choices }).won)).toEqual([false, true]);
  });

  test("an NPC always rolls 10", () => {
    expect(roll(knight, "check", [], { choices: { stat: "str", suits: "warrior" } }).total).toBe(17);
    expect(table.initiative(knight, []).total).toBe(12);
  });

  test("initiative is d20 + DEX", () => {
    expect(table.initiative(warrior, [7])).toMatchObject({ total: 9, bonus: 2 });
  });

  test("one roll a turn: attacks, spells and checks all take the action", () => {
    const adept = hero({ class: "adept" });
    expect(["unarmed", "spell", "check"].map((action) => preview(adept, action).cost.action === 1)).toEqual([
      true,
      true,
      true,
    ]);
  });

  test("worked example: +12 against 20, an 8 misses and a 9 hits, and two hits take a 13", () => {
    expect([bonus(warrior, "weapon-0"), defence(knight)]).toEqual([12, 20]);
    const hits = (face, extraHits) =>
      roll(warrior, "weapon-0", [face], { on: knight, choices: { extraHits } }).target.sheet.hits;
    expect([hits(8, 0), hits(9, 0), hits(12, 1), hits(13, 1)]).toEqual([0, 1, 0, 2]);
  });

  test("a player character rolls its defence, and must beat the NPC", () => {
    // 10 + 3 + 4 + 4 = 21, against d20 + 2 + 4.
    expect([15, 16].map((face) => roll(knight, "weapon-0", [face], { on: warrior }).won)).toEqual([true, false]);
  });

  test("when both roll, or neither, the attacker must beat the defence", () => {
    const rival = hero({ dex: 2 }, "rival");
    expect(
      [
        [4, 10],
        [5, 10],
      ].map((faces) => roll(warrior, "weapon-0", faces, { on: rival }).won),
    ).toEqual([false, true]);
    expect(
      [3, 2].map((dex) => roll(knight, "weapon-0", [], { on: monster({ ...knight.sheet, dex }, "other") }).won),
    ).toEqual([false, true]);
  });

  test("the GM may name a Target instead of a defence", () => {
    expect(roll(warrior, "weapon-0", [3], { on: hero({}, "rival"), choices: { target: 15 } })).toMatchObject({
      against: 15,
      won: false,
    });
  });

  test("as many hits as STR: unconscious", () => {
    const { said, target } = roll(warrior, "weapon-0", [20], { on: monster({ str: 3, hits: 2 }) });
    expect([said, status(target).down]).toEqual([["Hit", "1 hit", "Unconscious"], true]);
  });

  test("a night's rest removes all hits, unless the GM rules otherwise", () => {
    expect(
      [table, tableFor(game, { restHeals: false })].map((at) => at.pass("rest", hero({ hits: 3 })).actor.sheet.hits),
    ).toEqual([0, 3]);
    expect(pass("encounter-end", hero({ hits: 3 })).actor.sheet.hits).toBe(3);
  });

  test("STR is for melee and DEX for ranged attacks and defence, unless the GM rules otherwise", () => {
    const who = hero({
      rank: 0,
      str: 1,
      dex: 2,
      int: 3,
      weapons: [{ kind: "improvised" }, { kind: "improvised", band: "long" }],
    });
    const stats = (at) => [
      at.bonus(who, "weapon-0"),
      at.bonus(who, "weapon-1"),
      at.figures(who).Defence,
      at.initiative(who, [1]).bonus,
    ];
    expect(stats(table)).toEqual([1, 2, "+2", 2]);
    expect(
      stats(tableFor(game, { meleeStat: "int", rangedStat: "int", defenceStat: "int", initiativeStat: "int" })),
    ).toEqual([3, 3, "+3", 3]);
  });
});

describe("the tactical tables", () => {
  const extra = (how) => bonus(warrior, "weapon-0", how) - 12;

  test("attacking gear adds up: a light masterwork martial weapon is +5", () => {
    const gear = (weapon) => bonus(hero({ weapons: [weapon] }), "weapon-0") - 5;
    expect([{ kind: "simple" }, {}, { magical: true }, { light: true, masterwork: true }].map(gear)).toEqual([
      2, 4, 6, 5,
    ]);
  });

  test("defending gear adds up", () => {
    const gear = (worn) => defence(monster(worn)) - 15;
    expect(
      [
        { shield: true },
        { armor: "light" },
        { armor: "heavy" },
        { armor: "light", masterworkArmor: true },
        { shield: true, magicalArmor: true },
        { magicalArmor: true },
      ].map(gear),
    ).toEqual([1, 1, 3, 3, 3, 0]);
  });

  test("surprise, a charging mount and footing are ticked by hand", () => {
    expect(["surprise", "charging", "footing"].map((key) => extra({ choices: { [key]: true } }))).toEqual([4, 2, 1]);
  });

  test("higher ground comes from height", () => {
    expect([2, 0, -1].map((height) => extra({ at: { height } }))).toEqual([1, 0, 0]);
  });

  test("worked example: 6 spaces of 5 feet have no penalty, 7 is −2, 13 is −4, 19 is −6, 25 is −8; 16 of 10 feet is −10", () => {
    expect([30, 35, 65, 95, 125, 160].map((feet) => extra({ at: { feet } }))).toEqual([0, -2, -4, -6, -8, -10]);
  });

  const crowd = (organized) => (count) => extra({ foes: { count, organized: organized ? count : 0 } });
  test("worked example: four enemies are −2 if disorganized and −4 if organized; six organized are −5", () => {
    expect([crowd(false)(4), crowd(true)(4), crowd(true)(6)]).toEqual([-2, -4, -5]);
  });

  test("every row for opponents", () => {
    expect([1, 2, 5, 10, 25, 50].map(crowd(false))).toEqual([0, -2, -4, -6, -8, -10]);
    expect([1, 2, 3, 4, 5, 7, 10].map(crowd(true))).toEqual([0, -2, -3, -4, -5, -7, -10]);
  });

  test("opponents count against a defence too", () => {
    expect(defence(knight, { targetFoes: { count: 3, organized: 3 } })).toBe(17);
  });
});
