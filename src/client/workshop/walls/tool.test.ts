import { describe, expect, test } from "vitest";
import { rounded } from "../../../formats/formats.testkit";
import { findBridges } from "../../../formats/walls/gaps";
import { ONLY } from "../../../table/records/play";
import { workshop } from "../workshop.testkit";
import { flawsOn, mend } from "./flaws";
import { changeKind, setCover, setDoors } from "./selection";
import { wallTool } from "./tool";

function gm(options = {}, scene = {}) {
  const shop = workshop(wallTool, scene);
  shop.set(options);
  return shop;
}

describe("chains", () => {
  test("clicks snap to corners, and the chain ends where it began", () => {
    const { click, walls, tool } = gm();
    for (const at of [
      [1.2, 0.9],
      [4.1, 1.3],
      [3.8, 3.2],
      [0.9, 1.1],
    ])
      click(at);
    expect(walls()).toEqual(["wall 1,1 4,1", "wall 1,1 4,3", "wall 4,1 4,3"]);
    expect(tool.options.getState().chain).toEqual([]);
  });

  test.each([
    ["Escape", ({ tool }) => tool.cancel()],
    ["Enter", ({ press }) => press("Enter")],
    ["a second click", ({ click }) => click([4, 1])],
    ["another mode", ({ set }) => [set({ mode: "room" }), set({ mode: "line" })]],
  ])("%s ends a chain and keeps its walls", (_, end) => {
    const shop = gm();
    shop.click([1, 1]);
    shop.click([4, 1]);
    end(shop);
    shop.click([6, 6]);
    expect(shop.walls()).toEqual(["wall 1,1 4,1"]);
  });

  test("undo takes the chain back a corner", async () => {
    const { click, undo, walls } = gm();
    for (const at of [
      [1, 1],
      [4, 1],
      [9, 9],
    ])
      click(at);
    await undo();
    click([4, 3]);
    expect(walls()).toEqual(["wall 1,1 4,1", "wall 4,1 4,3"]);
  });

  test("a finger that slips a little still clicks", () => {
    const { drag, walls } = gm();
    drag(
      [
        [1, 1],
        [1.2, 1.1],
      ],
      { touch: true },
    );
    drag(
      [
        [4, 1],
        [4.1, 1],
      ],
      { touch: true },
    );
    expect(walls()).toEqual(["wall 1,1 4,1"]);
  });

  test("the keyboard draws with a crosshair", () => {
    const { hover, press, walls } = gm();
    hover([1.5, 1]);
    for (const key of ["ArrowLeft", "Enter", "ArrowDown", "ArrowDown", "Enter", "Enter"]) press(key);
    for (let i = 0; i < 4; i++) press("ArrowRight", { shift: true });
    press("Enter");
    expect(walls()).toEqual(["wall 1,1 1,2", "wall 1,2 3,2"]);
  });
});

test.each(["line", "room", "circle", "door", "edit"])(
  "in %s mode, Escape during a drag leaves nothing behind",
  (mode) => {
    const { hold, release, tool, walls, marks, client } = gm({ mode }, { walls: [[1, 1, 1, 4]] });
    hold([
      [1, 1],
      [5, 5],
    ]);
    expect(marks()).not.toEqual([]);
    expect(tool.cancel()).toBe(true);
    expect(marks()).toEqual([]);
    release([5, 5]);
    expect([walls(), client.ui.getState().canUndo]).toEqual([["wall 1,1 1,4"], false]);
  },
);

test("nothing is drawn while viewing as a player", () => {
  const { records, drag, walls } = gm();
  records.set("you", ONLY, { role: "player" });
  drag([
    [1, 1],
    [5, 1],
  ]);
  expect(walls()).toEqual([]);
});

describe("snapping", () => {
  const endOf = (shop, at, more?) => {
    shop.drag([[9, 9], at], more);
    return rounded(shop.all("walls").at(-1).to);
  };
  const offGrid = { walls: [[2.4, 1.3, 2.4, 5.3]] };

  test("a wall's end and its line outrank the grid", () => {
    expect(endOf(gm({}, offGrid), [2.3, 1.2])).toEqual([2.4, 1.3]);
    expect(endOf(gm({}, offGrid), [2.5, 3.2])).toEqual([2.4, 3.2]);
  });

  test("Alt snaps to nothing, and the magnet lets go of the grid alone", () => {
    expect(endOf(gm({}, offGrid), [2.3, 1.2], { alt: true })).toEqual([2.3, 1.2]);
    expect(endOf(gm({ snapToGrid: false }, offGrid), [6.3, 1.2])).toEqual([6.3, 1.2]);
    expect(endOf(gm({ snapToGrid: false }, offGrid), [2.3, 1.2])).toEqual([2.4, 1.3]);
  });

  test("hex corners snap, and a gridless scene has none", () => {
    expect(endOf(gm({}, { kind: "hex-pointy" }), [2.05, 0.8])).toEqual([2, 0.866]);
    expect(endOf(gm({}, { kind: "hex-flat" }), [0.8, 2.05])).toEqual([0.866, 2]);
    expect(endOf(gm({}, { kind: "none" }), [2.05, 0.8])).toEqual([2.05, 0.8]);
  });

  test("a wall stops at the map's edge", () => {
    expect(endOf(gm(), [40, -3])).toEqual([12, 0]);
  });
});

