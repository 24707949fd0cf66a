import { describe, expect, test } from "vitest";
import { divided, hero, monster, TestTable } from "../../../table/table.testkit";
import { attack } from "../../game/acting";
import { actorFor } from "../known";
import { sitAt } from "../play.testkit";
import { changeHeight } from "../token-actions";
import { moveNextTo } from "./move-next-to";

function fight(scenario = {}, traits = {}) {
  const table = new TestTable({ tokens: [hero("ann", [0, 1], traits), monster("orc", [3, 6])], ...scenario });
  const ann = sitAt(table, table.ann);
  table.fight("ann", "orc");
  return { table, ann, at: () => table.token("ann").at };
}
const gridOf = (kind) => ({ grid: { kind, columns: 16, rows: 8, feet: 5 } });

describe("reach", () => {
  test("a player's token is selected for them, and tints the free spaces that its rate reaches", () => {
    const { ann } = fight();
    expect(ann.selected()).toEqual(["ann"]);
    expect(ann.spaces("reach")).toHaveLength(7 * 8 - 1);
    expect(ann.spaces("reach")).not.toContain("3,6");
  });

  test("shrinks as the turn is spent, and follows the GM's edits", () => {
    const { table, ann } = fight();
    ann.drag("ann", [5, 1]);
    expect(ann.spaces("reach")).toHaveLength(9);
    table.draw("terrain", `${table.scene}_6_1`, { at: [6, 1], kind: "rubble" });
    expect(ann.spaces("reach")).toHaveLength(8);
  });
});

describe("dragging", () => {
  test("shows the cheapest route, its cost and what is left, to others too, and sends that route", () => {
    const { ann, at } = fight({
      terrain: [
        {
          kind: "rubble",
          spaces: [
            [1, 1],
            [2, 1],
            [3, 1],
            [2, 2],
          ],
        },
      ],
    });
    const route = [
      [1, 0],
      [2, 0],
      [3, 0],
      [4, 1],
    ];
    ann.hold("ann", [4, 1]);
    expect(ann.label("move")).toBe("Costs 4, 2 left");
    expect(ann.link.presence.drag.path).toEqual([[0, 1], ...route]);
    ann.drop([4, 1]);
    expect(ann.link.sent).toMatchObject([{ type: "move", path: route }]);
    expect([at(), ann.link.presence.drag, ann.marks("move"), ann.marks("held")]).toEqual([[4, 1], undefined, [], []]);
  });

  test("too far shows where the budget runs out, and the drop returns the token and says why", () => {
    const { ann } = fight();
    ann.hold("ann", [8, 1]);
    expect(ann.marks("move")).toContainEqual(expect.objectContaining({ shape: "cross", at: [6.5, 1.5] }));
    ann.drop([8, 1]);
    expect([ann.toast(), ann.link.sent, ann.marks("held")]).toEqual(["Needs 8, you have 6.", [], []]);
  });

  test("split moves share the rate; an undo gives its part back; the next turn is whole", () => {
    const { table, ann, at } = fight();
    ann.drag("ann", [4, 1]);
    ann.drag("ann", [7, 1]);
    expect(ann.toast()).toBe("Needs 3, you have 2.");
    ann.drag("ann", [6, 1]);
    expect(at()).toEqual([6, 1]);
    table.undo(table.ann);
    ann.hold("ann", [4, 3]);
    expect(ann.label("move")).toBe("Costs 2, 0 left");
    table.next();
    expect(ann.label("move")).toContain("It isn't ann's turn.");
    table.next();
    expect(ann.label("move")).toBe("Costs 2, 4 left");
  });

  test.each([
    ["a taken space", [3, 6], "orc is standing there."],
    ["a sealed room", [9, 1], "There is no way through."],
  ])("onto %s is refused", (_, to, why) => {
    const { ann } = fight({ walls: divided("door") });
    ann.drag("ann", to);
    expect([ann.toast(), ann.link.sent]).toEqual([why, []]);
  });

  test("takes waypoints, and gives them up", () => {
    const { ann } = fight();
    ann.hold("ann", [0, 3]);
    ann.press(" ", "f");
    ann.hover([2, 1]);
    expect(ann.label("move")).toBe("Costs 4, 2 left");
    ann.press("Backspace");
    expect(ann.label("move")).toBe("Costs 2, 4 left");
  });

  test("a cancelled drag, or one that comes home, leaves nothing behind", () => {
    const { ann } = fight();
    ann.hold("ann", [3, 1]);
    expect(ann.tool.cancel()).toBe(true);
    ann.drop([3, 1]);
    ann.hold("ann", [3, 1]);
    ann.drop([0, 1]);
    expect([ann.link.sent, ann.link.presence.drag, ann.marks("move"), ann.tool.cancel()]).toEqual([
      [],
      undefined,
      [],
      false,
    ]);
  });

  test("changes no state that a panel renders from, once it has begun", () => {
    const { ann } = fight();
    ann.hold("ann", [1, 1]);
    const before = [ann.client.ui.getState(), ann.play.store.getState()];
    for (const to of [
      [2, 2],
      [9, 3],
      [3, 6],
    ])
      ann.hover(to);
    expect(ann.client.ui.getState()).toBe(before[0]);
    expect(ann.play.store.getState()).toBe(before[1]);
  });

  test("ends when the token is taken away", () => {
    const { table, ann } = fight();
    ann.hold("ann", [3, 1]);
    table.do(table.gm, { type: "remove-tokens", tokens: [table.id("ann")] });
    ann.drop([3, 1]);
    expect([ann.link.sent, ann.marks("held")]).toEqual([[], []]);
  });

  test("another's token can't be picked up", () => {
    expect(fight().ann.hold("orc", [4, 6])).toBe(false);
  });

  test("a sent move looks pending until it is answered, and the next goes on from its end", () => {
    const { ann, at } = fight();
    ann.link.stalled = true;
    ann.drag("ann", [2, 1]);
    expect(ann.marks("pending")[0].points.at(-1)).toEqual([2.5, 1.5]);
    ann.hold([2, 1], [2, 0]);
    expect(ann.label("move")).toBe("Costs 1, 3 left");
    ann.drop([2, 0]);
    ann.link.deliver();
    expect([at(), ann.marks("pending")]).toEqual([[2, 0], []]);
  });
});

