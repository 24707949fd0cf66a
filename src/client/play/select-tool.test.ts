import { describe, expect, test } from "vitest";
import { divided, hero, monster, TestTable } from "../../table/table.testkit";
import { sitAt } from "./play.testkit";
import { changeHeight, doorAtHand, pickNextDoor, selectNextToken } from "./token-actions";

const DOOR = { point: [8, 2.5] };

function setUp(walls = divided("door")) {
  const tokens = [hero("ann", [7, 2]), monster("orc", [1, 1]), monster("rat", [2, 3]), monster("bat", [12, 5])];
  const table = new TestTable({ walls, tokens });
  const door = () => [...gm.client.ground.walls.all()].find(({ wall }) => wall.kind !== "wall").wall;
  const gm = sitAt(table, table.gm);
  return { table, gm, ann: sitAt(table, table.ann), door, at: (name) => table.token(name).at };
}

test("Shift with an arrow is left to pan the view", () => {
  const { ann } = setUp();
  ann.click("ann");
  expect(ann.tool.key({ key: "ArrowLeft", code: "ArrowLeft", shift: true, alt: false, mod: false })).toBe(false);
  expect(ann.play.moving.plan).toBeUndefined();
});

describe("the GM", () => {
  test("selects by click, by modifier and by box, and lets go on the ground", () => {
    const { gm } = setUp();
    gm.click("orc");
    gm.click("bat", { shift: true });
    gm.click("orc", { mod: true });
    expect(gm.selected()).toEqual(["bat"]);
    gm.drag([4, 4], [0, 0], { shift: true });
    expect(gm.selected()).toEqual(["bat", "orc", "rat"]);
    gm.click([5, 5]);
    expect(gm.selected()).toEqual([]);
  });

  test("sees the same objection as a player, and may go ahead", () => {
    const { table, gm, at } = setUp([]);
    table.fight("orc", "ann");
    gm.hold("orc", [9, 1]);
    expect(gm.label("move")).toBe("Needs 8, you have 6.");
    gm.drop([9, 1]);
    expect([at("orc"), table.token("orc").budget.spent]).toEqual([[9, 1], 8]);
  });

  test("places a token through walls, at no cost, with Shift or where there is no way", () => {
    const { table, gm, at } = setUp();
    table.fight("orc", "ann");
    gm.drag("orc", [3, 1], { shift: true });
    gm.drag("orc", [10, 1]);
    expect([at("orc"), table.token("orc").budget.spent]).toEqual([[10, 1], 0]);
  });

  test("moves a group in its shape, by drag or key, and keeps it on the map", () => {
    const { gm, at } = setUp();
    gm.drag([0, 0], [4, 4]);
    gm.hold("orc", [10, 4]);
    gm.drop([10, 7]);
    gm.press("ArrowLeft");
    expect([at("orc"), at("rat")]).toEqual([
      [9, 4],
      [10, 6],
    ]);
  });

  test("copies with Alt, and the copy is selected", async () => {
    const { table, gm, at } = setUp();
    gm.drag("orc", [4, 1], { alt: true });
    await expect.poll(() => gm.client.selected[0].at).toEqual([4, 1]);
    expect(table.table.all("tokens").size).toBe(5);
    expect(gm.client.tokens.map((token) => token.at)).toContainEqual([1, 1]);
    expect(at("rat")).toEqual([2, 3]);
  });

  test("pans with a finger, unless it is on a selected token", () => {
    const { gm } = setUp();
    expect(gm.hold("orc", [3, 1], { touch: true })).toBe(false);
    gm.tap("orc");
    expect(gm.hold("orc", [3, 1], { touch: true })).toBe(true);
  });

  test("sets any token's height", () => {
    const { table, gm } = setUp();
    gm.click("orc");
    changeHeight(gm.play, 1);
    expect(table.token("orc").elevation).toBe(1);
  });

  test("goes through tokens by name, and gets each monster on its turn", () => {
    const { table, gm } = setUp();
    gm.click("rat");
    selectNextToken(gm.client);
    expect(gm.selected()).toEqual(["ann"]);
    table.fight("bat", "orc");
    table.next();
    expect(gm.selected()).toEqual(["orc"]);
  });

  test("selects a token by a right click on it", () => {
    const { gm } = setUp();
    gm.client.ui.setState({ menu: { at: [1.5, 1.5], screen: [0, 0] } });
    expect(gm.selected()).toEqual(["orc"]);
  });
});

