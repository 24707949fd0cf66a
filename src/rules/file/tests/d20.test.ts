import { describe, expect, test } from "vitest";
import { BUNDLED_TEXTS, gameFrom, tableFor } from "../../games.testkit";

const game = gameFrom(BUNDLED_TEXTS.d20);
const { hero, monster, roll, odds, expected, preview, status, pass, badges, bonus, initiative } = tableFor(game);
const CLUB = { name: "Club", bonus: 6, damage: "2d8+4", type: "bludgeoning" };
const BOW = { name: "Bow", bonus: 4, reach: 0, range: 80, long_range: 320 };
const BREATH = { dc: 13, damage: "2d6", type: "fire", shape: "cone" };
const fighter = hero({ attacks: [CLUB, BOW], powers: [BREATH] });
const ogre = (sheet?) => monster({ max_hp: 59, ac: 11, ...sheet });
const on = ogre();
const under = (who, ...names) => ({ ...who, conditions: names.map((name) => ({ name })) });
const far = (feet) => ({ feet, spaces: feet / 5 });
const harm = (who, how_much, choices = {}) => roll(who, "harm", [], { choices: { how_much, ...choices } });
const notes = (who, action, how) => preview(who, action, how).notes;

describe("attacks", () => {
  test("d20 + bonus hits on meeting AC", () => {
    expect(roll(fighter, "attack-0", [5, 3, 4], { on }).target.sheet.hp).toBe(48);
    expect(roll(fighter, "attack-0", [4], { on }).won).toBe(false);
    expect(expected(fighter, "attack-0", { on }).harm).toBeCloseTo(0.75 * 13 + 0.05 * 22, 12);
  });
  test("a 1 misses and a 20 hits", () => {
    expect([0, 99].map((ac) => odds(fighter, "attack-0", { on: ogre({ ac }) }).chance)).toEqual([0.95, 0.05]);
  });
  test("a 20 throws all damage dice twice, and adds the bonus once", () => {
    const flaming = hero({ attacks: [{ ...CLUB, extra: "1d6", extra_type: "fire" }] });
    expect(roll(flaming, "attack-0", [20, 1, 2, 3, 4, 5, 6], { on }).said).toEqual(["Critical hit", "25 damage"]);
  });
  test("advantage keeps the higher die, and disadvantage the lower", () => {
    expect(roll(fighter, "attack-0", [2, 17, 1, 1], { on, choices: { edge: "advantage" } }).total).toBe(23);
    expect(roll(fighter, "attack-0", [2, 17], { on, choices: { edge: "disadvantage" } }).total).toBe(8);
  });
  test("any advantage cancels any number of disadvantages", () => {
    const how = { on, choices: { edge: "advantage" } };
    expect(notes(under(fighter, "Poisoned", "Prone"), "attack-0", how)).toEqual([
      "Advantage: Chosen",
      "Disadvantage: Poisoned, Prone",
    ]);
    expect(odds(under(fighter, "Poisoned", "Prone"), "attack-0", how).chance).toBe(0.8);
  });
  test("long range, and a foe next to an archer, give disadvantage", () => {
    expect([80, 85].map((feet) => notes(fighter, "attack-1", { on, at: far(feet) }))).toEqual([
      [],
      ["Disadvantage: Long range"],
    ]);
    const how = { on, foes: { count: 1, organized: 0 } };
    expect(["attack-0", "attack-1"].map((id) => notes(fighter, id, how))).toEqual([[], ["Disadvantage: Foe adjacent"]]);
  });
  test("reach and ranges are in feet", () => {
    expect(["attack-0", "attack-1"].map((id) => preview(fighter, id).band)).toEqual([5, 320]);
  });
  test("cover is worth 2, and graded cover 5", () => {
    expect([0, 1, 2, 4].map((cover) => bonus(fighter, "attack-1", { at: { cover } }))).toEqual([4, 2, -1, -1]);
  });
  test("a hit can carry a condition, or ask for a save against one", () => {
    const biting = (dc) =>
      roll(hero({ attacks: [{ damage: "1", condition: "prone", save: "str", dc }] }), "attack-0", [15], { on }).effects;
    expect(biting(0)).toEqual([
      { kind: "add-condition", character: "monster", name: "Prone", source: { id: "hero", feet: 5 } },
    ]);
    expect(biting(11)).toMatchObject([
      { kind: "check", action: "save", choices: { ability: "str", dc: 11, condition: "prone" } },
    ]);
  });
});

