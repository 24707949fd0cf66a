import { describe, expect, it } from "vitest";
import { terrainId } from "../../records/layout";
import { divided, hero, monster } from "../../table.testkit";
import { rectangle, SightTable } from "../sight.testkit";
import { shownWithMargin } from "./shown";

const tokens = [hero("ann", [2, 2]), monster("near", [5, 2]), monster("far", [12, 2])];
const beyond = [...divided("secret-door"), { from: [8, 2], to: [11, 2] }, { from: [8, 3], to: [11, 3] }];

describe("how a scene starts", () => {
  it("covered, shows nothing but the party until the GM reveals it", () => {
    const t = new SightTable({ walls: divided("window"), tokens }, { fog: "covered" });
    expect([t.seenTokens, t.seenWalls, t.known("fog"), t.sightCorners]).toEqual([["ann"], [], [], []]);
    t.paint(true, {
      kind: "brush",
      points: [
        [4, 2.5],
        [6, 2.5],
      ],
      radius: 1,
    });
    expect([t.seenTokens, t.shows(5, 2), t.shows(5, 5), t.seenWalls]).toEqual([["ann", "near"], true, false, []]);
    expect(t.sightCorners.every(([x, y]) => x >= 3 && x <= 7 && y >= 1.5 && y <= 3.5)).toBe(true);
  });

  it("uncovered, shows all the ground as the GM changes it, and tokens by sight", () => {
    const t = new SightTable({ walls: divided("wall"), tokens }, { fog: "uncovered" });
    t.draw("walls", "w", { from: [14, 0], to: [14, 5], kind: "wall" });
    t.draw("walls", "w", { from: [14, 0], to: [14, 3], kind: "wall" });
    t.draw("terrain", terrainId(t.scene, [15, 7]), { at: [15, 7], kind: "growth" });
    expect([t.seenTokens, t.shows(15, 7), t.known("terrain").length]).toEqual([["ann", "near"], true, 1]);
    expect(t.seenWalls).toEqual(["wall 14,0 14,3", "wall 8,0 8,8"]);
  });
});

describe("the GM's brush", () => {
  it.each(["sight", "uncovered"])("hides ground in plain sight, and all on it, on a scene that starts as %s", (fog) => {
    const walls = [{ from: [5, 5], to: [15, 5], kind: "fence" }];
    const t = new SightTable({ walls, terrain: [{ kind: "rubble", spaces: [[12, 6]] }], tokens }, { fog });
    t.paint(false, rectangle(10, 0, 16, 8));
    t.walk(t.ann, "ann", 1);
    expect([t.seenTokens, t.shows(12, 2), t.known("terrain")]).toEqual([["ann", "near"], false, []]);
    expect(t.seenWalls).toEqual(["fence 5,5 10.125,5"]);
    expect(Math.max(...t.sightCorners.map(([x]) => x))).toBe(10);
  });

  it("reveals a room with its walls, but not its monsters or the walls behind it", () => {
    const t = new SightTable({ walls: beyond, tokens: [monster("near", [5, 2])] });
    t.paint(true, { kind: "room", at: [3, 3] });
    expect([t.seenTokens, t.shows(7, 7), t.shows(8, 2), t.seenWalls]).toEqual([[], true, false, ["wall 8,0 8,8"]]);
  });

  it("can be undone after later moves, which keep what they explored", () => {
    const t = new SightTable({ walls: beyond, tokens });
    t.paint(true, rectangle(0, 0, 16, 8));
    const reveal = t.lastCommand;
    expect([t.shows(12, 2), t.seenWalls.length]).toEqual([true, 3]);
    t.walk(t.ann, "ann", 2);
    expect(t.undo(t.gm, reveal).ok).toBe(true);
    expect([t.shows(12, 2), t.shows(7, 7), t.seenWalls]).toEqual([false, true, ["wall 8,0 8,8"]]);
  });

  it("refuses a stroke that is off the map", () => {
    const t = new SightTable({ tokens });
    const command = { type: "paint-fog", scene: t.scene, reveal: true, shape: rectangle(-9_000, -9_000, -1, -1) };
    expect(t.try(t.gm, command)).toMatchObject({ code: "off-map" });
  });
});

describe("explored ground", () => {
  function exploredBothSides() {
    const t = new SightTable({ walls: [...divided("wall"), { from: [14, 4], to: [14, 6] }], tokens });
    t.put("ann", [12, 5]);
    t.put("ann", [2, 2]);
    return t;
  }

  it("is forgotten by a reset, and comes back with its undoing, even after a move", () => {
    const t = exploredBothSides();
    const walls = t.seenWalls;
    t.reset("sight");
    const reset = t.lastCommand;
    expect([t.shows(12, 5), t.shows(7, 7), t.seenWalls]).toEqual([false, true, ["wall 8,0 8,8"]]);
    t.walk(t.ann, "ann", 1);
    t.undo(t.gm, reset);
    expect([t.shows(12, 5), t.seenWalls]).toEqual([true, walls]);
    t.undo(t.gm);
    expect(t.shows(12, 5)).toBe(false);
  });

  it("goes with a deleted scene, and comes back with it", () => {
    const t = exploredBothSides();
    t.paint(false, rectangle(0, 6, 3, 8));
    const before = t.view(t.ann);
    t.do(t.gm, { type: "delete-scene", scene: t.scene });
    expect(Object.values(t.snapshot()).filter((record) => record.scene === t.scene)).toEqual([]);
    t.undo(t.gm);
    expect(t.view(t.ann)).toEqual(before);
  });

  it("keeps to the same part of the picture when the grid changes", () => {
    const t = new SightTable({ walls: divided("wall"), tokens });
    const regrid = (columns, pixels) =>
      t.do(t.gm, {
        type: "regrid-scene",
        scene: t.scene,
        grid: { kind: "square", columns, rows: columns / 2, feet: 5 },
        picture: { id: "p", width: 1600, height: 800, pixels, origin: [0, 0] },
      });
    regrid(16, 100);
    t.paint(true, rectangle(14, 6, 16, 8));
    regrid(8, 200);
    expect([t.shows(3, 3), t.shows(4, 1), t.shows(6, 3), t.shows(7, 3), t.seenWalls]).toEqual([
      true,
      false,
      false,
      true,
      ["wall 4,0 4,4"],
    ]);
  });

  it("lets the picture show less than half a space past a wall", () => {
    const t = new SightTable({ walls: divided("wall"), tokens });
    const picture = shownWithMargin(t.table, t.scene, { left: 0, top: 0, right: 16, bottom: 8 });
    expect([picture.holds([8.3, 4]), picture.holds([8.49, 4])]).toEqual([true, false]);
  });
});
