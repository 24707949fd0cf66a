import { describe, expect, test } from "vitest";
import { GAMES } from "../../rules/registry";
import { footprint } from "../../tokens/footprint";
import { sampleSkirmish } from "../sample";
import { divided, hero, monster, planOf, TestTable } from "../table.testkit";

const camp = () =>
  new TestTable({ walls: divided("door"), tokens: [hero("ann", [0, 2]), hero("bob", [0, 5]), monster("orc", [5, 2])] });
const addCrypt = (t) =>
  t.do(t.gm, {
    type: "add-scene",
    plan: { ...planOf({ tokens: [monster("ghoul", [9, 1]), hero("pregen", [1, 1])] }), name: "Crypt" },
  }).ids[0];

describe("scenes", () => {
  test("a new scene is private", () => {
    const t = camp();
    const before = t.told(t.ann);
    addCrypt(t);
    expect(t.told(t.ann)).toBe(before);
  });

  test("the first map takes the place of an untouched blank grid", () => {
    const t = new TestTable({});
    const crypt = addCrypt(t);
    expect(t.view(t.ann).you.only.scene).toBe(crypt);
  });

  test("the party moves with its wounds, and part of it can stay behind", () => {
    const t = camp();
    const crypt = addCrypt(t);
    t.do(t.gm, {
      type: "act",
      token: t.id("orc"),
      action: "magic",
      choices: {},
      target: t.id("ann"),
      overrides: { gm: 50 },
    });
    const { sheet } = t.character("ann");
    t.do(t.gm, { type: "send-to-scene", scene: crypt, characters: [t.id("ann")], at: [4, 4] });
    t.walk(t.ann, "ann", 1);
    expect(t.view(t.ann).you.only.scene).toBe(crypt);
    expect(t.view(t.ann).tokens[t.id("orc")]).toBeUndefined();
    expect(t.told(t.bob)).not.toMatch(/ghoul|ann moves/);

    t.do(t.gm, { type: "send-to-scene", scene: crypt });
    expect(t.view(t.bob).tokens[t.id("ghoul")]).toBeDefined();
    expect(t.character("ann").sheet).toEqual(sheet);
  });

  test("a party arrives at the note that says Entrance, on its side of the walls", () => {
    const t = camp();
    const plan = { ...planOf({ walls: divided("wall") }), notes: [{ at: [7.5, 0.5], text: "Entrance" }] };
    t.do(t.gm, { type: "add-scene", plan, stage: true });
    expect(t.token("ann").at).toEqual([7, 0]);
    expect(t.token("bob").at[0]).toBeLessThan(8);
  });

  test("deleting one takes its contents but no hero, and undo brings all of it back", () => {
    const t = camp();
    const [before, seen] = [t.snapshot(), t.view(t.ann)];
    t.do(t.gm, { type: "delete-scene", scene: t.scene });
    expect(JSON.stringify(t.snapshot())).not.toContain(`"${t.scene}"`);
    expect([t.id("orc"), t.character("ann").name]).toEqual([undefined, "ann"]);
    expect(t.undo(t.gm).ok).toBe(true);
    expect(t.view(t.ann)).toEqual(seen);
    expect(t.snapshot()).toMatchObject({ ...before, "revelations/only": expect.anything() });
  });

  test("adding one can't be undone over someone else's work on it", () => {
    const t = camp();
    t.scene = addCrypt(t);
    t.draw("walls", "theirs", { from: [0, 0], to: [1, 1], kind: "wall" });
    expect(t.undo(t.gm).code).toBe("changed-since");
  });

  test("a finer grid keeps walls, terrain and tokens on their places in the picture", () => {
    const t = new TestTable({});
    const picture = { id: "map", width: 1600, height: 800, pixels: 100, origin: [0, 0] };
    const plan = planOf({
      walls: [{ from: [2, 1], to: [2, 3] }],
      terrain: [{ kind: "rubble", spaces: [[1, 1]] }],
      tokens: [monster("orc", [3, 2], { size: 2 })],
    });
    const [scene] = t.do(t.gm, { type: "add-scene", plan: { ...plan, picture } }).ids;
    const grid = { ...plan.grid, columns: 32, rows: 16 };
    t.do(t.gm, { type: "regrid-scene", scene, grid, picture: { ...picture, pixels: 50 } });
    expect([...t.table.on("walls", scene).values()]).toMatchObject([{ from: [4, 2], to: [4, 6] }]);
    expect([...t.table.on("terrain", scene).values()].map(({ at }) => String(at)).sort()).toEqual([
      "2,2",
      "2,3",
      "3,2",
      "3,3",
    ]);
    expect(t.token("orc").at).toEqual([7, 5]);
  });

  test("a new scale moves no token, and keeps what was set for its next roll", () => {
    const t = camp();
    t.fight("orc");
    t.do(t.gm, { type: "set-next-roll", token: t.id("ann"), choices: {}, overrides: { gm: 2 } });
    const grid = { kind: "square", columns: 16, rows: 8, feet: 10 };
    t.onDecision = ({ changes }) => {
      expect(changes.filter(({ collection }) => collection === "tokens" || collection === "encounters")).toEqual([]);
    };
    t.do(t.gm, { type: "regrid-scene", scene: t.scene, grid });
  });

  test("a smaller grid gathers its tokens onto spaces of their own", () => {
    const t = camp();
    t.do(t.gm, { type: "regrid-scene", scene: t.scene, grid: { kind: "square", columns: 1, rows: 3, feet: 5 } });
    expect(["ann", "bob", "orc"].map((name) => String(t.token(name).at)).sort()).toEqual(["0,0", "0,1", "0,2"]);
  });

  test("a blank grid with only a note on it isn't given up for a new map", () => {
    const t = new TestTable({});
    t.draw("notes", "plan", { at: [1, 1], text: "The ambush" });
    addCrypt(t);
    expect(t.view(t.ann).you.only.scene).toBe(t.scene);
  });

  test("heroes that nobody plays go on with the party from a deleted stage", () => {
    const t = new TestTable({ tokens: [hero("cat", [0, 0])] });
    const crypt = addCrypt(t);
    t.do(t.gm, { type: "delete-scene", scene: t.scene });
    t.do(t.gm, { type: "send-to-scene", scene: crypt });
    expect(t.token("cat").scene).toBe(crypt);
  });

  test.each(GAMES.map((game) => [game.name, game]))("the sample skirmish of %s hides what waits indoors", (_, game) => {
    const t = new TestTable({}, { game: game.id });
    t.do(t.gm, { type: "add-scene", plan: sampleSkirmish(game) });
    const seen = Object.values(t.view(t.ann).tokens);
    expect([seen.filter((token) => token.hero).length, seen.length]).toEqual([4, 7]);
    expect(Object.keys(t.view(t.gm).tokens)).toHaveLength(9);
  });
});

