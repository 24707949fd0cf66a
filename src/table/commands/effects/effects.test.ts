import { describe, expect, test } from "vitest";
import { gameVersion } from "../../../rules/file/read";
import { BUNDLED_TEXTS } from "../../../rules/games.testkit";
import { compiledGame } from "../../game";
import { ONLY } from "../../records/play";
import { divided, hero, monster, planOf } from "../../table.testkit";
import { GameTable } from "../games.testkit";

function duel(scenario?, at = [2, 2], others = []) {
  const t = new GameTable("d20", [hero("ann", at), monster("orc", [at[0] + 1, at[1]]), ...others], scenario);
  t.fight("ann", "orc");
  return t;
}
const conditionsOf = (t, name) => t.character(name).conditions.map((each) => each.name);
const offers = (t, seat = t.gm) => Object.entries(t.view(seat).prompts ?? {});
const give = (t, name, condition) =>
  t.do(t.gm, { type: "add-condition", characters: [t.id(name)], condition: { name: condition } });

describe("a d20 turn", () => {
  test("one action pays for several attacks, and a bonus action is apart", () => {
    const t = duel();
    const [sword] = t.sheet("ann").attacks;
    t.write("ann", { attacks_per_action: 2, attacks: [sword, { ...sword, takes: "bonus" }] });
    const swing = (id) => t.act("ann", id, { on: "orc", faces: [1] }).message;
    expect(["attack-0", "attack-1", "attack-0", "attack-0", "attack-1"].map(swing)).toEqual([
      undefined,
      undefined,
      undefined,
      "ann has already acted this turn.",
      "ann has no bonus left this turn.",
    ]);
  });

  test("a multiattack makes each attack only so often, and then the next by default", () => {
    const t = duel();
    const attacks = [
      { name: "Bite", per_action: 1 },
      { name: "Claw", per_action: 2 },
    ];
    t.write("ann", { attacks_per_action: 3, attacks });
    const swing = () => {
      const { id, label } = t.aim("ann", undefined, { on: "orc" }).spec;
      return t.act("ann", id, { on: "orc", faces: [1] }).ok && label;
    };
    const turn = () => [1, 2, 3, 4].map(swing);
    expect(turn()).toEqual(["Bite", "Claw", "Claw", false]);
    t.next();
    t.next();
    expect(turn()).toEqual(["Bite", "Claw", "Claw", false]);
  });

  test("speed sets the move, and Dash doubles it", () => {
    const t = duel();
    t.do(t.gm, { type: "remove-tokens", tokens: [t.id("orc")] });
    t.write("ann", { speed: 20 });
    expect(t.walk(t.ann, "ann", 5).code).toBe("too-far");
    t.act("ann", "dash");
    expect([t.walk(t.ann, "ann", 9).code, t.walk(t.ann, "ann", 8).ok]).toEqual(["too-far", true]);
  });

  test("the grappled can't take even one step", () => {
    const t = duel();
    give(t, "ann", "Grappled");
    expect(t.walk(t.ann, "ann", -1).code).toBe("too-far");
  });

  test("standing up costs half the move", () => {
    const t = duel({}, [6, 2]);
    give(t, "ann", "Prone");
    t.act("ann", "stand_up");
    expect([t.walk(t.ann, "ann", -4).code, t.walk(t.ann, "ann", -3).ok]).toEqual(["too-far", true]);
  });

  test("Dodge lasts until its owner's next turn", () => {
    const t = duel();
    t.act("ann", "dodge");
    t.next();
    expect(t.aim("orc", "attack-0", { on: "ann" }).preview.notes).toEqual(["Disadvantage: Target is dodging"]);
    t.next();
    expect(conditionsOf(t, "ann")).toEqual([]);
  });

  test("Ready allows one action out of turn", () => {
    const t = duel();
    t.act("ann", "ready");
    t.next();
    expect([1, 2].map(() => t.act("ann", "attack-0", { on: "orc" }).code)).toEqual([undefined, "not-your-turn"]);
  });

  test("a shove pushes 5 feet, but not through a wall, and is undone in one step", () => {
    const shoved = (t) => t.act("ann", "shove", { on: "orc", faces: [20, 1] }) && t.token("orc").at;
    const t = duel();
    expect([shoved(t), shoved(duel({ walls: divided("wall") }, [6, 2]))]).toEqual([
      [4, 2],
      [7, 2],
    ]);
    t.undo(t.gm);
    expect(t.token("orc").at).toEqual([3, 2]);
  });

  test.each(["square", "hex-pointy", "hex-flat", "none"])(
    "a shove moves its target one space off on the grid %s",
    (kind) => {
      const t = duel({ grid: { kind, columns: 16, rows: 8, feet: 5 } });
      t.act("ann", "shove", { on: "orc", faces: [20, 1] });
      expect(t.aim("ann", "attack-0", { on: "orc" }).line.distance).toBeCloseTo(2);
    },
  );

  test("a creature in the line is cover, and doesn't block it", () => {
    const t = duel({}, [2, 2], [monster("archer", [4, 2])]);
    t.write("ann", { attacks: [{ range: 30 }] });
    expect(t.aim("ann", "attack-0", { on: "archer" })).toMatchObject({ bonus: -2, refusal: undefined });
  });

  test("an adjacent foe spoils a shot only if it can act", () => {
    const t = duel({}, [2, 2], [monster("archer", [2, 6])]);
    t.write("ann", { attacks: [{ reach: 0, range: 30 }] });
    const notes = () => t.aim("ann", "attack-0", { on: "archer" }).preview.notes;
    expect([notes(), give(t, "orc", "Stunned") && notes()]).toEqual([["Disadvantage: Foe adjacent"], []]);
  });

  test("a fence between a breath and its target helps the save", () => {
    const t = duel({ walls: divided("fence") }, [7, 2]);
    t.write("ann", { powers: [{ shape: "cone", damage: "8" }] });
    t.act("ann", "power-0", { on: "orc", faces: [11] });
    expect(t.sheet("orc").hp).toBe(6);
  });

  test("the dying are asked for a death save as their turn starts", () => {
    const t = duel();
    t.write("ann", { hp: 0 });
    t.next();
    t.next();
    t.do(t.ann, { type: "answer-prompt", prompt: offers(t, t.ann)[0][0], choices: {} });
    expect(t.sheet("ann").successes).toBe(1);
  });

  test("a called check outlasts its hero's token, but not the hero", () => {
    const t = duel();
    const ann = t.id("ann");
    t.do(t.gm, { type: "call-check", characters: [ann], action: "save", choices: {} });
    t.do(t.gm, { type: "remove-tokens", tokens: [ann] });
    expect(offers(t, t.ann)).toHaveLength(1);
    t.do(t.gm, { type: "delete-character", character: ann });
    expect(t.table.all("prompts").size).toBe(0);
  });

  test("by side, one roll stands for all", () => {
    const t = new GameTable("d20", [hero("ann", [1, 1]), hero("bob", [1, 2]), monster("orc", [3, 1])]);
    t.do(t.gm, { type: "configure", gameOptions: { side_initiative: true } });
    t.faces = [2, 5, 6];
    t.do(t.gm, { type: "start-encounter", scene: t.scene });
    expect(t.table.get("encounters", t.scene).order.map(({ initiative }) => initiative)).toEqual([6, 2, 2]);
  });
});

