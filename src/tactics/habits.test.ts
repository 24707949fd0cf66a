import { describe, expect, test } from "vitest";
import { armed, BOW, drawn, Skirmish, SWORD } from "./tactics.testkit";

const archer = armed([BOW]);
const hurt = (hp, more = {}) => armed([SWORD], { hp }, more);
const tempered = (temper, attacks = [SWORD], sheet = {}) => armed(attacks, sheet, { temper });
const on = (map, cast?) => new Skirmish(drawn(map, cast));

describe("closing", () => {
  test("it goes round rubble where that is cheaper", () => {
    const fight = on(`
      .......
      a,,,,,A
      .,,,,,.`);
    const [move] = fight.choice().commands;
    expect(move.path).toEqual([
      [1, 0],
      [2, 0],
      [3, 0],
      [4, 0],
      [5, 0],
    ]);
    expect(fight.playTurn()).toEqual(["Closes in, then attacks A with Sword: 65%"]);
  });

  test("it takes the foe that is nearest on foot, and dashes", () => {
    const fight = on(`B.........a,,,,,,,A`);
    expect(fight.playTurn()).toEqual(["Closes on B, with Dash", "Closes on B"]);
    expect(fight.at("a")).toEqual([1, 0]);
  });

  test("it goes round a cliff", () => {
    const fight = on(
      `
      a9A
      .9.
      ...`,
      { b: archer },
    );
    fight.do(fight.gm, { type: "place-tokens", places: [{ token: fight.id("A"), at: [2, 2] }] });
    expect(fight.choice().commands[0].path).toEqual([
      [0, 1],
      [1, 2],
    ]);
  });

  test("it opens a door that is in its way, but not a locked one", () => {
    const map = drawn(
      `
      ...#...
      a..+..A
      ...#..b`,
      { b: tempered("guard") },
    );
    expect(new Skirmish(map).playTurn()).toEqual([
      "Closes on A, and opens the door",
      "Closes in, then attacks A with Sword: 65%",
    ]);
    const locked = new Skirmish({
      ...map,
      walls: map.walls.map((wall) => (wall.kind ? { ...wall, locked: true } : wall)),
    });
    expect(locked.choice().reason()).toBe("Waits: it can't get at anyone");
  });

  test("a flyer comes down to strike", () => {
    const fight = on("a...A", { a: armed([SWORD], { fly: 30 }, { flying: true, elevation: 5 }) });
    expect(fight.playTurn()).toEqual(["Closes in, then attacks A with Sword: 65%"]);
    expect(fight.token("a").elevation).toBeLessThan(2);
  });

  test("it stands up first", () => {
    const fight = on("a.A");
    fight.do(fight.gm, { type: "add-condition", characters: [fight.id("a")], condition: { name: "Prone" } });
    expect(fight.playTurn()).toEqual(["Stand up, then goes on", "Closes in, then attacks A with Sword: 65%"]);
  });
});

describe("shooting", () => {
  test("it shoots from cover", () => {
    const fight = on(
      `
      ..|.........
      ..|.a......A
      ..|.........`,
      { a: archer, A: archer },
    );
    expect(fight.playTurn()).toEqual(["Behind the fence, then shoots A with Bow: 55%"]);
    expect(fight.at("a")[0]).toBeLessThan(2);
  });

  test("it keeps its distance", () => {
    const fight = on(".........a..A", { a: archer });
    expect(fight.playTurn()).toEqual(["Backs away, then shoots A with Bow: 65%"]);
    expect(fight.at("a")[0]).toBeLessThan(5);
  });

  test("it steps out to get a line", () => {
    const fight = on(
      `
      .......b
      ...#....
      a..#...A
      ...#....
      ...#....`,
      { a: archer, b: tempered("guard") },
    );
    expect(fight.playTurn()[0]).toMatch(/then shoots A with Bow/);
  });
});