describe("tokens and characters", () => {
  test("copies are numbered and stand apart", () => {
    const t = camp();
    const copy = { at: [5, 2], profile: { name: "orc" } };
    t.do(t.gm, { type: "add-tokens", scene: t.scene, tokens: [copy, copy] });
    expect(new Set(["orc", "orc 2", "orc 3"].map((name) => String(t.token(name).at))).size).toBe(3);
  });

  test("the library keeps a monster without its wounds", () => {
    const t = camp();
    const { sheet } = t.character("orc");
    t.do(t.gm, {
      type: "act",
      token: t.id("ann"),
      action: "magic",
      choices: {},
      target: t.id("orc"),
      overrides: { gm: 50 },
    });
    expect(t.character("orc").sheet).not.toEqual(sheet);
    t.do(t.gm, { type: "save-to-library", characters: [t.id("orc")] });
    expect([...t.table.all("library").values()].map((entry) => entry.sheet)).toEqual([sheet]);
  });

  test.each([
    ["a neighbour", [1, 1]],
    ["a wall", [7, 5]],
  ])("a token that grows makes way for %s", (_, at) => {
    const t = new TestTable({ walls: divided("wall"), tokens: [hero("ann", [2, 2]), monster("orc", at)] });
    t.do(t.gm, { type: "edit-characters", characters: [t.id("orc")], patch: { size: 2 } });
    const covered = footprint(t.table.ground(t.scene).grid, { ...t.token("orc"), size: 2 });
    expect(covered.filter(([column, row]) => column >= 8 || (column === 2 && row === 2))).toEqual([]);
    expect(t.token("ann").at).toEqual([2, 2]);
  });

  test("a character is taken once, and freed when its seat goes", () => {
    const t = camp();
    const claim = (name) => t.try(t.bob, { type: "claim-character", character: t.id(name) });
    expect([claim("ann").code, claim("orc").code]).toEqual(["taken", "no-character"]);
    t.do(t.gm, { type: "remove-seat", seat: t.ann });
    expect(claim("ann").ok).toBe(true);
    expect(t.try(t.ann, { type: "chat", text: "hello" }).code).toBe("no-seat");
  });

  test("in a dungeon with no party and no entrance, a new character waits for the GM and sees nothing", () => {
    const t = new TestTable({ walls: divided("wall"), tokens: [monster("lich", [9, 4])] }, { fog: "sight" });
    const create = (seat, name) => t.do(seat, { type: "create-character", name, look: {} });
    create(t.ann, "Cat");
    expect([t.token("Cat"), t.view(t.ann).fog, t.view(t.ann).tokens]).toEqual([undefined, undefined, undefined]);
    t.do(t.gm, { type: "send-to-scene", scene: t.scene, characters: [t.id("Cat")], at: [0, 0] });
    create(t.bob, "Dog");
    expect(t.token("Dog").at[0]).toBeLessThanOrEqual(1);
    expect(t.told(t.ann)).not.toContain("lich");
  });

  test("characters made before any scene exists come onto the first", () => {
    const t = new TestTable({});
    t.do(t.gm, { type: "delete-scene", scene: t.scene });
    t.do(t.ann, { type: "create-character", name: "Cat", look: {} });
    const crypt = addCrypt(t);
    expect([t.token("Cat").scene, t.view(t.ann).you.only.scene]).toEqual([crypt, crypt]);
  });

  test("a player's new character must be legal, and stands by the party", () => {
    const t = camp();
    const sheet = { ...t.character("ann").sheet, strength: 20 };
    expect(t.try(t.ann, { type: "create-character", name: "Cheat", look: {}, sheet }).ok).toBe(false);
    t.do(t.ann, {
      type: "create-character",
      name: "Cat",
      look: {},
      readyMade: GAMES[0].readyMade.find(({ hero }) => hero).id,
    });
    expect(t.character("Cat").seat).toBe(t.ann);
    expect(t.token("Cat").at[0]).toBeLessThanOrEqual(1);
  });

  test.each([{ rateBonus: 9 }, { darkvision: 50 }, { torch: 50 }, { conditions: [] }, { side: "monsters" }])(
    "a player can't set %j",
    (patch) => {
      const t = camp();
      expect(t.try(t.ann, { type: "edit-characters", characters: [t.id("ann")], patch }).code).toBe("gm-only");
    },
  );

  test("undo spares what someone else has changed since, or else refuses", () => {
    const t = camp();
    const edit = (seat, patch) => t.do(seat, { type: "edit-characters", characters: [ann], patch });
    const ann = t.id("ann");
    edit(t.gm, { flying: true });
    const flight = t.lastCommand;
    edit(t.gm, { name: "Anne" });
    const renaming = t.lastCommand;
    edit(t.ann, { name: "Annie" });
    expect(t.undo(t.ann, flight).code).toBe("no-deed");
    expect(t.undo(t.gm, renaming).code).toBe("changed-since");
    expect(t.undo(t.gm, flight).ok).toBe(true);
    expect(t.character("Annie").flying).toBe(false);
    expect(t.undo(t.gm).ok).toBe(true);
    expect(t.character("Annie").flying).toBe(true);
  });

  test("a change of game gives new sheets, and its undo the old ones", () => {
    const t = camp();
    const { sheet } = t.character("ann");
    t.do(t.gm, { type: "configure", game: GAMES[1].id });
    expect(t.character("ann").sheet).toEqual(GAMES[1].newSheet(true, {}));
    t.undo(t.gm);
    expect([t.table.settings.game, t.character("ann").sheet]).toEqual([GAMES[0].id, sheet]);
  });
});
