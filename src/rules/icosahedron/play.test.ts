import { describe, expect, test } from "vitest";
import { tableFor } from "../games.testkit";
import { icosahedron as game } from "./game";

const table = tableFor(game);
const { hero, monster, roll, pass, bonus, preview, status, badges } = table;
const orc = (more) => hero({ race: "orc", str: 15, con: 14, weapons: [{ twoHanded: true }], ...more });
const brute = (more) => monster({ race: "creature", con: 30, ...more });
const suffer = (who, amount) => roll(who, "harm", [], { choices: { amount } }).actor;

describe("weapons", () => {
  test("worked example: two hands and Mastery hit Reflexes 3 on an 8, and a 6 deals 7 through DR 3", () => {
    const on = brute({ dex: 15, armor: "medium", shield: true });
    expect(roll(orc(), "weapon-0", [7], { on }).won).toBe(false);
    expect(roll(orc(), "weapon-0", [8, 6], { on }).target.sheet.damage).toBe(7);
  });

  test("Weapon Mastery is for one type of weapon", () => {
    const axeman = orc({ weapons: [{ type: "axes" }] });
    expect([bonus(axeman, "weapon-0"), roll(axeman, "weapon-0", [20, 6], { on: brute() }).target.sheet.damage]).toEqual(
      [4, 6],
    );
  });

  test("a ranged attack uses DEX, and the GM can change the house rulings", () => {
    const archer = hero({ race: "creature", dex: 15, wis: 17, weapons: [{ type: "bows", band: "long" }] });
    expect(roll(archer, "weapon-0", [1], { on: brute() })).toMatchObject({ total: 4, against: 11 });
    const house = tableFor(game, { rangedAttribute: "wis", defenceBase: 8, weaponDefence: "fortitude" });
    expect(house.roll(archer, "weapon-0", [1], { on: brute() })).toMatchObject({ total: 5, against: 18 });
  });

  test("DR is 1, 2 or 3 for armor and 1 for a shield, and damage is never under 0", () => {
    const dealt = (gear) =>
      roll(orc({ weapons: [{ type: "axes" }] }), "weapon-0", [20, 3], { on: brute(gear) }).target.sheet.damage;
    expect(
      [
        { armor: "light" },
        { armor: "medium" },
        { armor: "heavy" },
        { shield: true },
        { armor: "heavy", shield: true },
      ].map(dealt),
    ).toEqual([2, 1, 0, 2, 0]);
  });

  test("what gets through DR is the target's secret", () => {
    const publicly = (armor) =>
      roll(orc(), "weapon-0", [20, 1], { on: brute({ armor }) }).parts.filter((part) => part.secretOf !== "monster");
    expect(publicly("none")).toEqual(publicly("heavy"));
  });

  test("no shield with two hands", () => {
    expect([
      preview(orc({ shield: true }), "weapon-0").code,
      table.review(orc({ shield: true }).sheet).problems.length,
    ]).toEqual(["hands-full", 1]);
  });

  test("the GM can change the damage before the roll", () => {
    expect(
      roll(orc(), "weapon-0", [20, 1], { on: brute(), overrides: { "effect-hands": 0, "effect-gm": 5 } }).target.sheet
        .damage,
    ).toBe(8);
  });
});