describe("choosing a target", () => {
  test("it finishes the hurt", () => {
    expect(on("AaB", { B: hurt(3) }).playTurn()).toEqual(["Attacks B with Sword: 65%"]);
    expect(on("AaB", { A: hurt(3) }).playTurn()).toEqual(["Attacks A with Sword: 65%"]);
  });

  test("it leaves the downed", () => {
    expect(on("Aa..B", { A: hurt(0) }).playTurn()).toEqual(["Closes in, then attacks B with Sword: 65%"]);
  });

  test("it makes all its attacks, and moves on when one foe falls", () => {
    const fight = on("Aa..B", { a: armed([SWORD], { attacks_per_action: 2 }), A: hurt(1) });
    expect(fight.playTurn()).toEqual(["Attacks A with Sword: 65%", "Closes in, then attacks B with Sword: 65%"]);
  });

  test("it uses a limited attack until it is used up", () => {
    const bomb = { ...SWORD, name: "Bomb", damage: "2d6+6", takes: "action", limit: "long", uses: 1 };
    const fight = on("aA", { a: armed([SWORD, bomb]), A: armed([SWORD], { max_hp: 90 }) });
    expect([fight.turnOf("a"), fight.turnOf("a")]).toEqual([
      ["Attacks A with Bomb: 65%"],
      ["Attacks A with Sword: 65%"],
    ]);
  });
});

describe("friends", () => {
  const mage = armed([], { speed: 0, powers: [{ name: "Blast", damage: "6d6", shape: "radius", feet: 5 }] });

  test("a blast catches all the foes that it can", () => {
    expect(on("a.....A.B", { a: mage }).playTurn()).toEqual(["Catches A and B with Blast"]);
  });

  test("a blast is put where it spares a friend, or not made", () => {
    const fight = on("a....bA...", { a: mage });
    expect(fight.playTurn()).toEqual(["Catches A with Blast"]);
    expect(fight.character("b").sheet.hp).toBe(20);
    expect(on("a....bAc", { a: mage }).playTurn()).toEqual([]);
  });

  test("it doesn't stop in a doorway that a friend needs", () => {
    const map = `
      ...#...
      ba...A.
      ...#...`;
    const fight = on(map);
    fight.playTurn();
    expect(fight.at("a")[0]).toBeGreaterThan(3);
    expect(fight.at("a")).not.toEqual([4, 1]);
    const alone = on(map.replace("b", "."));
    alone.playTurn();
    expect(alone.at("a")).toEqual([4, 1]);
  });

  test("it heals one who is badly hurt, and not one who is scratched", () => {
    const healer = armed([SWORD], { cures: [{ name: "Salve", healing: "2d8" }] });
    expect(on("b..a..A", { a: healer, b: hurt(3) }).playTurn()[0]).toBe("Comes to help, then heals b with Salve");
    expect(on("b..a..A", { a: healer, b: hurt(17) }).playTurn()).toEqual(["Closes in, then attacks A with Sword: 65%"]);
  });
});

describe("opportunity attacks", () => {
  test("it doesn't leave one foe for another that is only a little more hurt", () => {
    const fight = on("Aa...B", { B: hurt(15) });
    expect(fight.playTurn()).toEqual(["Attacks A with Sword: 65%"]);
  });

  test("it walks round a foe's reach", () => {
    const fight = on(
      `
      .......
      .......
      a..A..B
      .......`,
      { a: armed([SWORD], { speed: 40 }), B: hurt(2) },
    );
    const [move, act] = fight.choice().commands;
    fight.do(fight.gm, move);
    expect([act.target, fight.offers]).toEqual([fight.id("B"), []]);
  });
});

describe("tempers", () => {
  test("one that charges closes though it has a bow, and one that skirmishes doesn't", () => {
    const ends = ["charge", "skirmish"].map((temper) => {
      const fight = on("....a....A", { a: tempered(temper, [SWORD, BOW]) });
      fight.playTurn();
      return fight.at("a")[0];
    });
    expect(ends[0]).toBe(8);
    expect(ends[1]).toBeLessThan(4);
  });

  test("a guard takes one step at most", () => {
    expect(
      on("a...A", { a: tempered("guard") })
        .choice()
        .reason(),
    ).toBe("Holds its ground");
    expect(on("a.A", { a: tempered("guard") }).playTurn()).toEqual(["Closes in, then attacks A with Sword: 65%"]);
  });

  test("one that flees fights until it is hurt, then slips away, unless it is cornered", () => {
    expect(on("........aA", { a: tempered("flee") }).playTurn()).toEqual(["Attacks A with Sword: 65%"]);
    const coward = tempered("flee", [SWORD], { hp: 8 });
    const fight = on("........aA", { a: coward });
    expect(fight.playTurn()).toEqual(["Disengage, then flees", "Is hurt, and flees"]);
    expect([fight.at("a"), fight.offers]).toEqual([[2, 0], []]);
    expect(on("aA", { a: coward }).playTurn()).toEqual(["Attacks A with Sword: 65%"]);
  });
});

