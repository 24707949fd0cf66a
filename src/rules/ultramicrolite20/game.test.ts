import { describe, expect, test } from "vitest";
import { tableFor } from "../games.testkit";
import { ultramicrolite20 as game } from "./game";

const table = tableFor(game);
const { hero, monster, roll, pass, bonus, preview, review, badges, figures } = table;
const fighter = hero({ physical: 3, strength: 2, weapons: [{ kind: "large" }] });
const guard = monster({ dexterity: 2, armor: "chain", shield: "small" });
const strike = (on, how) => roll(fighter, "weapon-0", [20], { on, ...how });

describe("making a character", () => {
  test("7 points go over the four abilities, and 7 over the four skills", () => {
    expect(review({ strength: 3, charisma: 2, knowledge: 7 }).budgets.map(({ left }) => left)).toEqual([2, 0]);
    expect(review({ strength: 4, mind: 4 }).problems).toEqual([
      "Ability points: 1 point too many. You have 7 to spend.",
    ]);
    expect(review({ physical: 9 }).problems).toEqual(["Skill points: 2 points too many. You have 7 to spend."]);
  });

  test("the GM may set a minimum of 1 and a maximum", () => {
    const strict = tableFor(game, { leastOne: true, mostAbility: 3 });
    expect(strict.review({ strength: 4, dexterity: 1, mind: 1 }).problems).toEqual([
      "Strength is 4. The most at this table is 3.",
      "Charisma must be at least 1 at this table.",
    ]);
  });

  test("the GM may give up to 3 extra ability points", () => {
    expect(tableFor(game, { extraPoints: 3 }).review({ strength: 10 }).problems).toEqual([]);
  });

  test("a shield can't go with a two-handed weapon", () => {
    const laden = { shield: "small", weapons: [{ twoHanded: true }] };
    expect(review(laden).problems[0]).toContain("two-handed");
    expect(preview(monster(laden), "weapon-0").code).toBe("hands-full");
  });

  test("heavy armor is a flag, which no listed armor sets", () => {
    expect(table.status(hero({ armor: "powered" })).heavyArmor).toBe(false);
    expect(table.status(hero({ heavyArmor: true, small: true }))).toMatchObject({ heavyArmor: true, small: true });
  });
});

describe("checks", () => {
  const sneak = hero({ subterfuge: 3, dexterity: 2 });
  const choices = { skill: "subterfuge", ability: "dexterity", dc: 15 };

  test("d20 + skill + ability, and a roll equal to the DC succeeds", () => {
    expect([9, 10].map((face) => roll(sneak, "check", [face], { choices }).won)).toEqual([false, true]);
  });

  test("the GM may adjust one by up to 2", () => {
    expect(roll(sneak, "check", [8], { choices: { ...choices, adjustment: 2 } }).won).toBe(true);
    expect(preview(sneak, "check", { choices: { adjustment: -3 } }).code).toBe("bad-value");
  });

  test("a natural 20 is nothing special", () => {
    expect(roll(sneak, "check", [20], { choices: { ...choices, dc: 26 } }).won).toBe(false);
  });

  test("initiative is d20 + Dexterity", () => {
    expect(table.initiative(sneak, [11])).toMatchObject({ total: 13, bonus: 2 });
  });
});

