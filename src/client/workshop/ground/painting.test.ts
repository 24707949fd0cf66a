import { describe, expect, test } from "vitest";
import { workshop } from "../workshop.testkit";
import { terrainTool } from "./terrain";
import { saveZone, zoneTool } from "./zones";

/** Three by two spaces, with a door in its east side. */
const ROOM = [
  [1, 1, 4, 1],
  [4, 1, 4, 2],
  [4, 2, 4, 3, "door"],
  [4, 3, 1, 3],
  [1, 3, 1, 1],
];
const painted = ({ all }) =>
  all("terrain")
    .map(({ kind, at }) => `${kind} ${at}`)
    .sort();

describe("terrain", () => {
  test("a quick stroke skips no space, and is one step", async () => {
    const shop = workshop(terrainTool);
    shop.drag([
      [1.5, 1.5],
      [4.5, 1.5],
    ]);
    expect(painted(shop)).toEqual(["rubble 1,1", "rubble 2,1", "rubble 3,1", "rubble 4,1"]);
    await shop.undo();
    expect(painted(shop)).toEqual([]);
  });

  test("Escape during a stroke paints nothing", () => {
    const shop = workshop(terrainTool);
    shop.hold([
      [1.5, 1.5],
      [4.5, 1.5],
    ]);
    shop.tool.cancel();
    expect(shop.marks()).toEqual([]);
    shop.release([4.5, 1.5]);
    expect(painted(shop)).toEqual([]);
  });

  test.each([
    ["square", 25],
    ["hex-pointy", 19],
    ["hex-flat", 19],
    ["none", 21],
  ])("on a %s grid, a brush five wide covers %i spaces", (kind, count) => {
    const { set, click, all } = workshop(terrainTool, { kind });
    set({ size: 5 });
    click([5.5, 4.5]);
    expect(all("terrain")).toHaveLength(count);
  });

  test("nothing is painted off the map", () => {
    const shop = workshop(terrainTool);
    shop.drag([
      [-3, 0.5],
      [0.5, 0.5],
    ]);
    expect(painted(shop)).toEqual(["rubble 0,0"]);
  });

  test.each(["square", "none"])("on a %s grid, a fill stops at walls, open doors and other terrain", (kind) => {
    const shop = workshop(terrainTool, { kind, walls: ROOM });
    shop.records.set("doors", "w2", { scene: "s", open: true, locked: false, revealed: false });
    shop.drag([
      [1.5, 1.5],
      [1.5, 2.5],
    ]);
    shop.set({ mode: "fill", kind: "growth" });
    shop.click([3.5, 2.5]);
    expect(painted(shop)).toEqual(["growth 2,1", "growth 2,2", "growth 3,1", "growth 3,2", "rubble 1,1", "rubble 1,2"]);
  });

  test("the eraser clears, and clearing nothing is no step", async () => {
    const shop = workshop(terrainTool);
    shop.drag([
      [1.5, 1.5],
      [2.5, 1.5],
    ]);
    shop.set({ mode: "erase" });
    shop.click([1.5, 1.5]);
    shop.click([8.5, 8.5]);
    expect(painted(shop)).toEqual(["rubble 2,1"]);
    await shop.undo();
    expect(painted(shop)).toHaveLength(2);
  });
});

describe("zones", () => {
  const pit = { name: "Pit", check: "fall", choices: { feet: 20 } };

  test("painting with no zone says what to do", () => {
    const { click, client } = workshop(zoneTool);
    click([1.5, 1.5]);
    expect(client.ui.getState().toasts[0].text).toContain("New zone");
  });

  test("the chosen zone is filled and erased, and keeps its spaces when edited", () => {
    const { edited, set, click, drag, all } = workshop(zoneTool, { walls: ROOM });
    saveZone(edited, { ...pit, name: "Other" });
    const chosen = saveZone(edited, pit);
    set({ chosen, mode: "fill" });
    click([1.5, 1.5]);
    set({ mode: "erase" });
    drag([
      [1.5, 1.5],
      [3.5, 1.5],
    ]);
    saveZone(edited, { ...pit, choices: { feet: 30 } }, chosen);
    expect(all("zones").map(({ spaces, choices }) => [spaces.toSorted().join(" "), choices.feet])).toEqual([
      ["", 20],
      ["1,2 2,2 3,2", 30],
    ]);
  });
});

test("a space keeps its surface, its difficult ground and its height apart", () => {
  const w = workshop(terrainTool);
  const paint = (options) => {
    w.set(options);
    w.click([2.5, 2.5]);
    const { scene: _, at: __, ...painted } = w.all("terrain")[0] ?? {};
    return painted;
  };
  expect([{ kind: "grass" }, { kind: "water" }, { kind: "height", height: 3 }].map(paint).at(-1)).toEqual({
    surface: "grass",
    kind: "water",
    height: 3,
  });
  expect(paint({ kind: "road" })).toEqual({ surface: "road", height: 3 });
  expect([paint({ kind: "pit" }), paint({})]).toEqual(Array(2).fill({ surface: "pit", height: 1 }));
  expect(paint({ mode: "erase" })).toEqual({});
});