describe("saves", () => {
  test("damage is thrown once for all, and halved, rounding down, on a save that meets the DC", () => {
    const { sheets } = roll(fighter, "power-0", [3, 4, 12, 13], { on: [on, { ...on, id: "other" }] });
    expect([sheets.monster.hp, sheets.other.hp]).toEqual([52, 56]);
  });
  test("a save may give full, half or no effect", () => {
    const after = (on_save) =>
      roll(hero({ powers: [{ ...BREATH, on_save }] }), "power-0", [4, 4, 20], { on }).target.sheet.hp;
    expect(["full", "half", "none"].map(after)).toEqual([51, 55, 59]);
  });
  test("a save is the ability's modifier, unless the sheet lists it", () => {
    const sheets = [{ dex: 9 }, { dex: 9, saves: [{ ability: "dex", bonus: 4 }] }];
    expect(sheets.map((sheet) => odds(fighter, "power-0", { on: ogre(sheet) }).chance)).toEqual([0.65, 0.4]);
  });
  test("cover helps Dexterity saves alone", () => {
    const chance = (save) => odds(hero({ powers: [{ ...BREATH, save }] }), "power-0", { on, at: { cover: 1 } }).chance;
    expect(["dex", "con"].map(chance)).toEqual([0.5, 0.6]);
  });
  test("a skill is its ability's modifier, unless the sheet lists it", () => {
    const scout = hero({ dex: 16, skills: [{ name: "stealth", bonus: 7 }] });
    expect(["stealth", "acrobatics", "history"].map((skill) => bonus(scout, "check", { choices: { skill } }))).toEqual([
      7, 3, 0,
    ]);
  });
});

describe("limits", () => {
  const used = (row, sheet = {}) => roll(hero({ powers: [{ shape: "cone", ...row }], ...sheet }), "power-0", []).actor;
  test("a recharge comes back on its number, as the turn starts", () => {
    const spent = used({ limit: "recharge" });
    expect(preview(spent, "power-0").message).toBe("Effect is used up.");
    expect([4, 5].map((face) => pass("turn-start", spent, [face]).actor.sheet.powers[0].used)).toEqual([1, 0]);
    expect(pass("turn-start", spent, [4]).reports[0].secret).toBe(true);
  });
  test("a spell takes a slot of its level", () => {
    const spent = used({ limit: "slot", slot: 2 }, { slots: [{ level: 1 }, { level: 2, count: 1 }] });
    expect(spent.sheet.slots.map(({ left }) => left)).toEqual([2, 0]);
    expect(preview(spent, "power-0").message).toBe("No slot of level 2 is left.");
  });
  test("a short rest brings back only its own uses, and hit dice heal", () => {
    expect(
      ["short", "long"].map((limit) => roll(used({ limit }), "short_rest", []).actor.sheet.powers[0].used),
    ).toEqual([0, 1]);
    expect(roll(hero({ hp: 1, con: 14 }), "spend_hit_die", [5], { inEncounter: false }).actor.sheet).toMatchObject({
      hp: 8,
      hit_dice: 0,
    });
  });
  test("a long rest brings back hit points, slots, uses and half the hit dice, and eases exhaustion", () => {
    const tired = hero({
      hp: 1,
      temp_hp: 3,
      exhaustion: 4,
      max_hit_dice: 5,
      hit_dice: 0,
      slots: [{ left: 0 }],
      cures: [{ limit: "long", used: 1 }],
    });
    expect(pass("rest", tired).actor.sheet).toMatchObject({
      hp: 10,
      temp_hp: 0,
      exhaustion: 3,
      hit_dice: 2,
      slots: [{ left: 2 }],
      cures: [{ used: 0 }],
    });
  });
  test("an item is used up", () => {
    const drinker = hero({ hp: 1, items: [{ healing: "2d4+2" }] });
    expect(roll(drinker, "item-0", [1, 2], { on: drinker }).actor.sheet).toMatchObject({
      hp: 6,
      items: [{ count: 0 }],
    });
  });
});