describe("an opportunity attack", () => {
  function fleeing(before = (_t) => {}) {
    const t = duel();
    before(t);
    t.next();
    t.walk(t.gm, "orc", 3);
    return t;
  }

  test("is offered to its owner alone, strikes where the foe stood, and takes the reaction", () => {
    const t = fleeing();
    const [[reaction, offer]] = offers(t, t.ann);
    expect([offer.reaction, offers(t, t.bob)]).toEqual([
      { label: "Opportunity attack", target: t.id("orc"), actions: ["attack-0"], place: { at: [3, 2], elevation: 0 } },
      [],
    ]);
    expect(t.act("ann", "dash", { reaction }).code).toBe("no-action");
    expect(t.act("ann", "attack-0", { reaction, faces: [15, 4] }).ok).toBe(true);
    expect([t.sheet("orc").hp, t.act("ann", "attack-0", { reaction }).code]).toEqual([6, "no-prompt"]);
    t.walk(t.gm, "orc", -3);
    t.walk(t.gm, "orc", 3);
    expect(offers(t)).toEqual([]);
  });

  test("outlasts its turn by one, and then lapses", () => {
    const t = fleeing();
    expect([1, 2].map(() => t.next() && offers(t).length)).toEqual([1, 0]);
  });

  const sendAway = (name) => (t) => {
    const [scene] = t.do(t.gm, { type: "add-scene", plan: planOf({}) }).ids;
    return { type: "send-to-scene", scene, characters: [t.id(name)], at: [1, 1] };
  };
  test.each([
    ["its owner's token is removed", (t) => ({ type: "remove-tokens", tokens: [t.id("ann")] })],
    ["its target is removed", (t) => ({ type: "remove-tokens", tokens: [t.id("orc")] })],
    ["its owner is sent away", sendAway("ann")],
    ["its target is sent away", sendAway("orc")],
    ["its scene is deleted", (t) => ({ type: "delete-scene", scene: t.scene })],
  ])("is withdrawn when %s, until that is undone", (_, command) => {
    const t = fleeing();
    t.do(t.gm, command(t));
    expect([offers(t), offers(t, t.ann)]).toEqual([[], []]);
    t.undo(t.gm);
    expect(t.act("ann", "attack-0", { reaction: offers(t, t.ann)[0][0], faces: [15, 4] }).ok).toBe(true);
  });

  test.each([
    ["fells", (t) => t.write("orc", { hp: 1 }), [3, 2]],
    ["holds", (t) => t.write("ann", { attacks: [{ condition: "grappled" }] }), [3, 2]],
    ["only wounds", () => {}, [6, 2]],
  ])("that %s the mover leaves it in the right place, until it is undone", (_, before, at) => {
    const t = fleeing(before);
    t.act("ann", "attack-0", { reaction: offers(t)[0][0], faces: [15, 4] });
    expect(t.token("orc").at).toEqual(at);
    t.undo(t.gm);
    expect([t.token("orc").at, offers(t).length]).toEqual([[6, 2], 1]);
  });

  test("is told to its owner though the foe has gone out of sight", () => {
    const t = duel({ walls: divided("wall") }, [5, 2]);
    t.next();
    t.walk(t.gm, "orc", 4);
    expect(t.view(t.ann).tokens[t.id("orc")]).toBeUndefined();
    t.act("ann", "attack-0", { reaction: offers(t)[0][0], faces: [15, 4] });
    expect(t.said("result", t.ann)).toContain("Hit");
  });

  test("isn't offered against Disengage, to the stunned, or at an old-school table", () => {
    const stops = [
      (t) => give(t, "orc", "Disengaged"),
      (t) => give(t, "ann", "Stunned"),
      (t) => t.do(t.gm, { type: "configure", gameOptions: { opportunity_attacks: false } }),
    ];
    expect(stops.map((before) => offers(fleeing(before)))).toEqual([[], [], []]);
  });
});

