import { describe, expect, test } from "vitest";
import { tableFor } from "../games.testkit";
import { ultramicrolite20 as game } from "./game";

const { hero, roll, pass, bonus, badges, preview, status } = tableFor(game);
const climber = hero({ physical: 2, dexterity: 1 });

describe("falling", () => {
  const wounds = (feet, face, more) => roll(climber, "fall", [face], { choices: { feet, ...more } }).actor.sheet.wounds;

  test("worked example: from 15 feet a 12 is safe, and an 11 is one wound", () => {
    expect([wounds(15, 12), wounds(15, 11)]).toEqual([0, 1]);
  });

  test("worked example: 25 feet is two wounds, or one on a natural 20", () => {
    expect([wounds(25, 19), wounds(25, 20)]).toEqual([2, 1]);
  });

  test("a fall of exactly 20 + Physical + Dexterity is not yet too far", () => {
    expect([wounds(23, 20), wounds(23, 19)]).toEqual([0, 1]);
  });

  test("the GM may make a failure cost more than one wound", () => {
    expect(wounds(15, 1, { wounds: 3 })).toBe(3);
  });

  test("on the map, the DC is the height lost in feet", () => {
    const { action, choices } = game.fall(18);
    expect(roll(climber, action, [1], { choices }).against).toBe(18);
  });

  test("a hazard's wound outlasts the encounter", () => {
    expect(pass("encounter-end", roll(climber, "fall", [1]).actor).actor.sheet.wounds).toBe(1);
  });
});

describe("falling on spikes", () => {
  const land = (feet, faces, who = climber) => roll(who, "spikes", faces, { choices: { feet } }).actor;

  test("a success is still one wound", () => {
    expect(land(15, [12]).sheet).toMatchObject({ wounds: 1, knockedOut: false });
  });

  test("a failure is two, and a roll with the same bonus against 15 to stay conscious", () => {
    expect(land(15, [11, 12]).sheet).toMatchObject({ wounds: 2, knockedOut: false });
    expect(status(land(15, [11, 11])).down).toBe(true);
  });

  test("a natural 20 is no wound", () => {
    expect(land(15, [20]).sheet.wounds).toBe(0);
  });

  test("too long a fall asks for one roll to stay conscious, even after a natural 20", () => {
    expect(land(25, [5, 12]).sheet).toMatchObject({ wounds: 2, knockedOut: false });
    expect(land(25, [20, 11]).sheet).toMatchObject({ wounds: 0, knockedOut: true });
  });

  test("someone knocked out is not dying, and wakes when healed or rested", () => {
    const out = land(15, [1, 1]);
    expect(pass("turn-start", out).reports).toEqual([]);
    expect([roll(out, "heal", []), pass("rest", out)].map(({ actor }) => status(actor).down)).toEqual([false, false]);
  });

  test("someone already at three wounds has no second roll", () => {
    expect(badges(land(15, [1], hero({ wounds: 1 })))).toEqual(["Dying"]);
  });
});

describe("extreme heat and cold", () => {
  const exposed = (more) => roll(hero({ physical: 1, strength: 1, ...more }), "exposure", []).actor;

  test("worked example: saves on turns 3, 6 and 9 have DC 15, 16 and 17, and each failure is a wound", () => {
    let actor = exposed();
    const saves = [];
    for (let turn = 1; turn <= 9; turn++) {
      const passed = pass("turn-start", actor, turn % 3 === 0 ? [14] : []);
      actor = passed.actor;
      if (passed.reports.length > 0) saves.push([turn, passed.against, actor.sheet.wounds]);
    }
    expect(saves).toEqual([
      [3, 15, 0],
      [6, 16, 0],
      [9, 17, 1],
    ]);
  });

  test("protection spares the saves", () => {
    expect(pass("turn-start", exposed({ sheltered: true, exposedTurns: 2 })).reports).toEqual([]);
  });

  test("being exposed again keeps the count, and leaving resets it", () => {
    const weary = exposed({ exposed: true, exposedTurns: 5 });
    expect(weary.sheet.exposedTurns).toBe(5);
    const { endedBy } = game.checks({}).find(({ id }) => id === "exposure");
    expect(roll(weary, endedBy, []).actor.sheet).toMatchObject({ exposed: false, exposedTurns: 0 });
  });
});

describe("poison, illness and psychoactives", () => {
  const patient = hero({ physical: 1, strength: 2, mind: 3 });
  const choices = { name: "Adder venom", dc: 15, wounds: 2, effect: "Dizzy" };

  test("poison is Physical + Strength, with the GM's DC and effects", () => {
    expect(roll(patient, "poison", [12], { choices }).sheets).toEqual({});
    const { actor } = roll(patient, "poison", [11], { choices });
    expect([actor.sheet.wounds, badges(actor)]).toEqual([2, ["Dizzy"]]);
  });

  test("a save may reduce the harm instead of avoiding it", () => {
    expect(roll(patient, "poison", [12], { choices: { ...choices, lesserWounds: 1 } }).actor.sheet.wounds).toBe(1);
  });

  test("a natural 20 gives immunity to that poison, and to no other", () => {
    const { actor } = roll(patient, "poison", [20], { choices: { ...choices, dc: 40 } });
    expect(actor.sheet.wounds).toBe(0);
    expect(roll(actor, "poison", [], { choices: { name: " adder VENOM" } }).said).toEqual(["Immune"]);
    expect(roll(actor, "poison", [1], { choices: { name: "Hemlock" } }).won).toBe(false);
  });

  test("illness is the whole of Will, Physical + Strength, or Physical + Mind", () => {
    expect(["will", "strength", "mind"].map((save) => bonus(patient, "illness", { choices: { save } }))).toEqual([
      16, 3, 4,
    ]);
  });

  test.each([
    ["both", 0, 1],
    ["spared", 0, 0],
    ["immune", 2, 1],
  ])(
    "a natural 20 against an illness, read as %s, leaves %i wounds and %i immunities",
    (natural, wounds, immunities) => {
      const { sheet } = roll(patient, "illness", [20], { choices: { ...choices, dc: 40, natural } }).actor;
      expect([sheet.wounds, sheet.immunities.length]).toEqual([wounds, immunities]);
    },
  );

  test("a psychoactive is Will or Physical + Mind, and never Strength", () => {
    expect(["will", "mind"].map((save) => bonus(patient, "psychoactive", { choices: { save } }))).toEqual([16, 4]);
    expect(preview(patient, "psychoactive", { choices: { save: "strength" } }).code).toBe("bad-value");
  });

  test("a psychoactive may do good on a success, and its natural 20 is nothing special", () => {
    expect(badges(roll(patient, "psychoactive", [5], { choices: { boon: "Serene" } }).actor)).toEqual(["Serene"]);
    expect(roll(patient, "psychoactive", [20], { choices: { dc: 40 } })).toMatchObject({
      won: false,
      actor: { sheet: { immunities: [] } },
    });
  });

  test("withdrawal can wound, and lower an ability", () => {
    const { actor } = roll(patient, "withdrawal", [], { choices: { wounds: 1, ability: "mind", penalty: 2 } });
    expect([actor.sheet.wounds, bonus(actor, "magic")]).toEqual([1, 1]);
  });
});
