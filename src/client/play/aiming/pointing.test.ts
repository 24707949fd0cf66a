import { describe, expect, test } from "vitest";
import { divided, hero, monster, TestTable } from "../../../table/table.testkit";
import { sitAt } from "../play.testkit";

function setUp(walls = divided("window"), more = [], game = undefined) {
  const tokens = [hero("ann", [4, 2]), hero("bob", [3, 2]), monster("orc", [10, 2]), ...more];
  const table = new TestTable({ walls, tokens }, { game });
  return { table, gm: sitAt(table, table.gm), ann: sitAt(table, table.ann) };
}

function choose({ client }, action, choices = {}) {
  client.ui.setState({ aiming: { action, choices, overrides: {} } });
}

describe("pointing at a token", () => {
  test("shows the line, distance, band, what covers it and each modifier", () => {
    const { ann } = setUp();
    ann.hover("orc");
    const [distance, obstacle, modifiers] = ann.label("aim").split("\n");
    expect([distance, obstacle]).toEqual(["6 spaces (30 ft), short range", "A window gives cover"]);
    expect(modifiers).toMatch(/\+\d Physical.*−1 Cover/);
    expect(ann.marks("aim")[0].points).toEqual([
      [4.5, 2.5],
      [10.5, 2.5],
    ]);
    ann.hover([5, 5]);
    expect(ann.marks("aim")).toEqual([]);
  });

  test("ends when the pointer leaves the map", () => {
    const { ann } = setUp();
    ann.hover("orc");
    ann.tool.leave();
    expect(ann.marks("aim")).toEqual([]);
  });

  test("puts its label at the target's edge, and leaves the chosen target's to the card", () => {
    const { ann } = setUp([], []);
    ann.hover("orc");
    expect(ann.marks("aim").at(-1)).toMatchObject({ kind: "label", at: [10.5, 2] });
    ann.click("orc");
    expect(ann.marks("aim").map(({ kind }) => kind)).toEqual(["line"]);
  });

  test("names who is in the way", () => {
    const { ann } = setUp([], [monster("guard", [6, 2])]);
    ann.hover("orc");
    expect(ann.label("aim")).toContain("guard is in the way");
  });

  test("shows a player nothing of a hidden token", () => {
    const marksWith = (more) => {
      const { ann } = setUp([], more);
      ann.click("orc");
      return [ann.marks("aim"), ann.marks("reach")];
    };
    expect(marksWith([monster("lurker", [6, 2], { hidden: true })])).toEqual(marksWith([]));
  });
});

describe("choosing a target", () => {
  test("a player's click does it, even with nothing selected", () => {
    const { ann } = setUp();
    ann.client.select([]);
    ann.click("orc");
    expect([ann.selected(), ann.target()]).toEqual([["ann"], "orc"]);
  });

  test("the key takes the token under the pointer, then goes outwards through enemies before friends", () => {
    const { ann } = setUp([], [monster("rat", [4, 5])]);
    ann.hover("orc");
    const order = [1, 2, 3, 4].map(() => ann.play.pointing.targetNext() ?? ann.target());
    expect(order).toEqual(["orc", "bob", "rat", "orc"]);
  });

  test("a GM's click targets an enemy only on the selected token's turn, and a second click selects it", () => {
    const { table, gm } = setUp();
    gm.click("orc");
    gm.click("ann");
    expect([gm.selected(), gm.target()]).toEqual([["ann"], undefined]);
    table.fight("orc", "ann");
    gm.click("ann");
    expect([gm.selected(), gm.target()]).toEqual([["orc"], "ann"]);
    gm.click("ann");
    expect(gm.selected()).toEqual(["ann"]);
  });
});

test("with an action chosen, a GM's click targets even a friend, but not the actor of an attack", () => {
  const { gm } = setUp();
  gm.click("ann");
  choose(gm, "magic");
  gm.click("bob");
  gm.click("ann");
  expect([gm.selected(), gm.target()]).toEqual([["ann"], "bob"]);
});