describe("attacks", () => {
  test("worked example: against AC 16 a 7 makes 16 and misses, an 8 hits, and through a window it takes a 9", () => {
    expect(roll(fighter, "weapon-0", [7], { on: guard })).toMatchObject({ total: 16, against: 16, won: false });
    expect(roll(fighter, "weapon-0", [8], { on: guard }).won).toBe(true);
    expect([8, 9].map((face) => roll(fighter, "weapon-0", [face], { on: guard, at: { cover: 1 } }).won)).toEqual([
      false,
      true,
    ]);
  });

  test("worked example: Knowledge 4 and Mind 3 against Will 14, a 7 misses and an 8 hits", () => {
    const [mage, on] = [hero({ knowledge: 4, mind: 3 }), monster({ mind: 2, armor: "powered" })];
    expect(roll(mage, "magic", [7], { on })).toMatchObject({ against: 14, won: false });
    expect(roll(mage, "magic", [8], { on }).target.sheet.wounds).toBe(1);
  });

  test.each([
    ["tiny", 1 + 2, "melee"],
    ["small", 2 + 2, "melee"],
    ["large", 4 + 2, "melee"],
    ["thrown", 2 + 5, "short"],
    ["pistol", 2 + 5, "short"],
    ["shotgun", 4 + 5, "short"],
    ["rifle", 4 + 5, "long"],
    ["sniper", 6 + 5, "long"],
    ["assault", 6 + 5, "long"],
    ["cannon", 10 + 5, "long"],
  ])("a %s weapon, with Strength 2 or Dexterity 5, is +%i at %s range", (kind, total, band) => {
    const armed = hero({ strength: 2, dexterity: 5, weapons: [{ kind }] });
    expect([bonus(armed, "weapon-0"), preview(armed, "weapon-0").band]).toEqual([total, band]);
  });

  test("mastercraft adds 1 in melee, and laser 1 at range", () => {
    const armed = hero({
      weapons: [
        { kind: "tiny", mastercraft: true, laser: true },
        { kind: "pistol", mastercraft: true, laser: true },
      ],
    });
    expect([bonus(armed, "weapon-0"), bonus(armed, "weapon-1")]).toEqual([2, 3]);
  });

  test("hand to hand needs no weapon", () => {
    expect(bonus(fighter, "unarmed")).toBe(5);
  });

  test("the bands are house rulings that the GM, or a weapon, can change", () => {
    const armed = hero({ weapons: [{ kind: "pistol" }, { kind: "rifle" }, { kind: "pistol", band: "melee" }] });
    const bands = (at) =>
      ["weapon-0", "weapon-1", "weapon-2", "magic", "social"].map((action) => at.preview(armed, action).band);
    expect(bands(table)).toEqual(["short", "long", "melee", "short", "short"]);
    expect(bands(tableFor(game, { nearBand: "long", farBand: "short", magicBand: "long", talkBand: "melee" }))).toEqual(
      ["long", "short", "melee", "long", "melee"],
    );
  });

  test("a performance uses Charisma, and deals physical wounds unless the GM switches it", () => {
    const singer = hero({ knowledge: 2, charisma: 3, mind: 1 });
    expect(roll(singer, "performance", [10], { on: guard })).toMatchObject({
      total: 15,
      target: { sheet: { wounds: 1, socialWounds: 0 } },
    });
    expect(
      tableFor(game, { performanceDeals: "social" }).roll(singer, "performance", [10], { on: guard }).target.sheet,
    ).toMatchObject({ wounds: 0, socialWounds: 1 });
  });

  test("a social attack is Communication or Knowledge, + Charisma, against Will", () => {
    const talker = hero({ communication: 1, knowledge: 4, charisma: 3 });
    expect(roll(talker, "social", [10], { on: guard })).toMatchObject({ total: 14, against: 10 });
    expect(bonus(talker, "social", { choices: { knowledge: true } })).toBe(7);
  });

  test("an attack may go against a DC, which a tie meets", () => {
    expect(
      [5, 6].map((face) => roll(fighter, "against-dc", [face], { choices: { attack: "weapon-0", dc: 15 } }).won),
    ).toEqual([false, true]);
  });

  test("AC is 10 + Dexterity + armor + shield", () => {
    const armorClass = (gear) => Number(figures(hero({ dexterity: 1, ...gear })).AC);
    expect(["none", "leather", "chain", "vest", "riot", "powered"].map((armor) => armorClass({ armor }))).toEqual([
      11, 12, 14, 14, 16, 21,
    ]);
    expect(["small", "medium", "large"].map((shield) => armorClass({ shield }))).toEqual([12, 13, 14]);
  });
});

