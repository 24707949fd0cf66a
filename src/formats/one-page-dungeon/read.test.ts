import { describe, expect, test } from "vitest";
import { Ground } from "../../map/ground";
import { described, dungeon, read } from "../formats.testkit";

/** The spaces that can be walked to from the square room, drawn as text. */
function reachable({ grid: spec, walls }, stops) {
  const ground = new Ground(spec);
  for (const [i, wall] of walls.entries()) ground.setWall(String(i), wall);
  const { grid } = ground;
  const reached = new Map([["2,3", [2, 3]]]);
  for (const space of reached.values()) {
    for (const next of grid.neighbours(space)) {
      const barred = ground.crossings(grid.centre(space), grid.centre(next), ({ wall }) => stops.includes(wall.kind));
      if (barred.length === 0) reached.set(String(next), next);
    }
  }
  return Array.from({ length: grid.rows }, (_, row) =>
    Array.from({ length: grid.columns }, (_, column) => (reached.has(`${column},${row}`) ? "." : "#")).join(""),
  );
}

const doorOfType = (type) => dungeon({ doors: [{ x: 0, y: 0, dir: { x: 1, y: 0 }, type }] });

describe("One Page Dungeon", () => {
  test("walls enclose the floor, and a rotunda meets its door", () => {
    const { plan } = read(dungeon());
    expect(plan).toMatchObject({ name: "The Twin Halls", fog: "sight" });
    // biome-ignore format: a map
    expect(reachable(plan, ["wall"])).toEqual([
      "###########",
      "######...##",
      "#...#.....#",
      "#.........#",
      "#...#.....#",
      "######...##",
      "###########",
    ]);
    expect(reachable(plan, ["wall", "door"])[3]).toBe("#...#######");
  });

  test.each([
    [0, []],
    [1, ["door 4.5,3 4.5,4"]],
    [2, []],
    [4, ["window 4.5,3 4.5,4"]],
    [6, ["secret-door 4,3 4,4"]],
    [7, ["door 4.5,3 4.5,4"]],
    [9, []],
  ])("a doorway of type %i", (type, barriers) => {
    expect(described(read(doorOfType(type)).plan.walls.filter(({ kind }) => kind !== "wall"))).toEqual(barriers);
  });

  test("a column is a ring of walls round its point", () => {
    const extra = read(dungeon({ columns: [{ x: -2, y: 0 }] })).plan.walls.filter(
      ({ from }) => Math.hypot(from[0] - 2, from[1] - 3) < 0.25,
    );
    expect(extra).toHaveLength(8);
  });

  test("water on the floor is difficult terrain", () => {
    const water = [
      { x: -3, y: -1 },
      { x: -3, y: -1 },
      { x: 0, y: 1 },
      { x: 1, y: -2 },
    ];
    expect(read(dungeon({ water })).plan.terrain).toEqual([{ at: [1, 2], kind: "water" }]);
  });

  test("the story, the room notes and the entrance are pinned", () => {
    expect(read(doorOfType(3)).plan.notes).toEqual([
      { at: [0.5, 1.5], text: "Nobody came back." },
      { at: [7.5, 3.5], text: "1. A dry well." },
      { at: [4.5, 3.5], text: "Entrance" },
    ]);
  });
});