describe("harm", () => {
  test("resistance halves, vulnerability doubles, and immunity stops", () => {
    const sheets = [
      { resistances: "cold, Fire" },
      { vulnerabilities: "fire" },
      { immunities: "fire" },
      { resistances: "fire", vulnerabilities: "fire" },
    ];
    expect(sheets.map((sheet) => 59 - harm(ogre(sheet), 7, { type: "fire" }).actor.sheet.hp)).toEqual([3, 14, 0, 6]);
  });
  test("magic passes a resistance to what is nonmagical", () => {
    const shade = ogre({ resistances: "nonmagical slashing" });
    expect([false, true].map((magical) => harm(shade, 8, { type: "slashing", magical }).actor.sheet.hp)).toEqual([
      55, 51,
    ]);
  });
  test("temporary hit points go first, and don't add up", () => {
    expect(harm(hero({ temp_hp: 5 }), 7).actor.sheet).toMatchObject({ temp_hp: 0, hp: 8 });
    const warded = hero({ temp_hp: 5, cures: [{ temporary: true }] });
    expect([3, 7].map((face) => roll(warded, "cure-0", [face], { on: warded }).actor.sheet.temp_hp)).toEqual([5, 7]);
  });
  test("healing stops at the maximum, wakes the dying, and does nothing for the dead", () => {
    const healed = (sheet) => roll(hero(sheet), "heal", [], { choices: { how_much: 50 } }).actor.sheet;
    expect([healed({ hp: 0, failures: 2 }), healed({ hp: 0, failures: 3 })]).toMatchObject([
      { hp: 10, failures: 0 },
      { hp: 0 },
    ]);
  });
  test("at 0 a monster dies, and a hero falls unconscious", () => {
    expect([on, hero({ max_hp: 59 })].map((who) => badges(harm(who, 59).actor))).toEqual([
      ["Dead"],
      ["Unconscious", "Dying"],
    ]);
  });
  test("harm left over that reaches the maximum kills", () => {
    expect([17, 18].map((amount) => status(harm(hero({ max_hp: 12, hp: 6 }), amount).actor).dead)).toEqual([
      false,
      true,
    ]);
  });
  test("harm at 0 is a failed save, or two from a critical hit, and ends being stable", () => {
    expect([false, true].map((critical) => harm(hero({ hp: 0 }), 1, { critical }).actor.sheet.failures)).toEqual([
      1, 2,
    ]);
    expect(badges(harm(hero({ hp: 0, successes: 3 }), 1).actor)).toContain("Dying");
  });
  test("a death save is made on 10; a 1 is two failures, and a 20 a hit point", () => {
    expect([10, 9, 1, 20].map((face) => roll(hero({ hp: 0 }), "death_save", [face]).actor.sheet)).toMatchObject([
      { successes: 1 },
      { failures: 1 },
      { failures: 2 },
      { hp: 1 },
    ]);
  });
  test("three death saves made are stable, and three failed are dead", () => {
    const brink = hero({ hp: 0, successes: 2, failures: 2 });
    expect([10, 9].map((face) => badges(roll(brink, "death_save", [face]).actor))).toEqual([
      ["Unconscious", "Stable"],
      ["Dead"],
    ]);
  });
  test("DC 10 Medicine stabilizes", () => {
    expect(badges(roll(fighter, "stabilize", [10], { on: hero({ hp: 0 }, "other") }).target)).toContain("Stable");
  });
  test("concentration is checked at DC 10 or half the harm, and ends on going down", () => {
    const caster = under(hero({ max_hp: 50 }), "Concentrating");
    expect([5, 25].map((amount) => harm(caster, amount).effects[0].choices.dc)).toEqual([10, 12]);
    for (const { effects } of [harm(caster, 50), roll(caster, "concentration", [9])]) {
      expect(effects[0]).toMatchObject({ kind: "remove-condition", name: "Concentrating" });
    }
  });
});