describe("wounds", () => {
  const dying = (more) => hero({ strength: 2, physical: 3, wounds: 3, ...more }, "victim");

  test("three hits: unconscious", () => {
    const twice = strike(strike(guard).target).target;
    expect(table.status(twice).down).toBe(false);
    expect(strike(twice).said).toContain("Unconscious");
    expect(table.status(strike(twice).target).down).toBe(true);
  });

  test("three social wounds, on their own track: outwitted, but standing", () => {
    const { target } = roll(fighter, "social", [20], { on: monster({ socialWounds: 2, wounds: 2 }) });
    expect(table.status(target)).toMatchObject({
      down: false,
      conditions: [{ name: "Outwitted" }],
      tracks: [{ taken: 2 }, { taken: 3 }],
    });
  });

  test("worked example: a death save with Strength 2 and Physical 3 makes 15 on a 10", () => {
    expect(pass("turn-start", dying(), [10])).toMatchObject({
      total: 15,
      won: true,
      actor: { sheet: { savesMade: 1 } },
    });
    expect(pass("turn-start", dying(), [9]).actor.sheet.savesFailed).toBe(1);
  });

  test("three saves made: stable, with no more to roll, and awake once healed", () => {
    const stable = pass("turn-start", dying({ savesMade: 2, savesFailed: 2 }), [10]).actor;
    expect([badges(stable), table.status(stable).down, pass("turn-start", stable).reports]).toEqual([
      ["Stable"],
      true,
      [],
    ]);
    expect(roll(stable, "heal", [])).toMatchObject({
      said: ["1 wound healed", "Awake"],
      actor: { sheet: { wounds: 2, savesMade: 0, savesFailed: 0 } },
    });
  });

  test("three saves failed: dead, and past healing", () => {
    const dead = pass("turn-start", dying({ savesFailed: 2 }), [1]).actor;
    expect([badges(dead), pass("turn-start", dead).reports, roll(dead, "heal", []).sheets]).toEqual([["Dead"], [], {}]);
  });

  test("a hit on the stable starts their saves afresh, with one failed", () => {
    const struck = strike(dying({ savesMade: 3, savesFailed: 2 })).target;
    expect([badges(struck), struck.sheet.savesMade, struck.sheet.savesFailed]).toEqual([["Dying"], 0, 1]);
  });

  test("only those standing or stable survive a combat", () => {
    const ends = [dying({ wounds: 2 }), dying({ savesMade: 3 }), dying(), dying({ wounds: 0, knockedOut: true })];
    expect(ends.map((actor) => pass("encounter-end", actor).actor.sheet.combats)).toEqual([1, 1, 0, 0]);
  });

  test("a hit while down is a failed save", () => {
    expect(strike(dying()).target.sheet).toMatchObject({ wounds: 3, savesFailed: 1 });
  });

  test("enemies roll no death saves", () => {
    expect(pass("turn-start", monster({ wounds: 3 })).reports).toEqual([]);
  });

  test("the GM's edit of the wounds ends the dying", () => {
    expect(table.sheet({ ...dying({ savesFailed: 2 }).sheet, wounds: 1 }).savesFailed).toBe(0);
  });

  test("an encounter's end clears the hits taken in it, and no other wound", () => {
    const bruised = strike(monster({ wounds: 1 })).target;
    expect(pass("encounter-end", bruised).actor.sheet.wounds).toBe(1);
    expect(pass("encounter-end", strike(guard, { inEncounter: false }).target).actor.sheet.wounds).toBe(1);
  });

  test("the fallen keep their hits, as does everyone if the GM says so", () => {
    expect(pass("encounter-end", strike(monster({ wounds: 2 })).target).actor.sheet.wounds).toBe(3);
    expect(tableFor(game, { clearHits: false }).pass("encounter-end", strike(guard).target).actor.sheet.wounds).toBe(1);
  });

  test("rest heals no wound by itself", () => {
    expect(pass("rest", hero({ wounds: 2 })).actor.sheet.wounds).toBe(2);
  });
});

describe("advancing", () => {
  test("the tenth combat survived offers it, and the dead survive none", () => {
    const veteran = pass("encounter-end", hero({ combats: 9 }));
    expect(veteran.said).toEqual(["Ready to advance, if the GM grants it"]);
    expect(table.actions(veteran.actor)).toContain("advance");
    expect(table.actions(pass("encounter-end", hero({ combats: 9, wounds: 3, savesFailed: 3 })).actor)).not.toContain(
      "advance",
    );
  });

  test("so does the tenth check passed, but no failed one", () => {
    const offered = (face) => table.actions(roll(hero({ checks: 9 }), "check", [face]).actor).includes("advance");
    expect([offered(14), offered(15)]).toEqual([false, true]);
  });

  test("the GM's grant adds 1 to all four skills, and costs no points", () => {
    const { actor } = roll(hero({ combats: 11, physical: 7 }), "advance", []);
    expect(
      ["physical", "subterfuge", "communication", "knowledge"].map((skill) =>
        bonus(actor, "check", { choices: { skill } }),
      ),
    ).toEqual([8, 1, 1, 1]);
    expect([actor.sheet.combats, review(actor.sheet).problems]).toEqual([1, []]);
  });

  test("the GM sets whether it can repeat", () => {
    const again = hero({ combats: 10, advances: 1 });
    expect(
      [table, tableFor(game, { repeatAdvances: false })].map((at) => at.actions(again).includes("advance")),
    ).toEqual([true, false]);
  });
});