describe("a player's route", () => {
  const room = (left) => [
    { from: [left, 0], to: [left, 3] },
    { from: [left, 4], to: [left, 7] },
  ];
  const rock = [...room(4), ...room(12), { from: [4, 7], to: [12, 7] }];
  const passage = [
    { from: [4, 3], to: [12, 3] },
    { from: [4, 4], to: [12, 4] },
  ];
  const shut = [
    { from: [4, 3], to: [4, 4] },
    { from: [12, 3], to: [12, 4] },
  ];

  /** Two rooms joined along the bottom row, all revealed by the GM, and the ground between them covered. */
  function explored(walls) {
    const table = new TestTable({ walls, tokens: [hero("ann", [3, 0])] }, { fog: "covered" });
    for (const [from, to] of [
      [
        [0, 0],
        [3.7, 8],
      ],
      [
        [12.3, 0],
        [15, 8],
      ],
      [
        [0, 7.2],
        [16, 8],
      ],
    ]) {
      table.do(table.gm, {
        type: "paint-fog",
        scene: table.scene,
        reveal: true,
        shape: { kind: "rectangle", from, to },
      });
    }
    return sitAt(table, table.ann);
  }
  const preview = (ann, to) => ann.hold("ann", to) && ann.link.presence.drag.path;

  test("takes the long way that they know, whether or not there is a short one that they don't", () => {
    const path = preview(explored([...rock, ...passage]), [12, 0]);
    expect(path).toContainEqual([8, 7]);
    expect(preview(explored([...rock, ...shut]), [12, 0])).toEqual(path);
  });

  test("goes into unexplored ground only as far as it must", () => {
    const ann = explored([...rock, ...passage]);
    expect(preview(ann, [15, 0])).toContainEqual([8, 7]);
    expect(preview(ann, [5, 3]).at(-1)).toEqual([5, 3]);
  });
});

describe("by touch", () => {
  test("a tap plans, and a second tap on the same space moves", () => {
    const { ann, at } = fight();
    ann.tap([2, 2]);
    ann.tap([3, 1]);
    expect([ann.play.store.getState().planned.summary, at()]).toEqual(["Costs 3, 3 left.", [0, 1]]);
    ann.tap([3, 1]);
    expect([ann.play.store.getState().planned, at()]).toEqual([undefined, [3, 1]]);
  });

  test("a refused plan stays to be mended, and a tap on the token drops it", () => {
    const { ann } = fight();
    ann.tap([9, 1]);
    ann.tap([9, 1]);
    expect(ann.play.store.getState().planned).toMatchObject({ refused: true, summary: "Needs 9, you have 6." });
    ann.tap("ann");
    expect([ann.play.store.getState().planned, ann.selected()]).toEqual([undefined, ["ann"]]);
  });
});

