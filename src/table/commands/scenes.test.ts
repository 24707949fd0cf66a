import { describe, expect, test } from "vitest";
import { BUNDLED_TEXTS, gameFrom } from "../../rules/games.testkit";
import { GAMES } from "../../rules/registry";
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

  test("even the first map is private while players are seated", () => {
    const t = new TestTable({});
    const before = t.told(t.ann);
    addCrypt(t);
    expect(t.told(t.ann)).toBe(before);
  });

  test("before anyone joins, the first map takes the place of an untouched blank grid", () => {
    const t = new TestTable({});
    for (const seat of [t.ann, t.bob]) t.do(t.gm, { type: "remove-seat", seat });
    const crypt = addCrypt(t);
    expect(t.view(t.join("Cy")).you.only.scene).toBe(crypt);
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

  test("a grid that shrinks and grows again has all its terrain and zones", () => {
    const t = new TestTable({ terrain: [{ kind: "rubble", spaces: [[7, 5]] }] });
    t.draw("zones", "pit", {
      name: "Pit",
      spaces: [
        [1, 1],
        [6, 6],
      ],
      check: "",
      choices: {},
    });
    const { grid } = t.table.get("scenes", t.scene);
    for (const each of [{ ...grid, columns: 3, rows: 3 }, grid])
      t.do(t.gm, { type: "regrid-scene", scene: t.scene, grid: each });
    expect(t.table.ground(t.scene).terrainAt([7, 5])).toBe("rubble");
    expect(t.table.get("zones", "pit").spaces.map(String)).toEqual(["1,1", "6,6"]);
  });

  test("a smaller grid gathers its tokens onto spaces of their own", () => {
    const t = camp();
    t.do(t.gm, { type: "regrid-scene", scene: t.scene, grid: { kind: "square", columns: 1, rows: 3, feet: 5 } });
    expect(["ann", "bob", "orc"].map((name) => String(t.token(name).at)).sort()).toEqual(["0,0", "0,1", "0,2"]);
  });

  test("a blank grid with only a note on it isn't given up for a new map", () => {
    const t = new TestTable({});
    t.draw("notes", "plan", { at: [1, 1], page: "ambush" });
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

  const games = [...GAMES, ...Object.values(BUNDLED_TEXTS).map(gameFrom)];
  test.each(games.map((game) => [game.name, game]))("the sample skirmish of %s hides what waits indoors", (_, game) => {
    const t = new TestTable({}, { game: game.id });
    t.do(t.gm, { type: "add-scene", plan: sampleSkirmish(game), stage: true });
    const seen = Object.values(t.view(t.ann).tokens);
    expect([seen.filter((token) => token.hero).length, seen.length]).toEqual([4, 7]);
    expect(Object.keys(t.view(t.gm).tokens)).toHaveLength(9);
  });
});