describe("what a side knows", () => {
  const CORNER = `
    a.........A.
    ###########.
    ............`;

  test("it goes to where it last saw someone", () => {
    const fight = new Skirmish(drawn(CORNER), "A");
    const path = [
      [11, 0],
      [11, 1],
      [11, 2],
      [10, 2],
      [9, 2],
    ];
    fight.do(fight.gm, { type: "move", token: fight.id("A"), from: [10, 0], path });
    expect(fight.turnOf("a")[0]).toBe("Goes to where it last saw A, with Dash");
    expect(fight.at("a")[0]).toBeGreaterThan(9);
  });

  test("it doesn't know of a hidden hero, and stops short of one", () => {
    const fight = on("a..AB", { A: armed([SWORD], { hp: 1 }, { hidden: true }) });
    expect(fight.choice().reason()).toBe("Closes in, then attacks B with Sword: 65%");
    fight.playTurn();
    expect([fight.at("a"), fight.character("A").sheet.hp, fight.character("B").sheet.hp]).toEqual([[2, 0], 1, 20]);
  });

  test("it doesn't see in the dark", () => {
    const dark = (more) => new Skirmish({ ...drawn("a.....A", { a: { ...archer, ...more } }), lighting: "dark" });
    expect(dark({}).choice().reason()).toBe("Searches");
    const seeing = dark({});
    seeing.do(seeing.gm, { type: "edit-characters", characters: [seeing.id("a")], patch: { darkvision: 12 } });
    expect(seeing.playTurn()).toEqual(["Shoots A with Bow: 65%"]);
  });

  test("players are told nothing of it, and it ends with the encounter", () => {
    const fight = on("a.A", { a: tempered("flee") });
    fight.do(fight.gm, { type: "configure", options: { showNumbers: true } });
    expect(fight.told(fight.gm)).toMatch(/inSight.*temper|temper.*inSight/);
    expect(fight.told(fight.ann)).not.toMatch(/inSight|"temper"/);
    fight.do(fight.gm, { type: "end-encounter", scene: fight.scene });
    expect(fight.table.all("sightings").size).toBe(0);
  });
});

test("many turns are one step to undo, unless play has gone on", () => {
  const fight = on("ab..A");
  const before = [fight.token("a"), fight.token("b"), fight.character("A"), fight.turn];
  const first = fight.steps.length;
  fight.playTurn();
  fight.playTurn();
  const undo = { type: "undo", command: fight.steps[first].id, through: fight.lastCommand };
  fight.do(fight.gm, undo);
  expect([fight.token("a"), fight.token("b"), fight.character("A"), fight.turn]).toEqual(before);
  fight.undo(fight.gm);
  expect(fight.turn).toBe(fight.id("A"));
  fight.next();
  expect(fight.try(fight.gm, undo)).toMatchObject({ code: "rewind-offered" });
});

describe("an action that only gives a condition", () => {
  const caster = (power) =>
    armed([{ ...SWORD, damage: "1d4" }], { powers: [{ dc: 18, on_save: "none", rounds: 2, ...power }] });
  const HOLD = { name: "Hold", condition: "paralyzed" };

  test("is used on a sound foe, and not again while it lasts", () => {
    const fight = on("aA", { a: caster(HOLD) });
    expect(fight.playTurn()).toEqual(["Uses Hold on A: 85%"]);
    expect(fight.turnOf("a")[0]).toMatch(/^Attacks A with Sword/);
  });

  test.each([
    ["a foe that is immune", HOLD, armed([SWORD], { immunities: "paralyzed" })],
    ["a foe that a blow would finish", HOLD, hurt(2)],
    ["a condition that changes nothing", { name: "Din", condition: "deafened" }, hurt(20)],
  ])("isn't wasted on %s", (_, power, A) => {
    expect(
      on("aA", { a: caster(power), A })
        .choice()
        .reason(),
    ).toMatch(/^Attacks A with Sword/);
  });

  test("isn't begun afresh while it is kept up on another", () => {
    const fight = on("BaA", { a: caster({ ...HOLD, rounds: 9, concentration: true }) });
    expect(fight.playTurn()[0]).toMatch(/^Uses Hold/);
    expect(fight.turnOf("a")[0]).toMatch(/^Attacks/);
  });

  test("catches several in an area", () => {
    const fight = on("a....AB", { a: caster({ ...HOLD, shape: "radius", feet: 10 }) });
    expect(fight.choice().reason()).toMatch(/atches A and B with Hold/);
  });
});