describe("Wounded", () => {
  test("worked example: 3 and then 2 in one round reach Fortitude 5, but not over two rounds", () => {
    const once = suffer(orc(), 3);
    expect(status(suffer(once, 2))).toMatchObject({ conditions: [{ name: "Wounded" }], rateBonus: -1 });
    expect(status(suffer(pass("round-end", once).actor, 2))).toMatchObject({ conditions: [], rateBonus: 0 });
  });

  test("it takes at least 1 damage, after DR", () => {
    const frail = hero({ str: 3, con: 3, armor: "light" });
    expect(
      [1, 2].map((amount) => badges(roll(frail, "harm", [], { choices: { amount, reduced: true } }).actor)),
    ).toEqual([[], ["Wounded"]]);
  });

  test("−1 to every roll, damage included", () => {
    const wounded = suffer(orc(), 5);
    expect([bonus(wounded, "weapon-0"), bonus(wounded, "check"), table.initiative(wounded, [10]).total]).toEqual([
      4, -1, 9,
    ]);
    expect(roll(wounded, "weapon-0", [20, 6], { on: brute() }).target.sheet.damage).toBe(9);
  });

  test("it lasts until full hit points", () => {
    expect([4, 5].map((amount) => badges(roll(suffer(orc(), 5), "heal", [], { choices: { amount } }).actor))).toEqual([
      ["Wounded"],
      [],
    ]);
  });

  test("down at 0, and any healing counts from there", () => {
    const down = suffer(orc(), 50);
    expect([status(suffer(orc(), 10)).down, status(down).down, status(roll(down, "heal", []).actor).down]).toEqual([
      false,
      true,
      false,
    ]);
  });

  test("a full rest heals all, unless the GM rules otherwise", () => {
    expect(
      [table, tableFor(game, { restHeals: false })].map((at) => badges(at.pass("rest", suffer(orc(), 5)).actor)),
    ).toEqual([[], ["Wounded"]]);
  });
});

describe("talents", () => {
  const thief = (armor) => hero({ armor, weapons: [{}], levels: [{ class: "thief", talent: "backstab" }] });
  const stab = (who, how) =>
    roll(who, "weapon-0", [20, 5], { on: brute({ armor: "light" }), ...how }).target.sheet.damage;
  const flatFooted = { at: { targetHasHadTurn: false } };

  test("worked example: a Backstab with a 5 deals 9 against light armor, or 4 from medium armor", () => {
    expect([stab(thief("light"), flatFooted), stab(thief("medium"), flatFooted)]).toEqual([9, 4]);
  });

  test("Backstab needs a target that has had no turn in this encounter, or is surprised", () => {
    const hows = [
      {},
      { ...flatFooted, inEncounter: false },
      { choices: { surprise: true } },
      { on: brute({ armor: "light", surprised: true }) },
    ];
    expect(hows.map((how) => stab(thief("none"), how))).toEqual([4, 4, 9, 9]);
    expect(badges(pass("turn-start", brute({ surprised: true })).actor)).toEqual([]);
  });

  const whirler = orc({ levels: [{ talent: "whirlwind" }], weapons: [{}, { band: "long" }] });
  const rat = monster({ con: 1, levels: [{ class: "mage" }] });
  const isFree = (who, action = "weapon-0") => !preview(who, action).cost.action;

  test("Whirlwind: felling a target in melee gives another melee attack, and can chain", () => {
    const once = roll(whirler, "weapon-0", [20, 5], { on: rat }).actor;
    expect([isFree(whirler), isFree(once), isFree(once, "weapon-1")]).toEqual([false, true, false]);
    expect(isFree(roll(once, "weapon-0", [20, 5], { on: rat }).actor)).toBe(true);
  });

  test("Whirlwind ends with a blow that fells nobody, or with the round", () => {
    const once = roll(whirler, "weapon-0", [20, 5], { on: rat }).actor;
    const ends = [
      roll(once, "weapon-0", [1], { on: brute() }),
      roll(once, "weapon-0", [20, 1], { on: suffer(rat, 9) }),
      roll(whirler, "weapon-1", [20, 5], { on: rat }),
      pass("round-end", once),
    ];
    expect(ends.map(({ actor }) => isFree(actor))).toEqual([false, false, false, false]);
  });

  test("armor switches off only the talents of the classes that it is too heavy for", () => {
    const mixed = hero({
      armor: "medium",
      weapons: [{}],
      levels: [{ talent: "mastery" }, { class: "thief", talent: "backstab" }],
    });
    expect([stab(mixed, flatFooted), table.figures(mixed)["Armor switches off"]]).toEqual([6, "Backstab"]);
  });
});