describe("conditions", () => {
  const [BETTER, PLAIN, WORSE] = [0.96, 0.8, 0.64];
  test.each([
    ["Blinded", WORSE, BETTER, 30],
    ["Frightened", WORSE, PLAIN, 30],
    ["Grappled", PLAIN, PLAIN, 0],
    ["Incapacitated", undefined, PLAIN, 30],
    ["Invisible", BETTER, WORSE, 30],
    ["Paralyzed", undefined, BETTER, 0],
    ["Petrified", undefined, BETTER, 0],
    ["Poisoned", WORSE, PLAIN, 30],
    ["Prone", WORSE, BETTER, 15],
    ["Restrained", WORSE, BETTER, 0],
    ["Stunned", undefined, BETTER, 0],
    ["Unconscious", undefined, BETTER, 0],
    ["Dodging", PLAIN, WORSE, 30],
    ["Hiding", BETTER, WORSE, 30],
    ["Helped", BETTER, PLAIN, 30],
    ["Blessed", 0.9125, PLAIN, 30],
  ])("%s hits at %s, is hit at %s, and has a speed of %i", (name, hits, isHit, speed) => {
    expect(odds(under(fighter, name), "attack-0", { on })?.chance).toBe(hits);
    expect(odds(fighter, "attack-0", { on: under(on, name) }).chance).toBe(isHit);
    expect(status(under(fighter, name)).speed).toBe(speed);
  });
  test("the speed is that of the way of moving, and swimming without one is half", () => {
    const sheets = [{ moving: "swim" }, { moving: "swim", swim: 40 }, { moving: "climb", climb: 20 }, { burrow: 10 }];
    expect(sheets.map((sheet) => status(hero(sheet)).speed)).toEqual([15, 40, 20, 30]);
  });
  test("the prone are harder to hit from afar", () => {
    expect(notes(fighter, "attack-1", { on: under(on, "Prone"), at: far(10) })).toEqual([
      "Disadvantage: Target is prone",
    ]);
  });
  test("a hit on the paralyzed from next to them is critical, and they fail Dexterity saves", () => {
    expect(roll(fighter, "attack-0", [5, 5, 1, 1, 1, 1], { on: under(on, "Paralyzed") }).said[0]).toBe("Critical hit");
    expect(odds(fighter, "power-0", { on: under(on, "Paralyzed") }).chance).toBe(1);
  });
  test("Dodge helps Dexterity saves, and being restrained hinders them", () => {
    expect(["Dodging", "Restrained"].map((name) => odds(fighter, "power-0", { on: under(on, name) }).chance)).toEqual([
      0.36, 0.84,
    ]);
  });
  test("exhaustion hinders checks, then speed, attacks, hit points and movement, and then kills", () => {
    const levels = [1, 2, 3, 4, 5].map((exhaustion) => hero({ exhaustion }));
    expect(
      levels.map((who) => [notes(who, "check").length, status(who).speed, notes(who, "attack-0").length, who.sheet.hp]),
    ).toEqual([
      [1, 30, 0, 10],
      [1, 15, 0, 10],
      [1, 15, 1, 10],
      [1, 15, 1, 5],
      [1, 0, 1, 5],
    ]);
    expect(status(hero({ exhaustion: 6 })).dead).toBe(true);
  });
  test("an immunity stops a condition", () => {
    expect(roll(fighter, "grapple", [20, 1], { on: ogre({ immunities: "grappled" }) }).effects).toEqual([]);
  });
  test("Hide gives Hiding, which an attack ends", () => {
    expect(roll(fighter, "hide", [10]).effects).toMatchObject([{ name: "Hiding" }]);
    expect(roll(under(fighter, "Hiding"), "attack-0", [1, 1], { on }).effects).toMatchObject([
      { kind: "remove-condition", name: "Hiding" },
    ]);
  });
  test("a grapple is a contest that a tie loses, on a target at most one size larger", () => {
    expect([11, 10].map((face) => roll(fighter, "grapple", [face, 10], { on }).won)).toEqual([true, false]);
    expect(preview(fighter, "grapple", { on: { ...on, size: 3 } }).message).toBe("The target is too large.");
    expect(roll(under(fighter, "Grappled"), "escape", [11, 10], { on }).effects).toMatchObject([
      { kind: "remove-condition", character: "hero" },
    ]);
  });
});

describe("old-school options", () => {
  test("without criticals, a 20 only hits", () => {
    expect(tableFor(game, { criticals: false }).roll(fighter, "attack-0", [20, 1, 1], { on }).said).toEqual([
      "Hit",
      "6 damage",
    ]);
  });
  test("without death saves, a hero dies at 0", () => {
    expect(tableFor(game, { death_saves: false }).status(hero({ hp: 0 })).dead).toBe(true);
  });
  test("initiative is a d20 and its bonus, or a d6 for each side", () => {
    const quick = hero({ initiative: 3 });
    expect(initiative(quick, [20])).toMatchObject({ total: 23, bySide: false });
    expect(tableFor(game, { side_initiative: true }).initiative(quick, [6])).toMatchObject({ total: 6, bySide: true });
  });
});
