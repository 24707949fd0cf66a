import { describe, expect, test } from "vitest";
import { SCENE_LIMITS } from "../../map/limits";
import { gameOf } from "../game";
import { TABLE_LIMITS } from "../limits";
import { divided, hero, monster, planOf, TestTable } from "../table.testkit";

const hall = () =>
  new TestTable({
    walls: divided("door", { open: true }),
    tokens: [hero("ann", [7, 2]), hero("bob", [0, 5]), monster("orc", [5, 2])],
  });
/** Does it, and gives the command's id. */
const did = (t, seat, command) => t.do(seat, command) && t.lastCommand;
const strike = (t, gm = 50) =>
  did(t, t.gm, {
    type: "act",
    token: t.id("orc"),
    action: "magic",
    choices: {},
    target: t.id("ann"),
    overrides: { gm },
  });
const setDoor = (t, seat, state) => did(t, seat, { type: "set-door", door: t.wall("door"), ...state });
const edit = (t, seat, who, patch) => t.do(seat, { type: "edit-characters", characters: [t.id(who)], patch });

const play = (t) =>
  Object.fromEntries(
    Object.entries(t.snapshot())
      .filter(([key]) => /^(characters|tokens|encounters|doors|prompts)\//.test(key))
      .map(([key, { trail, ...record }]) => [key, record]),
  );
const struck = (t, seat) => t.lines(seat).flatMap((line) => (line.struck ? line.title : []));
const stepBack = (t) => t.try(t.gm, { type: "previous-turn", scene: t.scene });

/** The undo is turned into an offer, which changes nothing until it is taken. */
function rewindInstead(t, command) {
  const before = t.snapshot();
  const offer = t.undo(t.gm, command);
  expect([offer.code, t.snapshot()]).toEqual(["rewind-offered", before]);
  t.do(t.gm, offer.rewind);
  return offer.takesBack;
}

describe("the GM's undo", () => {
  test("takes back a player's move, strikes it through and says so, and is redone", () => {
    const t = hall();
    t.walk(t.bob, "bob", 2);
    const { command } = t.lines(t.gm).at(-1);
    t.walk(t.ann, "ann", 1);
    expect(t.undo(t.gm, command).ok).toBe(true);
    expect([t.token("bob").at[0], t.token("ann").at[0], struck(t, t.ann)]).toEqual([0, 8, ["bob moves 2 spaces"]]);
    expect(t.lines(t.bob).at(-1)).toMatchObject({
      title: "GM undid a move",
      parts: [{ text: "(bob moves 2 spaces)" }],
    });
    const undoing = t.lastCommand;
    expect([t.undo(t.gm, command).code, t.undo(t.bob, undoing).code]).toEqual(["taken-back", "no-step"]);
    expect(t.undo(t.gm, undoing).ok).toBe(true);
    expect([t.token("bob").at[0], struck(t, t.ann)]).toEqual([2, []]);
  });

  test("of a third wound offers to take back the death save that followed", () => {
    const t = hall();
    edit(t, t.gm, "ann", { sheet: { ...t.character("ann").sheet, wounds: 2 } });
    t.fight("orc", "ann", "bob");
    const before = play(t);
    const attack = strike(t);
    t.faces = [2];
    t.next();
    expect(t.character("ann").sheet.savesFailed).toBe(1);
    expect(rewindInstead(t, attack)).toEqual([
      expect.stringMatching(/^An action: orc → ann/),
      expect.stringMatching(/^The end of a turn: ann/),
    ]);
    expect(play(t)).toEqual(before);
  });

  test("of last round's attack refunds nothing in this one", () => {
    const t = hall();
    t.fight("orc", "ann");
    const before = play(t);
    const attack = strike(t);
    t.next();
    t.next();
    strike(t);
    expect(rewindInstead(t, attack)).toHaveLength(4);
    expect(play(t)).toEqual(before);
  });

  test("of a token's removal is had after a turn has ended", () => {
    const t = hall();
    t.fight("ann", "orc", "bob");
    const before = play(t);
    const removal = did(t, t.gm, { type: "remove-tokens", tokens: [t.id("orc")] });
    t.next();
    rewindInstead(t, removal);
    expect(play(t)).toEqual(before);
  });

  test.each([
    ["a miss at the token that moved", (t) => t.walk(t.ann, "ann", -1), (t) => strike(t, -50)],
    ["a step into the space that it left", (t) => t.walk(t.ann, "ann", -1), (t) => t.walk(t.gm, "orc", 2)],
    ["a walk through the door", (t) => setDoor(t, t.gm, { open: true }), (t) => t.walk(t.ann, "ann", 2)],
  ])("counts %s as depending on a step", (_, first, second) => {
    const t = hall();
    setDoor(t, t.gm, { open: false });
    t.fight("ann", "orc");
    const before = play(t);
    first(t);
    const command = t.lastCommand;
    second(t);
    expect(rewindInstead(t, command)).toHaveLength(2);
    expect(play(t)).toEqual(before);
  });

  test("shuts no door through a token that has stepped into it", () => {
    const t = new TestTable({ walls: divided("door"), tokens: [monster("ogre", [2, 2], { size: 2 })] });
    const opening = setDoor(t, t.gm, { open: true });
    t.do(t.gm, { type: "place-tokens", places: [{ token: t.id("ogre"), at: [7, 2] }] });
    expect(rewindInstead(t, opening)).toHaveLength(2);
  });

  test("passes no limit", () => {
    const t = hall();
    const template = { scene: t.scene, shape: "radius", feet: 5, origin: [1, 1], aim: [1, 1] };
    const add = () => t.do(t.gm, { type: "add-template", template }).ids[0];
    const removal = did(t, t.gm, { type: "remove-template", template: add() });
    for (let i = 0; i < TABLE_LIMITS.templates; i++) add();
    expect(t.undo(t.gm, removal).code).toBe("limit");
  });

  test("brings no light back to a scene that has filled up since", () => {
    const t = new TestTable({ tokens: [monster("ogre", [2, 2])] });
    const light = (id) => t.draw("lights", id, { at: [1.5, 1.5], radius: 1 });
    light("lamp");
    const taking = did(t, t.gm, { type: "carry-light", token: t.id("ogre"), light: "lamp" });
    for (let i = 0; i < SCENE_LIMITS.lights; i++) light(`l${i}`);
    expect(t.undo(t.gm, taking).code).toBe("limit");
  });

  test("brings no tokens back to a scene that has filled up since", () => {
    const tokens = Array.from({ length: SCENE_LIMITS.tokens }, (_, i) =>
      monster(`m${i}`, [i % 40, Math.floor(i / 40)]),
    );
    const t = new TestTable({ grid: { kind: "square", columns: 40, rows: 40, feet: 5 }, tokens });
    const removal = did(t, t.gm, { type: "remove-tokens", tokens: [t.id("m0")] });
    t.do(t.gm, { type: "add-tokens", scene: t.scene, tokens: [{ at: [39, 39], profile: {} }] });
    expect(t.undo(t.gm, removal).code).toBe("limit");
  });
});

describe("stepping back", () => {
  test("over a round's end brings back what ended there, and the next turn opens whole", () => {
    const t = hall();
    t.fight("ann", "orc");
    t.do(t.gm, { type: "add-condition", characters: [t.id("orc")], condition: { name: "Dazed", rounds: 1 } });
    t.next();
    const before = play(t);
    t.next();
    const after = play(t);
    expect(t.character("orc").conditions).toEqual([]);
    t.walk(t.ann, "ann", 2);
    expect([stepBack(t).ok, play(t)]).toEqual([true, before]);
    t.next();
    expect(play(t)).toEqual(after);
  });

  test("goes a turn further each time, as far as the first", () => {
    const t = hall();
    t.fight("ann", "orc", "bob");
    const turn = () => t.table.get("characters", t.table.get("encounters", t.scene).turn).name;
    t.next();
    t.next();
    expect([1, 2, 3].map(() => [stepBack(t).code, turn()])).toEqual([
      [undefined, "orc"],
      [undefined, "ann"],
      ["first-turn", "ann"],
    ]);
  });
});

describe("a rewind", () => {
  test("leaves the pause, the fog, other scenes and who plays whom", () => {
    const t = new TestTable({ tokens: [hero("ann", [1, 1]), hero("cat", [1, 3]), monster("orc", [5, 2])] });
    t.fight("orc", "ann", "cat");
    const line = t.lines(t.gm).at(-1);
    edit(t, t.gm, "cat", { down: true });
    t.do(t.bob, { type: "claim-character", character: t.id("cat") });
    const [made] = t.do(t.bob, { type: "create-character", name: "Dot", look: {} }).ids;
    t.do(t.gm, { type: "configure", paused: true });
    t.do(t.gm, { type: "reset-fog", scene: t.scene, to: "covered" });
    t.do(t.gm, { type: "add-scene", plan: planOf({ tokens: [monster("rat", [1, 1])] }) });
    expect(t.rewind(line).ok).toBe(true);
    expect(t.character("cat")).toMatchObject({ down: false, seat: t.bob });
    expect([t.table.get("characters", made).seat, t.table.get("tokens", made)]).toEqual([t.bob, undefined]);
    expect([t.table.settings.paused, t.table.get("sceneStates", t.scene).fog]).toEqual([true, "covered"]);
    expect(t.token("rat")).toBeDefined();
  });

  test("tells players nothing of what they never saw", () => {
    const t = new TestTable({ tokens: [hero("ann", [1, 1]), monster("lurker", [5, 2], { hidden: true })] });
    t.walk(t.ann, "ann", 1);
    const [line, told] = [t.lines(t.gm).at(-1), t.told(t.ann)];
    t.walk(t.gm, "lurker", 1);
    expect([t.rewind(line).ok, struck(t, t.gm), t.told(t.ann)]).toEqual([true, ["lurker moves 1 space"], told]);
    expect(t.undo(t.gm).ok).toBe(true);
    t.walk(t.ann, "ann", 1);
    t.rewind(line);
    expect(t.lines(t.ann).slice(-2)).toMatchObject([{ struck: true }, { title: "GM rewound play", parts: [] }]);
    expect(t.told(t.ann)).not.toContain("lurker");
  });

  test("only lists its steps when asked, and is not for players", () => {
    const t = hall();
    t.walk(t.bob, "bob", 1);
    const line = t.lines(t.gm).at(-1);
    expect(t.rewind(line).code).toBe("nothing-since");
    t.walk(t.bob, "bob", 2);
    const offer = t.rewind(line, { ask: true });
    expect([offer.takesBack, t.token("bob").at]).toEqual([["A move: bob moves 2 spaces"], [3, 5]]);
    expect(t.try(t.bob, offer.rewind).code).toBe("gm-only");
  });
});

describe("a player can't undo their way", () => {
  test("out of a trap", () => {
    const t = hall();
    t.draw("zones", "pit", { name: "Pit", spaces: [[1, 5]], check: "fall", choices: {} });
    t.walk(t.bob, "bob", 1);
    expect(t.undo(t.bob).code).toBe("too-late");
  });

  test("back through a door that the GM has shut", () => {
    const t = hall();
    t.walk(t.ann, "ann", 2);
    const move = t.lastCommand;
    setDoor(t, t.gm, { locked: true });
    expect(t.undo(t.ann, move).code).toBe("too-late");
  });

  test("past a lock", () => {
    const t = hall();
    setDoor(t, t.gm, { locked: false });
    const shutting = setDoor(t, t.ann, { open: false });
    setDoor(t, t.gm, { locked: true });
    expect(t.undo(t.ann, shutting).code).toBe("changed-since");
  });

  test("into moving a token that is now someone else's", () => {
    const t = hall();
    t.walk(t.bob, "bob", 2);
    const move = t.lastCommand;
    t.do(t.gm, { type: "edit-characters", characters: [t.id("bob")], patch: {}, seat: t.ann });
    expect(t.undo(t.bob, move).code).toBe("changed-since");
  });
});

test("a deleted scene comes back after the party has gone on, and leaves them where they are", () => {
  const t = hall();
  t.fight("ann", "orc");
  const [road] = t.do(t.gm, { type: "add-scene", plan: planOf({}) }).ids;
  const deletion = did(t, t.gm, { type: "delete-scene", scene: t.scene });
  t.do(t.gm, { type: "send-to-scene", scene: road });
  t.walk(t.ann, "ann", 1);
  const seen = t.view(t.ann);
  expect(t.undo(t.gm, deletion).ok).toBe(true);
  expect([t.table.on("walls", t.scene).size, t.token("orc").scene]).toEqual([3, t.scene]);
  expect(t.table.get("encounters", t.scene)).toMatchObject({ turn: t.id("orc"), order: [{ token: t.id("orc") }] });
  expect(t.view(t.ann)).toEqual(seen);
  expect(t.undo(t.gm, deletion).code).toBe("taken-back");
});

test("a token is taken back with the encounter that it joined", () => {
  const t = hall();
  const adding = did(t, t.gm, {
    type: "add-tokens",
    scene: t.scene,
    tokens: [{ at: [2, 2], profile: { name: "rat" } }],
  });
  t.fight("rat", "ann");
  rewindInstead(t, adding);
  expect([t.id("rat"), t.table.get("encounters", t.scene)]).toEqual([undefined, undefined]);
});

test("a token isn't brought back to where the map no longer reaches", () => {
  const t = hall();
  const removal = did(t, t.gm, { type: "remove-tokens", tokens: [t.id("orc")] });
  t.do(t.gm, { type: "regrid-scene", scene: t.scene, grid: { kind: "square", columns: 4, rows: 8, feet: 5 } });
  rewindInstead(t, removal);
  expect([t.token("orc").at, t.table.ground(t.scene).grid.columns]).toEqual([[5, 2], 16]);
});

test("a scene's deletion is redone though the party has seen more of it since", () => {
  const t = new TestTable({ walls: divided("door"), tokens: [hero("ann", [7, 2])] }, { fog: "sight" });
  t.do(t.gm, { type: "delete-scene", scene: t.scene });
  t.undo(t.gm);
  const restoring = t.lastCommand;
  t.undo(t.gm, setDoor(t, t.gm, { open: true }));
  expect(t.undo(t.gm, restoring).ok).toBe(true);
  expect(JSON.stringify(t.snapshot())).not.toContain(`"${t.scene}"`);
});

test.each(["sight", "covered"])("a rewind past an undone deletion keeps later walls, and fog reset to %s", (to) => {
  const t = new TestTable({ walls: [{ from: [4, 0], to: [4, 5] }], tokens: [hero("ann", [1, 2])] }, { fog: "sight" });
  t.walk(t.ann, "ann", 1);
  const line = t.lines(t.gm).at(-1);
  t.do(t.gm, { type: "delete-scene", scene: t.scene });
  t.undo(t.gm);
  t.do(t.gm, { type: "reset-fog", scene: t.scene, to });
  t.do(t.gm, { type: "place-tokens", places: [{ token: t.id("ann"), at: [6, 2] }] });
  const [[id, wall]] = t.table.on("walls", t.scene);
  t.draw("walls", id, { ...wall, kind: "fence" });
  const ground = () =>
    ["scenes", "sceneStates", "explored", "walls"].map((collection) => new Map(t.table.all(collection)));
  const before = ground();
  expect(t.rewind(line).ok).toBe(true);
  expect([t.token("ann").at, ground()]).toEqual([[2, 2], before]);
});

test("a walk that ends where it began is struck through like any other", () => {
  const t = hall();
  const path = [1, 0].map((column) => [column, 5]);
  t.do(t.bob, { type: "move", token: t.id("bob"), from: [0, 5], path });
  expect([t.undo(t.bob).ok, struck(t, t.bob)]).toEqual([true, ["bob moves 2 spaces"]]);
});

describe("taking back across a change of game loses no sheet", () => {
  const play = (t, game) => did(t, t.gm, { type: "configure", game });
  const strong = () => {
    const t = new TestTable({ tokens: [hero("ann", [1, 1]), monster("orc", [5, 2])] }, { game: "rank20" });
    edit(t, t.gm, "orc", { sheet: { ...t.character("orc").sheet, str: 6 } });
    return t;
  };

  test.each([
    ["token", "d20", (t) => ({ type: "remove-tokens", tokens: [t.id("orc")] })],
    ["token", "icosahedron", (t) => ({ type: "remove-tokens", tokens: [t.id("orc")] })],
    ["scene", "d20", (t) => ({ type: "delete-scene", scene: t.scene })],
  ])("of a %s that comes back under %s", (_, game, removal) => {
    const t = strong();
    const { sheet } = t.character("orc");
    const removed = did(t, t.gm, removal(t));
    play(t, game);
    expect(t.undo(t.gm, removed).ok).toBe(true);
    expect(t.character("orc").sheet).toEqual(gameOf(t.table).newSheet(false, {}));
    play(t, "rank20");
    expect(t.character("orc").sheet).toEqual(sheet);
  });

  test("of a monster that was made under the game that is taken back", () => {
    const t = hall();
    const change = play(t, "rank20");
    t.do(t.gm, { type: "add-to-library", profiles: [{ name: "Ogre", sheet: strong().character("orc").sheet }] });
    expect(t.undo(t.gm, change).ok).toBe(true);
    play(t, "rank20");
    expect([...t.table.all("library").values()]).toMatchObject([{ sheet: { str: 6 } }]);
  });
});