test("in USR, a Narrative Point rerolls a missed attack's die against the same defence, which stays secret", () => {
  const t = new GameTable("usr", [hero("ann", [2, 2]), monster("orc", [3, 2])]);
  t.write("ann", { weapons: [{ bonus: "2" }], narrative: 3 });
  t.write("orc", { armor: "1" });
  const points = t.sheet("ann").narrative;
  expect(t.act("ann", "reroll", { on: "orc" }).code).toBe("no-such-action");
  t.act("ann", "weapon-0", { on: "orc", faces: [1, 4] });
  const [[reaction, { choices }]] = offers(t, t.ann);
  t.act("ann", "reroll", { reaction, choices: { added: 50 }, faces: [6] });
  expect([choices, t.sheet("orc").hp, t.sheet("ann").narrative, offers(t)]).toEqual([{ added: 2 }, 15, points - 1, []]);
});

describe("initiative", () => {
  function melee() {
    const tokens = [hero("ann", [1, 1]), monster("orc", [3, 1]), monster("imp", [4, 1], { hidden: true })];
    const t = new GameTable("d20", [...tokens, hero("bob", [1, 2])]);
    t.faces = [18, 12, 6, 9];
    t.do(t.gm, {
      type: "start-encounter",
      scene: t.scene,
      tokens: ["ann", "orc", "bob", "imp"].map((name) => t.id(name)),
    });
    return t;
  }
  const type = (t, numbers, seat = t.gm) =>
    t.try(seat, {
      type: "set-initiative",
      entries: Object.entries(numbers).map(([name, initiative]) => ({ token: t.id(name), initiative })),
    });
  function orderOf(t) {
    const { order, turn } = t.table.get("encounters", t.scene);
    return order.map(({ token }) => t.table.get("characters", token).name + (token === turn ? "*" : "")).join(" ");
  }

  test("is one line, from which players learn neither the unseen nor a monster's total", () => {
    const t = melee();
    const read = (seat) =>
      t
        .lines(seat)
        .flatMap(({ kind, parts }) =>
          kind === "initiative" ? parts.map((part) => part.text ?? part.value).join(" ") : [],
        );
    expect([read(t.gm), read(t.ann)]).toEqual([["ann 18 18 orc 12 12 imp 9 9 bob 6 6"], ["ann 18 18 orc 12 bob 6 6"]]);
  });

  test("typed before anyone acts decides who goes first, and later leaves the turn where it is", () => {
    const t = melee();
    type(t, { bob: 19 });
    type(t, { orc: 25, imp: 25 });
    expect(orderOf(t)).toBe("orc* imp bob ann");
    t.next();
    type(t, { ann: 30 });
    expect([orderOf(t), t.undo(t.gm).ok && orderOf(t)]).toEqual(["ann orc imp* bob", "orc imp* bob ann"]);
  });

  test("is typed by a player only for their own, at a table with real dice", () => {
    const t = melee();
    expect(type(t, { ann: 1 }, t.ann).code).toBe("gm-only");
    t.do(t.gm, { type: "configure", options: { physicalDice: true } });
    expect([{ bob: 1 }, { imp: 1 }, { ann: 1 }].map((each) => type(t, each, t.ann).code)).toEqual([
      "not-yours",
      "no-token",
      undefined,
    ]);
  });

  test("a player delays only their own turn", () => {
    const t = melee();
    const codes = [t.bob, t.ann].map((seat) => t.try(seat, { type: "delay-turn", scene: t.scene }).code);
    expect([codes, orderOf(t)]).toEqual([["not-your-turn", undefined], "orc* ann imp bob"]);
  });
});

