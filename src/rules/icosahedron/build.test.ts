import { describe, expect, test } from "vitest";
import { tableFor, withFaces } from "../games.testkit";
import { icosahedron as game } from "./game";

const table = tableFor(game);
const { hero, figures, review, bonus } = table;
const levelsIn = (...classes) => ({
  earned: classes.length,
  levels: classes.map((of) => ({ class: of, talent: "none" })),
});

describe("attributes", () => {
  test("bonuses follow the printed table, and go on by twos", () => {
    const bonuses = Array.from(
      { length: 20 },
      (_, index) => Number(figures(hero({ race: "creature", str: index + 1 })).Fortitude) - 1,
    );
    expect(bonuses).toEqual([-4, -4, -3, -3, -2, -2, -1, -1, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4]);
  });

  test("point buy: 27 points, from 8 to 15, and the 14th and 15th cost 2", () => {
    const eights = { str: 8, dex: 8, con: 8, int: 8, wis: 8, chr: 8 };
    expect([8, 13, 14, 15].map((str) => review({ ...eights, str }).budgets[0].left)).toEqual([27, 22, 20, 18]);
    expect([7, 16].map((str) => review({ ...eights, str }).problems)).toEqual([
      ["Strength is 7. A bought score is 8 to 15."],
      ["Strength is 16. A bought score is 8 to 15."],
    ]);
    expect(tableFor(game, { points: 32, mostScore: 18, dearFrom: 17 }).review({ ...eights, str: 18 })).toMatchObject({
      budgets: [{ left: 20 }],
      problems: [],
    });
  });

  const faces = [
    [6, 6, 6, 6],
    [1, 2, 3, 4],
    [5, 1, 5, 5],
    [1, 1, 1, 1],
    [4, 4, 2, 4],
    [3, 6, 5, 2],
  ].flat();
  const rolled = withFaces(faces, (dice) => game.rollSheet(hero(), {}, dice)).sheets.hero;

  test("4d6, dropping the lowest", () => {
    expect(rolled).toMatchObject({ str: 18, dex: 9, con: 15, int: 3, wis: 12, chr: 14 });
  });

  test("rolled scores may be rearranged, but not changed", () => {
    expect(game.acceptEdit(rolled, { ...rolled, str: 3, int: 18 }, {}).ok).toBe(true);
    expect(game.acceptEdit(rolled, { ...rolled, int: 18 }, {}).message).toContain(
      "Use each rolled score once: 18, 15, 14, 12, 9, 3.",
    );
    expect(game.acceptEdit(game.newSheet(true, {}), rolled, {}).code).toBe("illegal-build");
  });

  test("scores are rolled once, unless the GM rolls again", () => {
    expect([review({}).unrolled, review(rolled).unrolled]).toEqual([true, false]);
    expect(game.rollSheet(hero(rolled), {}, undefined).code).toBe("already-rolled");
    expect(game.rollSheet(hero(rolled), {}, { roll: () => 2 }, true).sheets.hero.str).toBe(6);
  });

  test.each([
    ["human", [11, 10, 10, 10, 10, 9]],
    ["dwarf", [10, 10, 12, 10, 9, 9]],
    ["elf", [10, 11, 8, 10, 10, 11]],
    ["gnome", [8, 10, 10, 11, 11, 10]],
    ["orc", [12, 10, 10, 9, 10, 9]],
  ])("a %s adjusts the scores", (race, scores) => {
    expect(
      ["STR", "DEX", "CON", "INT", "WIS", "CHR"].map((key) => Number.parseInt(figures(hero({ race }))[key], 10)),
    ).toEqual(scores);
  });

  test("a Human raises one attribute and lowers another", () => {
    expect(figures(hero({ raised: "wis", lowered: "dex" }))).toMatchObject({ WIS: "11 (+0)", DEX: "9 (+0)" });
    expect(review({ raised: "wis", lowered: "wis" }).problems).toHaveLength(1);
  });

  test("a Gnome is small, and heavy armor is heavy", () => {
    expect(table.status(hero({ race: "gnome", armor: "heavy" }))).toMatchObject({ small: true, heavyArmor: true });
  });

  test("worked example: an Orc Fighter with STR 15 and CON 14 has Fortitude 5, 11 hit points and +4 to hit", () => {
    const orc = hero({ race: "orc", str: 15, con: 14, weapons: [{}], ...levelsIn("fighter") });
    expect(figures(orc)).toMatchObject({ STR: "17 (+3)", CON: "14 (+1)", Fortitude: "5", "Hit points": "11" });
    expect(bonus(orc, "weapon-0")).toBe(4);
  });

  test("each defence is level + two bonuses", () => {
    const sheet = {
      race: "creature",
      str: 13,
      con: 13,
      dex: 15,
      int: 15,
      wis: 17,
      chr: 17,
      ...levelsIn("mage", "mage"),
    };
    expect(figures(hero(sheet))).toMatchObject({ Fortitude: "4", Reflexes: "6", Willpower: "8" });
  });
});