describe("rooms and circles", () => {
  test("a room is one step, and shares a side with its neighbour without closing its door", async () => {
    const { drag, walls, undo } = gm({ mode: "room" }, { walls: [[3, 1, 3, 2, "door"]] });
    drag([
      [1, 1],
      [3, 3],
    ]);
    drag([
      [3, 1],
      [5, 3],
    ]);
    expect(walls().filter((wall) => / 3,\d 3,/.test(wall))).toEqual(["door 3,1 3,2", "wall 3,2 3,3"]);
    expect(walls()).toHaveLength(8);
    await undo();
    expect(walls()).toHaveLength(5);
  });

  test("a circle is closed and round", () => {
    const { drag, all } = gm({ mode: "circle" });
    drag([
      [5.45, 5.55],
      [7.9, 5.5],
    ]);
    expect(new Set(all("walls").map(({ from }) => Math.hypot(from[0] - 5.5, from[1] - 5.5).toFixed(6)))).toEqual(
      new Set(["2.500000"]),
    );
    expect(findBridges(all("walls"), 1)).toEqual([]);
  });
});

describe("openings", () => {
  test("one sloppy drag cuts a door into a wall, as one step", async () => {
    const { drag, walls, undo } = gm({ mode: "door" }, { walls: [[1, 4, 8, 4]] });
    drag([
      [3.1, 4.3],
      [3.9, 3.75],
    ]);
    expect(walls()).toEqual(["door 3,4 4,4", "wall 1,4 3,4", "wall 4,4 8,4"]);
    await undo();
    expect(walls()).toEqual(["wall 1,4 8,4"]);
  });

  test.each([
    ["the side of the space that it is on", "square", [1, 4, 8, 4], "door 3,4 4,4"],
    ["a space's length of a wall off the grid", "none", [1, 4, 8, 4], "door 2.7,4 3.7,4"],
    ["no more than the wall has", "none", [3, 4, 8, 4], "door 3,4 4,4"],
    ["the whole of a short wall", "square", [2.9, 4, 3.6, 4], "door 2.9,4 3.6,4"],
  ])("a click makes a door of %s", (_, kind, wall, door) => {
    const { click, walls } = gm({ mode: "door" }, { kind, walls: [wall] });
    click([3.2, 4.1]);
    expect(walls()[0]).toBe(door);
  });

  test("a window is cut across a joint, off the grid", () => {
    const { drag, walls } = gm(
      { mode: "door", opening: "window" },
      {
        kind: "none",
        walls: [
          [1, 4.3, 4, 4.3],
          [8, 4.3, 4, 4.3],
        ],
      },
    );
    drag([
      [3.5, 4.1],
      [4.7, 4.5],
    ]);
    expect(walls()).toEqual(["wall 1,4.3 3.5,4.3", "wall 4.7,4.3 8,4.3", "window 3.5,4.3 4.7,4.3"]);
  });

  test("a door cut into a round wall is the only thing in the way, and leaves no gap", () => {
    const { drag, set, all, edited } = gm({ mode: "circle" });
    drag([
      [5, 5],
      [8, 5],
    ]);
    set({ mode: "door" });
    drag([
      [7.9, 4.1],
      [7.9, 5.9],
    ]);
    for (const y of [4.4, 5, 5.6]) {
      expect(edited.ground.crossings([5, y], [10, y], () => true).map(({ wall }) => wall.wall.kind)).toEqual(["door"]);
    }
    expect(findBridges(all("walls"), 1)).toEqual([]);
  });

  test("a door across an alcove leaves the alcove's walls", () => {
    const { drag, walls } = gm(
      { kind: "door" },
      {
        walls: [
          [3, 4, 3, 3.8],
          [3, 3.8, 4, 3.8],
          [4, 3.8, 4, 4],
        ],
      },
    );
    drag([
      [3, 4],
      [4, 4],
    ]);
    expect(walls()).toHaveLength(4);
  });
});