describe("spells", () => {
  const MAGE = { class: "mage", talent: "mageSpells" };
  const mage = (more) =>
    hero({
      race: "creature",
      int: 15,
      levels: [MAGE],
      spells: [{ defence: "willpower", dice: 2, sides: "6" }],
      ...more,
    });
  const slots = (who) => status(who).tracks[1]?.of ?? 0;

  test("each talent gives slots equal to the INT or WIS bonus, never under 0", () => {
    expect(
      [
        mage(),
        mage({ levels: [MAGE, MAGE] }),
        mage({ int: 5 }),
        mage({ wis: 17, levels: [{ class: "cleric", talent: "clericSpells" }] }),
      ].map(slots),
    ).toEqual([2, 4, 0, 3]);
  });

  test("a spell uses the casting attribute against the defence it names, and DR doesn't stop it", () => {
    const on = brute({ wis: 15, armor: "heavy" });
    expect(roll(mage(), "spell-0", [10, 2, 3], { on })).toMatchObject({
      total: 13,
      against: 13,
      target: { sheet: { damage: 5 } },
    });
  });

  test("a miss spends the slot, and a full rest refills them", () => {
    const { actor } = roll(mage({ mageCast: 1 }), "spell-0", [1], { on: brute() });
    expect([preview(actor, "spell-0").code, preview(pass("rest", actor).actor, "spell-0").band]).toEqual([
      "no-spells-left",
      "short",
    ]);
  });

  test("casting needs the talent, and armor light enough for it", () => {
    expect([mage({ levels: [{}] }), mage({ armor: "light" })].map((who) => preview(who, "spell-0").code)).toEqual([
      "no-talent",
      "armor",
    ]);
  });

  test("healing needs no roll to hit, and may go on the caster", () => {
    const hurt = mage({ damage: 3, spells: [{ effect: "healing" }] });
    expect(roll(hurt, "spell-0", [2], { on: hurt }).actor.sheet).toMatchObject({ damage: 1, mageCast: 1 });
  });
});

describe("skills", () => {
  const SKILLS = [
    ["arcana", "int", "Lore", "Sense Magic", "Cantrip"],
    ["athletics", "str", "Climb", "Jump", "Feat of Strength"],
    ["diplomacy", "chr", "Persuade", "Deceive", "Coerce"],
    ["awareness", "wis", "Initiative", "Perception", "Stealth"],
    ["larceny", "dex", "Open Locks", "Sleight of Hand", "Use or Disable Device"],
  ];

  test.each(SKILLS)("%s goes by %s: %s and %s for all, %s for the trained", (skill, key, first, second, last) => {
    const [novice, trained] = ["endurance", skill].map((each) => hero({ race: "creature", [key]: 15, skill: each }));
    expect([first, second].map((use) => bonus(novice, "check", { choices: { use } }))).toEqual([2, 2]);
    expect([
      preview(novice, "check", { choices: { use: last } }).code,
      bonus(trained, "check", { choices: { use: last } }),
    ]).toEqual(["untrained", 7]);
  });

  test("a check meets its DC", () => {
    expect([13, 14].map((face) => roll(orc(), "check", [face], { choices: { use: "Swim", dc: 15 } }).won)).toEqual([
      false,
      true,
    ]);
  });

  test("initiative is an Awareness check", () => {
    expect(table.initiative(hero({ wis: 13, skill: "awareness" }), [10])).toMatchObject({ total: 16, bonus: 6 });
  });

  test("Second Wind: trained in Endurance, once an encounter, a quarter of full hit points", () => {
    expect(preview(orc({ damage: 9 }), "second-wind").code).toBe("untrained");
    const { actor } = roll(orc({ damage: 9, skill: "endurance" }), "second-wind", []);
    expect([actor.sheet.damage, preview(actor, "second-wind").code]).toEqual([7, "spent"]);
    expect(roll(pass("encounter-start", actor).actor, "second-wind", []).actor.sheet.damage).toBe(5);
  });
});