describe("classes", () => {
  test("hit points: the first die in full, then half + 1, with CON, and at least 1 a level", () => {
    const points = (con, at = table) => at.figures(hero({ con, ...levelsIn("mage", "fighter", "mage") }))["Hit points"];
    expect([points(13), points(3), points(10, tableFor(game, { firstLevel: "half", laterLevels: "full" }))]).toEqual([
      "16",
      "5",
      "17",
    ]);
  });

  test("the damage die is the best among the classes", () => {
    const die = (classes) => figures(hero(levelsIn(...classes))).Damage;
    expect([["fighter"], ["thief"], ["cleric"], ["mage"], ["mage", "thief"], ["sorcerer"]].map(die)).toEqual([
      "d10",
      "d8",
      "d6",
      "d4",
      "d8",
      "d6",
    ]);
  });

  test.each([
    ["paladin", "fighter", "cleric"],
    ["barbarian", "fighter", "thief"],
    ["ranger", "fighter", "mage"],
    ["sorcerer", "mage", "cleric"],
    ["druid", "thief", "cleric"],
    ["bard", "mage", "thief"],
  ])("a %s comes from level 3, after %s and %s", (advanced, first, second) => {
    const skill = { fighter: "athletics", mage: "arcana", thief: "larceny" }[first];
    const problems = (...classes) => review({ skill, ...levelsIn(...classes) }).problems.length;
    expect([
      problems(first, second, advanced),
      problems(first, first, advanced),
      problems(first, advanced, second),
    ]).toEqual([0, 1, 1]);
  });

  test("a player takes only the levels that the GM has granted", () => {
    expect(review({ ...levelsIn("fighter", "fighter"), earned: 1 }).problems[0]).toContain("you have earned 1");
    expect(review({ earned: 3 }).budgets[1]).toEqual({ label: "Levels to add", left: 2, of: 3 });
  });

  test("a talent comes from the level's class, or from either parent of an advanced one", () => {
    expect(review({ levels: [{ talent: "backstab" }] }).problems[0]).toContain("a Fighter can't take Backstab");
    const barbarian = (talent) =>
      review({ earned: 3, levels: [{}, { class: "thief", talent: "backstab" }, { class: "barbarian", talent }] })
        .problems.length;
    expect(["whirlwind", "backstab", "written", "mageSpells"].map(barbarian)).toEqual([0, 0, 0, 1]);
  });

  test("the first trained skill is one of the first class's two", () => {
    const legal = (of) =>
      ["arcana", "athletics", "awareness", "diplomacy", "endurance", "larceny"].filter(
        (skill) => review({ skill, ...levelsIn(of) }).problems.length === 0,
      );
    expect(["fighter", "thief", "cleric", "mage"].map(legal)).toEqual([
      ["athletics", "endurance"],
      ["diplomacy", "larceny"],
      ["arcana", "awareness"],
      ["arcana", "awareness"],
    ]);
  });

  test("the second comes at level 4, from any of the character's classes", () => {
    const problems = (secondSkill, ...classes) =>
      review({ secondSkill, ...levelsIn("fighter", ...classes) }).problems.length;
    expect([
      problems("larceny", "thief", "thief"),
      problems("larceny", "thief", "thief", "thief"),
      problems("arcana", "thief", "thief", "thief"),
    ]).toEqual([1, 0, 1]);
  });

  test.each([
    ["fighter", 4],
    ["thief", 2],
    ["cleric", 3],
    ["mage", 1],
    ["paladin", 4],
    ["barbarian", 3],
    ["ranger", 2],
    ["sorcerer", 1],
    ["druid", 3],
    ["bard", 2],
  ])("a %s's talents work in the lightest %i of none, light, medium and heavy, shield or no shield", (of, count) => {
    const works = (armor) =>
      table.preview(hero({ armor, shield: true, levels: [{ class: of, talent: "written" }] }), "talent-0").code !==
      "armor";
    expect(["none", "light", "medium", "heavy"].map(works)).toEqual([0, 1, 2, 3].map((weight) => weight < count));
  });

  test("a written talent goes in the log when used", () => {
    const { reports } = table.roll(
      hero({ levels: [{ talent: "written", name: "War cry", does: "Foes flinch." }] }),
      "talent-0",
      [],
    );
    expect(reports).toMatchObject([{ title: "War cry", parts: [{ text: "Foes flinch." }] }]);
  });
});

describe("help with a build", () => {
  const start = game.newSheet(true, {});
  const reclassed = (sheet, index, name) => ({
    ...sheet,
    ...game.follow(sheet, { levels: sheet.levels.with(index, { ...sheet.levels[index], class: name }) }),
  });
  const reviewOf = (sheet) => game.review({ id: "hero", hero: true, sheet }, {});

  test.each([
    ["thief", "backstab", "larceny", "light"],
    ["cleric", "clericSpells", "arcana", "light"],
    ["mage", "mageSpells", "arcana", "none"],
  ])("choosing %s brings a legal talent and skill, and armor that it works in", (name, talent, skill, armor) => {
    const sheet = reclassed(start, 0, name);
    expect([sheet.levels[0].talent, sheet.skill, sheet.armor, reviewOf(sheet).problems]).toEqual([
      talent,
      skill,
      armor,
      [],
    ]);
  });

  test("a later level's class changes only its own talent", () => {
    const sheet = reclassed({ ...start, levels: [start.levels[0], start.levels[0]] }, 1, "mage");
    expect(sheet).toMatchObject({
      levels: [{ talent: "mastery" }, { talent: "mageSpells" }],
      skill: "athletics",
      armor: "light",
    });
  });

  test("a caster is told why it has no spells", () => {
    const mage = reclassed(start, 0, "mage");
    expect(reviewOf(mage).advice).toEqual(["Mage Spells gives no spells until Intelligence is 13."]);
    expect(reviewOf({ ...mage, int: 13, armor: "light" }).advice).toEqual([
      "This armor switches off Mage Spells.",
      "Add a mage spell, under Magic.",
    ]);
  });
});