describe("editing", () => {
  const corner = () =>
    gm(
      { mode: "edit" },
      {
        walls: [
          [1, 1, 5, 1],
          [5, 1, 5, 4],
          [8, 8, 9, 8],
        ],
      },
    );

  test("a click selects, Shift adds and takes away, and Delete deletes", () => {
    const { click, press, walls } = corner();
    click([3, 1.1]);
    for (const at of [
      [5, 3],
      [8.5, 8],
      [5, 3],
    ])
      click(at, { shift: true });
    press("Delete");
    expect(walls()).toEqual(["wall 5,1 5,4"]);
  });

  test("a box takes the walls that it touches", () => {
    const { drag, tool } = corner();
    drag([
      [6, 2],
      [4, 0.2],
    ]);
    expect(tool.options.getState().selection.toSorted()).toEqual(["w0", "w1"]);
  });

  test("a joint moves as one, and Shift pulls one end free", () => {
    const { drag, walls } = corner();
    drag([
      [5.05, 1],
      [6.1, 2.1],
    ]);
    expect(walls()).toEqual(["wall 1,1 6,2", "wall 5,4 6,2", "wall 8,8 9,8"]);
    drag(
      [
        [5.85, 1.97],
        [4, 1],
      ],
      { shift: true },
    );
    expect(walls()).toEqual(["wall 1,1 4,1", "wall 5,4 6,2", "wall 8,8 9,8"]);
  });

  test("a moved wall keeps hold of its neighbours", () => {
    const { drag, walls } = corner();
    drag([
      [5, 2.5],
      [7.2, 2.4],
    ]);
    expect(walls()).toEqual(["wall 1,1 7,1", "wall 7,1 7,4", "wall 8,8 9,8"]);
  });

  test("a wall shrunk to nothing goes, and one deleted by another GM mid-drag stays gone", () => {
    const { drag, hold, release, records, walls } = corner();
    drag([
      [9, 8],
      [8, 8],
    ]);
    hold([
      [5, 1],
      [6, 2],
    ]);
    records.apply([{ collection: "walls", id: "w0", after: undefined }]);
    release([6, 2]);
    expect(walls()).toEqual(["wall 5,4 6,2"]);
  });

  test("cover goes only on partial obstacles, and locks only on doors", () => {
    const { edited, all } = corner();
    changeKind(edited, ["w0"], "fence");
    changeKind(edited, ["w1"], "door");
    setCover(edited, ["w0", "w1", "w2"], 3);
    setDoors(edited, ["w0", "w1", "w2"], { locked: true });
    expect(all("walls").map(({ kind, cover, locked }) => [kind, cover, locked])).toEqual([
      ["fence", 3, undefined],
      ["door", undefined, true],
      ["wall", undefined, undefined],
    ]);
  });

  test("a door that play has touched is locked by command, and is truly secret once made so", () => {
    const { edited, records, sent } = gm({}, { walls: [[1, 1, 2, 1, "door"]] });
    records.set("doors", "w0", { scene: "s", open: true, locked: false, revealed: true });
    setDoors(edited, ["w0"], { locked: true });
    expect(sent).toEqual([{ type: "set-door", door: "w0", locked: true }]);
    const [id] = changeKind(edited, ["w0"], "secret-door");
    expect([...edited.ground.walls.all()]).toMatchObject([{ id, stopsSight: true, wall: { kind: "secret-door" } }]);
  });
});

test("narrow gaps are ringed and can be closed, while doorways and fences are left alone", () => {
  const walls = [
    [1, 1, 3, 1],
    [3.3, 1, 5, 1],
    [6, 1, 8, 1],
    [1, 5, 3, 5, "fence"],
    [3.2, 5, 5, 5, "fence"],
  ];
  const shop = gm({}, { walls });
  expect(shop.marks().filter(({ kind }) => kind === "circle")).toMatchObject([{ at: [3.15, 1], ink: "bad" }]);
  mend(shop.edited, flawsOn(shop.edited).gaps);
  expect(shop.walls()).toContain("wall 3,1 3.3,1");
  expect(shop.marks()).toEqual([]);
});

test("doors left with a wall across them, as when two GMs cut one wall, are pointed out and cut free", () => {
  const shop = gm(
    {},
    {
      walls: [
        [1, 4, 8, 4],
        [3, 4, 4, 4, "door"],
        [6, 4, 7, 4, "secret-door"],
      ],
    },
  );
  expect(flawsOn(shop.edited).blocked).toHaveLength(2);
  mend(shop.edited, flawsOn(shop.edited).blocked);
  expect(shop.walls()).toEqual(["door 3,4 4,4", "secret-door 6,4 7,4", "wall 1,4 3,4", "wall 4,4 6,4", "wall 7,4 8,4"]);
  expect(shop.marks()).toEqual([]);
});