describe("doors", () => {
  test("a click opens and shuts one, even beside one's own token", () => {
    const { ann, door } = setUp();
    ann.click({ point: [7.9, 2.5] });
    expect(door().open).toBe(true);
    ann.tap(DOOR);
    expect(door().open).toBe(false);
  });

  test("a tap on the space beside one plans a move there", () => {
    const { ann, door } = setUp();
    ann.drag("ann", [5, 2]);
    ann.tap([7, 2]);
    expect([ann.play.moving.plan.to, door().open ?? false]).toEqual([[7, 2], false]);
  });

  test("the keyboard finds the one within reach", () => {
    const { table, ann } = setUp();
    expect(doorAtHand(ann.play).id).toBe(table.wall("door"));
    ann.drag("ann", [5, 2]);
    expect(doorAtHand(ann.play)).toBeUndefined();
  });

  test("a secret one is just a wall to a player, and a GM's click only picks it", () => {
    const { table, gm, ann } = setUp(divided("secret-door"));
    ann.click(DOOR);
    gm.click(DOOR);
    expect([ann.link.sent, gm.link.sent]).toEqual([[], []]);
    expect(gm.play.store.getState().door).toBe(table.wall("secret-door"));
  });

  test("a GM picks one by keyboard, and lets go with Escape", () => {
    const { table, gm } = setUp();
    pickNextDoor(gm.play);
    expect(doorAtHand(gm.play).id).toBe(table.wall("door"));
    gm.press("Escape");
    expect([doorAtHand(gm.play), gm.marks("door")]).toEqual([undefined, []]);
  });
});

test("a turn that comes round leaves the selection alone while the GM has a dialog open", () => {
  const t = new TestTable({ tokens: [hero("ann", [0, 2]), monster("orc", [5, 2]), monster("rat", [5, 5])] });
  t.fight("ann", "orc");
  const gm = sitAt(t, t.gm);
  gm.click("rat");
  gm.client.openDialog("edit-token");
  t.next();
  expect(gm.selected()).toEqual(["rat"]);
});

describe("a party that the GM moves as a group", () => {
  /** A corridor one space wide along row 2, from x = 6 on, with sealed rooms on both sides. */
  function corridor() {
    const walls = [
      { from: [6, 0], to: [6, 2] },
      { from: [6, 2], to: [16, 2] },
      { from: [6, 3], to: [16, 3] },
      { from: [6, 3], to: [6, 8] },
    ];
    const tokens = [hero("ann", [5, 2]), hero("bob", [5, 3]), hero("cat", [4, 1]), monster("lurker", [12, 6])];
    const t = new TestTable({ walls, tokens }, { fog: "sight" });
    const gm = sitAt(t, t.gm);
    gm.client.select(["ann", "bob", "cat"].map((name) => t.id(name)));
    return { t, gm, places: () => ["ann", "bob", "cat"].map((name) => String(t.token(name).at)) };
  }

  test("closes up in a corridor, and sees nothing behind its walls", () => {
    const { t, gm, places } = corridor();
    gm.drag("ann", [10, 2]);
    expect(places().toSorted()).toEqual(["10,2", "11,2", "9,2"]);
    expect(t.told(t.ann)).not.toContain("lurker");
  });

  test("keeps its shape through walls with Shift", () => {
    const { gm, places } = corridor();
    gm.drag("ann", [10, 2], { shift: true });
    expect(places()).toEqual(["10,2", "10,3", "9,1"]);
  });

  test("isn't stepped through a wall by the arrows", () => {
    const { t, gm, places } = corridor();
    gm.press("ArrowRight", "ArrowRight", "ArrowDown");
    expect([places()[0], gm.toast()]).toEqual(["7,2", "A wall is in ann's way."]);
    expect(t.told(t.ann)).not.toContain("lurker");
  });
});