describe("tactics", () => {
  test("with no action chosen, a space is shaded for whichever attack would reach from there", () => {
    const walls = [{ from: [5, 2], to: [5, 3], kind: "window" }];
    const table = new TestTable({ walls, tokens: [hero("ann", [4, 2]), monster("orc", [5, 2])] });
    const { sheet } = table.character("ann");
    const weapons = [...sheet.weapons, { ...sheet.weapons[0], name: "Sling", kind: "thrown" }];
    table.do(table.gm, {
      type: "edit-characters",
      characters: [table.id("ann")],
      patch: { sheet: { ...sheet, weapons } },
    });
    const ann = sitAt(table, table.ann);
    ann.click("orc");
    expect(ann.spaces("reach", "fill")).toContain("8,2");
  });

  test("with a target, only the best shot within reach is shaded, and a move says the shot from its end", () => {
    const { ann } = setUp([...divided("window").slice(0, 2), { from: [8, 3], to: [8, 5] }]);
    choose(ann, "magic");
    ann.click("orc");
    expect(ann.marks("reach").map(({ pattern }) => pattern)).toEqual(["outline", "fill"]);
    expect(ann.spaces("reach", "fill")).toContain("8,6");
    expect(ann.spaces("reach", "fill")).not.toContain("7,2");
    expect(ann.spaces("reach", "fill")).not.toContain("7,0");
    ann.hold("ann", [8, 6]);
    expect(ann.label("move")).toContain("Clear shot from here");
  });

  test("with only a covered shot within reach, that is hatched; with a clear shot already, nothing is shaded", () => {
    const walls = [
      { from: [8, 0], to: [8, 2] },
      { from: [8, 2], to: [8, 3], kind: "window" },
      { from: [8, 3], to: [8, 8] },
    ];
    const tokens = [hero("ann", [4, 0]), hero("bob", [3, 2]), monster("orc", [10, 2])];
    const table = new TestTable({ walls, tokens });
    const behind = sitAt(table, table.ann);
    choose(behind, "magic");
    behind.click("orc");
    expect(behind.spaces("reach", "hatch")).toContain("7,2");
    const { ann } = setUp([]);
    choose(ann, "magic");
    ann.click("orc");
    expect(ann.marks("reach").map(({ pattern }) => pattern)).toEqual(["outline"]);
  });

  test("the range bands can be shown", () => {
    const { ann } = setUp([]);
    ann.play.store.setState({ showBands: true });
    const sizes = ann.marks("bands").flatMap(({ spaces }) => spaces?.length ?? []);
    expect(sizes).toEqual([9, 15 * 8, 16 * 8]);
  });
});

describe("an area", () => {
  function casting(shape) {
    const set = setUp([], [monster("rat", [10, 3])], "rank20");
    const { sheet } = set.table.character("ann");
    const patch = { sheet: { ...sheet, class: "adept" } };
    set.table.do(set.table.gm, { type: "edit-characters", characters: [set.table.id("ann")], patch });
    choose(set.ann, "spell", { shape, feet: 5 });
    return set.ann;
  }

  test("follows the pointer, lighting its spaces and listing who is caught, until a click puts it down", () => {
    const ann = casting("radius");
    ann.hover([9, 2]);
    expect([ann.spaces("aim").length, ann.label("aim")]).toEqual([9, "Catches orc and rat"]);
    ann.click([9, 1]);
    ann.hover([2, 6]);
    expect([ann.client.ui.getState().aiming.aim, ann.label("aim")]).toEqual([[9.5, 1.5], "Catches orc"]);
  });

  test("is aimed by the arrow keys", () => {
    const ann = casting("line");
    ann.press("ArrowLeft");
    expect([ann.spaces("aim"), ann.label("aim"), ann.play.moving.plan]).toEqual([["3,2"], "Catches bob", undefined]);
  });
});