describe("typed harm and conditions", () => {
  test("a bar takes a number or a change, within its ends, and a monster's stays secret", () => {
    const t = new GameTable("free", [hero("ann", [2, 2]), monster("orc", [3, 2])]);
    t.write("ann", { limit2: 9, bar2: 9 });
    const type = (name, track, value, relative, seat = t.ann) =>
      t.try(seat, { type: "change-track", character: t.id(name), track, value, relative }).code ?? t.sheet(name)[track];
    const changes = [
      [-7, true],
      [3, true],
      [99, true],
      [4, false],
      [-7, true],
    ];
    expect(changes.map((change) => type("ann", "bar2", ...change))).toEqual([2, 5, 9, 4, 0]);
    expect([type("orc", "bar1", 1, false), type("ann", "speed", 1, false)]).toEqual(["no-character", "no-track"]);
    expect([type("orc", "bar1", 3, false, t.gm), t.told(t.ann).includes("10 → 3")]).toEqual([3, false]);
  });

  test("a roll is made once, and applied to each by its own rules", () => {
    const t = duel();
    t.write("orc", { resistances: "fire" });
    t.faces = [3, 4];
    t.do(t.gm, {
      type: "change-health",
      characters: [t.id("ann"), t.id("orc")],
      kind: "harm",
      amount: "2d6+1",
      choices: { type: "fire" },
    });
    expect([t.sheet("ann").hp, t.sheet("orc").hp]).toEqual([2, 6]);
    expect(t.told(t.ann)).not.toContain("4 damage");
  });

  test("a player changes only their own", () => {
    const t = duel();
    const codes = (name) =>
      [
        { type: "change-health", kind: "heal", amount: "1" },
        { type: "add-condition", condition: { name: "Prone" } },
        { type: "remove-condition", name: "prone" },
      ].map((command) => t.try(t.ann, { ...command, characters: [t.id(name)] }).ok);
    expect([codes("ann"), codes("orc"), conditionsOf(t, "ann")]).toEqual([
      [true, true, true],
      [false, false, false],
      [],
    ]);
  });
});

