import { describe, expect, it } from "vitest";
import { terrainId } from "../../records/layout";
import { divided, hero, monster } from "../../table.testkit";
import { SightTable } from "../sight.testkit";

const ann = hero("ann", [2, 2]);
const dark = (scenario) => new SightTable(scenario, { lighting: "dark" });

describe("who is seen", () => {
  it.each([
    ["wall", false],
    ["door", false],
    ["secret-door", false],
    ["curtain", false],
    ["window", true],
    ["fence", true],
    ["barrier", true],
  ])("through a %s: %s", (kind, seen) => {
    const t = new SightTable({ walls: divided(kind), tokens: [ann, monster("orc", [12, 2])] });
    expect([t.seenTokens.includes("orc"), t.shows(12, 2), t.table.sight.partySeesPoint(t.scene, [12.5, 2.5])]).toEqual([
      seen,
      seen,
      seen,
    ]);
  });

  it("is shared by the party, the downed included", () => {
    const t = new SightTable({
      walls: divided("wall"),
      tokens: [ann, hero("bob", [10, 2], { down: true }), monster("orc", [14, 6])],
    });
    expect(t.seenTokens).toEqual(["ann", "bob", "orc"]);
  });

  it("leaves out a hidden token, which neither sees nor sheds light", () => {
    const t = dark({ tokens: [ann, hero("cat", [12, 2], { hidden: true }), monster("orc", [13, 2])] });
    t.edit("cat", { torch: 5 });
    expect([t.seenTokens, t.shows(12, 2), t.known("lights")]).toEqual([["ann"], false, []]);
    t.edit("cat", {}, { hidden: false });
    expect(t.seenTokens).toEqual(["ann", "cat", "orc"]);
  });

  it("takes in a large token by any of its spaces", () => {
    const t = new SightTable({ walls: divided("window"), tokens: [ann, monster("ogre", [12, 4], { size: 2 })] });
    expect(t.seenTokens).toEqual(["ann"]);
    t.put("ogre", [12, 0]);
    expect(t.seenTokens).toEqual(["ann", "ogre"]);
  });

  it.each(["square", "hex-pointy", "hex-flat", "none"])("is only the adjacent in the dark, on a %s grid", (kind) => {
    const grid = { kind, columns: 16, rows: 8, feet: 5 };
    const t = dark({ grid, tokens: [ann, monster("near", [3, 2]), monster("far", [4, 2])] });
    expect(t.seenTokens).toEqual(["ann", "near"]);
  });

  it("is all in a dim scene", () => {
    expect(new SightTable({ tokens: [ann, monster("orc", [15, 7])] }, { lighting: "dim" }).seenTokens).toContain("orc");
  });

  it.each(["torch", "darkvision"])("goes as far as a %s", (sense) => {
    const t = dark({ tokens: [ann, monster("near", [8, 2]), monster("far", [9, 2])] });
    t.edit("ann", { [sense]: 6 });
    expect([t.seenTokens, t.shows(8, 2), t.shows(9, 2)]).toEqual([["ann", "near"], true, false]);
  });

  it.each(["square", "hex-pointy", "hex-flat", "none"])(
    "is what a large token's torch lights, on a %s grid",
    (kind) => {
      const grid = { kind, columns: 16, rows: 8, feet: 5 };
      const t = dark({
        grid,
        tokens: [hero("ann", [2, 2], { size: 3 }), monster("near", [7, 3]), monster("far", [11, 3])],
      });
      expect(t.seenTokens).toEqual(["ann"]);
      t.edit("ann", { torch: 5 });
      expect([t.seenTokens, t.shows(7, 3), t.shows(11, 3)]).toEqual([["ann", "near"], true, false]);
    },
  );

  it("follows a monster's torch, and a light that the GM places and puts out", () => {
    const t = dark({ tokens: [ann, monster("orc", [14, 2]), monster("rat", [8, 6])] });
    t.edit("orc", { torch: 2 });
    expect([t.seenTokens, t.shows(8, 2)]).toEqual([["ann", "orc"], false]);
    t.put("orc", [9, 6]);
    expect(t.seenTokens).toEqual(["ann", "orc", "rat"]);
    t.edit("orc", { torch: 0 });
    expect([t.seenTokens, t.known("lights")]).toEqual([["ann"], []]);
    t.draw("lights", "lamp", { at: [7, 6.5], radius: 2 });
    expect([t.seenTokens, t.known("lights").length]).toEqual([["ann", "rat"], 1]);
    t.draw("lights", "lamp", { at: [7, 6.5], radius: 2, off: true });
    expect([t.seenTokens, t.known("lights")]).toEqual([["ann"], []]);
  });

  it("gets a light's glow from round a corner, but not the light", () => {
    const t = dark({ walls: [{ from: [8, 3], to: [8, 8] }], tokens: [ann, monster("orc", [10, 1])] });
    t.draw("lights", "lamp", { at: [10.5, 6.5], radius: 6 });
    expect([t.seenTokens, t.known("lights")]).toEqual([["ann", "orc"], []]);
  });

  it("leaves out what stands in darkness, which shows as darkness", () => {
    const terrain = [{ kind: "darkness", spaces: [[8, 2]] }];
    const t = new SightTable({ terrain, tokens: [ann, monster("shade", [8, 2]), monster("orc", [10, 2])] });
    expect([t.seenTokens, t.shows(8, 2), t.known("terrain")]).toEqual([
      ["ann", "orc"],
      false,
      [expect.objectContaining({ kind: "darkness" })],
    ]);
    t.edit("ann", { darkvision: 6 });
    expect([t.seenTokens, t.shows(8, 2)]).toEqual([["ann", "orc", "shade"], true]);
  });
});

