import { describe, expect, test } from "vitest";
import { GAMES } from "../../rules/registry";
import { footprint } from "../../tokens/footprint";
import { divided, hero, monster, planOf, TestTable } from "../table.testkit";

const camp = () =>
  new TestTable({ walls: divided("door"), tokens: [hero("ann", [0, 2]), hero("bob", [0, 5]), monster("orc", [5, 2])] });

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

  test("a hidden hero's sheet stays with its player alone", () => {
    const t = camp();
    const ann = t.id("ann");
    t.do(t.gm, { type: "edit-characters", characters: [ann], patch: {}, hidden: true });
    expect(t.view(t.ann).characters[ann]).toEqual(t.character("ann"));
    expect([t.view(t.bob).tokens[ann], t.view(t.bob).characters[ann]]).toEqual([undefined, undefined]);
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

  test("characters made before any scene exists come onto the first that is shown", () => {
    const t = new TestTable({});
    t.do(t.gm, { type: "delete-scene", scene: t.scene });
    t.do(t.ann, { type: "create-character", name: "Cat", look: {} });
    const [crypt] = t.do(t.gm, { type: "add-scene", plan: planOf({}), stage: true }).ids;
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

  test("undo never reverts unasked what someone else has changed since", () => {
    const t = camp();
    const edit = (seat, patch) => t.do(seat, { type: "edit-characters", characters: [ann], patch });
    const ann = t.id("ann");
    edit(t.gm, { flying: true });
    const flight = t.lastCommand;
    edit(t.gm, { name: "Anne" });
    const renaming = t.lastCommand;
    edit(t.ann, { name: "Annie" });
    expect(t.undo(t.ann, flight).code).toBe("no-step");
    expect([renaming, flight].map((command) => t.undo(t.gm, command).count)).toEqual([2, 3]);
    expect(t.character("Annie").flying).toBe(true);
  });

  test("changing back to a game restores its sheets, the library's too", () => {
    const t = camp();
    const sheets = () => [t.character("ann").sheet, ...[...t.table.all("library").values()].map(({ sheet }) => sheet)];
    const [first, second] = GAMES.map((game) => game.readyMade.find((made) => made.hero).sheet);
    t.do(t.gm, { type: "edit-characters", characters: [t.id("ann")], patch: { sheet: first } });
    t.do(t.gm, { type: "save-to-library", characters: [t.id("ann")] });
    t.do(t.gm, { type: "configure", game: GAMES[1].id });
    t.do(t.gm, { type: "edit-characters", characters: [t.id("ann")], patch: { sheet: second } });
    t.do(t.gm, { type: "configure", game: GAMES[0].id });
    expect(sheets()).toEqual([first, first]);
    t.do(t.gm, { type: "configure", game: GAMES[1].id });
    expect(sheets()).toEqual([second, GAMES[1].newSheet(true, {})]);
  });

  test("the library keeps unlike copies apart, and alike ones once", () => {
    const t = camp();
    const tokens = [0, 0, 3].map((torch, i) => ({ at: [i, 6], profile: { name: `Guard ${i + 1}`, torch } }));
    const { ids } = t.do(t.gm, { type: "add-tokens", scene: t.scene, tokens });
    for (const id of [...ids, ...ids]) t.do(t.gm, { type: "save-to-library", characters: [id] });
    expect([...t.table.all("library").values()]).toMatchObject([
      { name: "Guard", torch: 0 },
      { name: "Guard 3", torch: 3 },
    ]);
  });

  test("the deletion of a player's character is logged for all", () => {
    const t = camp();
    t.do(t.gm, { type: "delete-character", character: t.id("ann") });
    expect(t.log.at(-1).versions).toMatchObject([{ audience: { seats: "all" } }]);
    expect(JSON.stringify(t.log.at(-1))).toContain("deleted ann");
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