describe("by keys", () => {
  test("arrows lay out the cheapest way to a space, stay on the map, and Enter confirms", () => {
    const { ann, at } = fight();
    ann.press("ArrowLeft", "ArrowRight", "ArrowDown");
    expect(ann.label("move")).toBe("Free step, 5 left");
    ann.press("Numpad3", "Enter");
    expect(at()).toEqual([2, 3]);
    expect(ann.press("Enter")).toBe(false);
  });

  test.each([
    ["hex-pointy", ["Numpad6", "Numpad3", "Numpad1", "Numpad4", "Numpad7", "Numpad9"]],
    ["hex-flat", ["Numpad3", "Numpad2", "Numpad1", "Numpad7", "Numpad8", "Numpad9"]],
  ])("on %s, six keys step a large token six ways, and each one's opposite brings it home", (kind, keys) => {
    const table = new TestTable({ ...gridOf(kind), tokens: [hero("ann", [5, 3], { size: 2 })] });
    const ann = sitAt(table, table.ann);
    const visited = new Set();
    for (const [index, key] of keys.entries()) {
      ann.press(key, "Enter");
      visited.add(String(table.token("ann").at));
      ann.press(keys[(index + 3) % 6], "Enter");
      expect(table.token("ann").at).toEqual([5, 3]);
    }
    expect(visited).toEqual(new Set(ann.client.ground.grid.neighbours([5, 3]).map(String)));
  });

  test("a flyer's climb shares its cost with the move, and stops at the ground", () => {
    const { table, ann } = fight({}, { flying: true });
    for (const by of [-1, 1, 1, 1]) changeHeight(ann.play, by);
    ann.press("ArrowRight", "ArrowRight");
    expect(ann.label("move")).toBe("Costs 3, 3 left\nHeight 3");
    ann.press("Enter");
    expect(table.token("ann")).toMatchObject({ at: [2, 1], elevation: 3, budget: { spent: 3 } });
  });
});

describe("by ruler", () => {
  test("a token lands where it is dropped, and the budget runs out part of the way along a leg", () => {
    const { ann, at } = fight(gridOf("none"));
    ann.drag("ann", { point: [2.7, 1.5] });
    expect(at()).toEqual([2.2, 1]);
    ann.hold("ann", { point: [9, 1.5] });
    expect(ann.label("move")).toBe("Needs 6.3, you have 3.8.");
    expect(ann.marks("move").find(({ shape }) => shape === "cross").at[0]).toBeCloseTo(6.5);
  });

  test("a wall needs a waypoint", () => {
    const { ann, at } = fight({ ...gridOf("none"), walls: [{ from: [1.5, 0], to: [1.5, 2] }] });
    ann.hold("ann", [2, 1]);
    expect(ann.label("move")).toContain("Add a waypoint");
    ann.hover([1, 3]);
    ann.press("f");
    ann.drop([2, 1]);
    expect(at()).toEqual([2, 1]);
  });
});

describe("moving next to a token", () => {
  const approach = ({ table, ann }) => moveNextTo(ann.client, table.id("ann"), table.id("orc"));

  test.each(["square", "hex-flat", "none"])("takes the cheapest way on %s, once", (kind) => {
    const fought = fight(gridOf(kind));
    approach(fought);
    approach(fought);
    expect(fought.ann.link.sent).toHaveLength(1);
    expect(fought.ann.toast()).toBe("ann is already next to orc.");
  });

  test("says when that is too far", () => {
    const fought = fight({}, { rateBonus: -3 });
    approach(fought);
    expect(fought.ann.toast()).toBe("Needs 4, you have 3.");
  });
});

describe("offline", () => {
  test("a player steps up to a foe and strikes it, and sees what that leaves", () => {
    const { table, ann } = fight();
    ann.link.stalled = true;
    ann.drag("ann", [3, 5]);
    attack(ann.client, table.id("ann"), table.id("orc"));
    expect(actorFor(ann.client)).toMatchObject({ at: [3, 5], budget: { spent: 4, actions: 0 } });
    attack(ann.client, table.id("ann"), table.id("orc"));
    expect(ann.toast()).toBe("ann has already acted this turn.");
    table.faces = [20];
    ann.link.deliver();
    expect(table.character("orc").sheet.wounds).toBe(1);
  });

  test("a move made in one round doesn't land in the next", () => {
    const { table, ann, at } = fight();
    ann.link.stalled = true;
    ann.drag("ann", [2, 1]);
    table.next();
    table.next();
    expect(actorFor(ann.client).at).toEqual([0, 1]);
    ann.link.deliver();
    expect(at()).toEqual([0, 1]);
  });

  test("a player opens a door, walks through it and shuts it behind her", () => {
    const { table, ann, at } = fight({ walls: divided("door"), tokens: [hero("ann", [7, 2]), monster("orc", [3, 6])] });
    ann.link.stalled = true;
    ann.click({ point: [8, 2.5] });
    ann.drag("ann", [9, 2]);
    ann.drag([9, 2], [8, 2]);
    ann.click({ point: [8, 2.5] });
    expect(actorFor(ann.client)).toMatchObject({ at: [8, 2], budget: { spent: 3 } });
    ann.drag([8, 2], [7, 2]);
    expect(ann.link.sent.map(({ type }) => type)).toEqual(["set-door", "move", "move", "set-door"]);
    ann.link.deliver();
    expect([at(), table.token("ann").budget.spent]).toEqual([[8, 2], 3]);
  });

  test("two clicks open a door and shut it", () => {
    const { ann } = fight({ walls: divided("door"), tokens: [hero("ann", [7, 2]), monster("orc", [3, 6])] });
    ann.link.stalled = true;
    for (let clicks = 0; clicks < 2; clicks++) ann.click({ point: [8, 2.5] });
    expect(ann.link.sent.map(({ open }) => open)).toEqual([true, false]);
  });
});