describe("what is remembered", () => {
  it("is the ground along the whole path, even once the move is undone", () => {
    const t = new SightTable({
      walls: [
        { from: [0, 3], to: [6, 3] },
        { from: [7, 3], to: [16, 3] },
      ],
      tokens: [ann],
    });
    expect(t.shows(6, 7)).toBe(false);
    t.walk(t.ann, "ann", 10);
    expect([t.shows(6, 7), t.table.sight.partySeesPoint(t.scene, [6.5, 7.5])]).toEqual([true, false]);
    expect(t.undo(t.ann).ok).toBe(true);
    expect([t.token("ann").at, t.shows(6, 7)]).toEqual([[2, 2], true]);
  });

  it("is only the part of a wall that was seen", () => {
    const t = new SightTable({ walls: [...divided("window"), { from: [13.5, 0], to: [13.5, 8] }], tokens: [ann] });
    expect(t.seenWalls).toEqual(["wall 13.5,1.5 13.5,3.5", "wall 8,0 8,2", "wall 8,3 8,8", "window 8,2 8,3"]);
  });

  it("is nothing of a wall that is unlit, or lit only from behind", () => {
    const t = dark({ walls: divided("door"), tokens: [ann] });
    t.draw("lights", "lamp", { at: [9, 2.5], radius: 6 });
    expect(t.seenWalls).toEqual([]);
    expect(Math.max(...t.sightCorners.map(([x]) => x))).toBeLessThanOrEqual(4);
  });

  it("is doors, walls and terrain as last seen, without the monsters", () => {
    const t = new SightTable({
      walls: [...divided("door", { open: true }), { from: [0, 6], to: [8, 6] }],
      terrain: [{ kind: "rubble", spaces: [[4, 4]] }],
      tokens: [ann, monster("orc", [5, 5])],
    });
    t.draw("walls", "screen", { from: [4, 0], to: [4, 1], kind: "fence" });
    t.put("ann", [2, 7]);
    const remembered = [t.seenWalls, t.known("terrain")];
    t.door("door", { open: false });
    t.draw("walls", "screen", undefined);
    t.draw("terrain", terrainId(t.scene, [4, 4]), undefined);
    expect([t.seenTokens, t.shows(5, 5), t.seenWalls, t.known("terrain")]).toEqual([["ann"], true, ...remembered]);
    expect(t.seenWalls).toEqual(expect.arrayContaining(["door open 8,2 8,3", "fence 4,0 4,1"]));

    t.put("ann", [2, 2]);
    expect(t.seenWalls).toEqual(["door 8,2 8,3", "wall 0,6 8,6", "wall 8,0 8,2", "wall 8,3 8,8"]);
    expect([t.known("terrain"), t.table.all("staleWalls").size]).toEqual([[], 0]);
  });

  it("follows a wall that the GM moves in plain sight", () => {
    const t = new SightTable({ tokens: [ann] });
    t.draw("walls", "w", { from: [5, 1], to: [5, 4], kind: "wall" });
    t.draw("walls", "w", { from: [6, 1], to: [6, 4], kind: "wall" });
    expect(t.seenWalls).toEqual(["wall 6,1 6,4"]);
  });

  it("drops a wall that has gone once light from beyond shows its place", () => {
    const t = new SightTable({ tokens: [ann] });
    t.draw("walls", "w", { from: [8, 1], to: [8, 4], kind: "wall" });
    t.light("dark");
    t.draw("walls", "w", undefined);
    expect(t.seenWalls).toEqual(["wall 8,1 8,4"]);
    t.draw("lights", "lamp", { at: [10, 2.5], radius: 4 });
    expect(t.seenWalls).toEqual([]);
  });

  it("bars a player's move where the wall was seen, and says nothing of a lock", () => {
    const t = new SightTable({ walls: divided("door"), tokens: [ann] });
    t.door("door", { locked: true });
    expect(t.walk(t.ann, "ann", 7)).toMatchObject({ ok: false, code: "no-path" });
    expect(t.told(t.ann)).not.toContain('"locked"');
  });
});

describe("a secret door", () => {
  it.each(["sight", "uncovered"])("is unbroken wall until the GM reveals it, on a scene that starts as %s", (fog) => {
    const t = new SightTable({ walls: divided("secret-door"), tokens: [ann] }, { fog });
    expect(t.seenWalls).toEqual(["wall 8,0 8,8"]);
    expect(t.told(t.ann)).not.toContain(`"${t.wall("secret-door")}"`);
    t.door("secret-door", { revealed: true });
    expect(t.seenWalls).toEqual(["door 8,2 8,3", "wall 8,0 8,2", "wall 8,3 8,8"]);
    t.undo(t.gm);
    expect(t.seenWalls).toEqual(["wall 8,0 8,8"]);
  });

  it.each(["sight", "uncovered"])("stays a wall if it is opened out of sight, on a scene that starts as %s", (fog) => {
    const t = new SightTable(
      { walls: [...divided("secret-door"), { from: [0, 6], to: [8, 6] }], tokens: [ann] },
      { fog },
    );
    t.put("ann", [2, 7]);
    const before = t.seenWalls;
    t.door("secret-door", { open: true });
    expect(t.seenWalls).toEqual(before);
    t.put("ann", [2, 2]);
    expect(t.seenWalls).toEqual(["door open 8,2 8,3", "wall 0,6 8,6", "wall 8,0 8,2", "wall 8,3 8,8"]);
  });
});