describe("a table's file", () => {
  const play = (t, gameFile) => t.try(t.gm, { type: "configure", gameFile });
  const houseRule = BUNDLED_TEXTS.d20
    .replace("    ac: {", "    luck: 3\n    ac: {")
    .replace("natural > 1 and ", "natural > 15 and ");

  test("isn't replaced by an edit of an earlier version", () => {
    const t = duel();
    const seen = gameVersion(t.view(t.gm).settings[ONLY]);
    const save = (gameFile) => t.try(t.gm, { type: "configure", gameFile, gameVersion: seen }).code;
    expect([save(houseRule), save(`${BUNDLED_TEXTS.d20}# Mine`)]).toEqual([undefined, "game-changed"]);
    expect(t.table.settings.gameFile.text).toBe(houseRule);
  });

  test("reaches players without its monsters or its comments", () => {
    const t = duel();
    for (const secret of ["Cinder drake", "Weakest first"])
      expect([t.told(t.gm).includes(secret), t.told(t.ann).includes(secret)]).toEqual([true, false]);
    expect(compiledGame(t.view(t.ann).settings[ONLY]).readyMade).toHaveLength(4);
  });

  test("is changed mid-fight, and the change undone, with no value lost", () => {
    const t = duel();
    t.write("orc", { hp: 4 });
    play(t, houseRule);
    const change = t.lastCommand;
    expect([t.sheet("orc"), t.aim("ann", "attack-0", { on: "orc", seat: t.gm }).odds.chance]).toMatchObject([
      { hp: 4, luck: 3 },
      0.25,
    ]);
    t.undo(t.gm, change);
    expect([t.sheet("orc").hp, t.sheet("orc").luck, t.table.settings.gameFile.text]).toEqual([
      4,
      undefined,
      BUNDLED_TEXTS.d20,
    ]);
  });

  test("is fitted to a character that an undo brings back from before it changed", () => {
    const t = new GameTable("d20", [monster("orc", [1, 1])]);
    t.do(t.gm, { type: "remove-tokens", tokens: [t.id("orc")] });
    const removal = t.lastCommand;
    play(t, houseRule);
    t.undo(t.gm, removal);
    expect(t.sheet("orc").luck).toBe(3);
  });

  test("comes back, with its sheets, after another game", () => {
    const t = duel();
    play(t, houseRule);
    t.write("orc", { luck: 9 });
    const enforcement = ["free", "rank20", "d20"].map(
      (game) => t.do(t.gm, { type: "configure", game }) && t.table.settings.options.enforcement,
    );
    expect([enforcement, t.sheet("orc").luck]).toEqual([["off", "enforce", "enforce"], 9]);
  });

  test("with a fault is refused by line", () => {
    expect(play(duel(), "format: 1\nid: mine\nname: Mine\nsheet: { Body: { a: b } }").message).toBe(
      'Line 4: Nothing here is called "b".',
    );
  });

  test("whose rules ask for each other for ever is refused", () => {
    const t = duel();
    play(
      t,
      "format: 1\nid: ring\nname: Ring\nsheet: {}\nactions: { again: { called: true, do: [{ ask: again }, { ask: again }] } }",
    );
    const reply = t.try(t.gm, { type: "call-check", characters: [t.id("orc")], action: "again", choices: {} });
    expect(reply.message).toContain("The limit is 300 checks");
  });
});

describe("a crowd of 1,000", () => {
  const grid = { kind: "square", columns: 40, rows: 25, feet: 5 };
  const crowd = Array.from({ length: 1000 }, (_, i) => monster(`m${i}`, [i % 40, Math.floor(i / 40)]));

  test("plays d20, and is refused a round under a file that is costly for each of them", () => {
    const t = new GameTable("d20", crowd, { grid });
    const characters = [...t.table.all("tokens").keys()];
    t.do(t.gm, { type: "pass-time", scene: t.scene, moment: "rest", resting: characters });
    const step = "{ each: rows, if: n + n + n + n + n + n + n + n > 0, change: { n: 1 } }";
    const gameFile = `format: 1
id: costly
name: Costly
sheet: { Body: { n: 0, rows: { list: { a: 0 }, start: 60, most: 60 } } }
triggers: { round_end: [${Array(25).fill(step)}] }`;
    t.do(t.gm, { type: "configure", gameFile });
    const pass = (moment) => t.try(t.gm, { type: "pass-time", scene: t.scene, moment }).code;
    expect(["round-end", "day"].map(pass)).toEqual(["too-much", undefined]);
  }, 60_000);
});
