import { describe, expect, test } from "vitest";
import { createGrid } from "../../map/grid";
import { Ground } from "../../map/ground";
import { farEndOf } from "../../map/stairs";
import { TestTable } from "../../table/table.testkit";
import { PIECE_DEFAULTS } from "../../tokens/piece";
import { cheapestRoute } from "../../tokens/route";
import { described, foundry, read, refusalOf, rounded } from "../formats.testkit";

const C = [100, 100, 100, 200];
const lightAt = (x, y) => ({ x, y, config: { dim: 10 } });

describe("versions", () => {
  const size = { name: "Cellar", width: 800, height: 500, padding: 0.25 };
  const c = [290, 280, 290, 380];
  const walls = [{ c, move: 20, sight: 20 }];
  const lights = [{ x: 440, y: 430, config: { dim: 20, bright: 10, color: "#FFAD58" } }];
  const grid = { size: 100, type: 1, distance: 10, units: "ft" };
  const old = { grid: 100, gridDistance: 10, gridUnits: "ft", img: "maps/a%20b.png", shiftX: 10, shiftY: 20 };

  test.each([
    [
      "0.7",
      { ...old, walls: [{ c, move: 1, sense: 1 }], lights: [{ x: 440, y: 430, dim: "20", tintColor: "#ffad58" }] },
    ],
    ["9", { ...old, gridType: 1, walls, lights }],
    ["12", { grid, background: { src: "maps/a%20b.png", offsetX: 10, offsetY: 20 }, walls, lights }],
    [
      "14",
      { grid, shiftX: 10, shiftY: 20, levels: [{ _id: "l", background: { src: "maps/a%20b.png" } }], walls, lights },
    ],
  ])("version %s reads as the same scene", (_, keys) => {
    const map = read({ ...size, ...keys });
    expect(map).toMatchObject({ format: "foundry", wantsPicture: "a b.png", frame: { size: [8, 5], pixels: 100 } });
    expect(rounded(map.frame.origin)).toEqual([-0.1, -0.2]);
    expect(map.plan.grid).toEqual({ kind: "square", columns: 8, rows: 5, feet: 10 });
    expect(described(map.plan.walls)).toEqual(["wall 0.9,0.8 0.9,1.8"]);
    expect(map.plan.lights).toMatchObject([{ radius: 2, color: "#ffad58" }]);
    expect(rounded(map.plan.lights[0].at)).toEqual([2.4, 2.3]);
  });

  test("each level is a scene, with its own walls and picture", () => {
    const levels = ["cellar", "attic"].map((_id) => ({ _id, name: _id, background: { src: `${_id}.png` } }));
    const onLevels = [
      { c: C, levels: ["cellar"] },
      { c: [300, 100, 300, 200], levels: ["attic"] },
    ];
    const file = foundry({ name: "Mill", levels, initialLevel: "attic", walls: onLevels });
    const map = read(file);
    expect([map.plan.name, map.otherLevels]).toEqual(["Mill: attic", ["Mill: cellar"]]);
    const cellar = read(file, "", "Mill: cellar");
    expect([cellar.wantsPicture, ...described(cellar.plan.walls)]).toEqual(["cellar.png", "wall 1,1 1,2"]);
    expect([map.wantsPicture, ...described(map.plan.walls)]).toEqual(["attic.png", "wall 3,1 3,2"]);
  });

  test.each([
    { type: "polygon", points: [200, 100, 300, 100, 300, 200, 200, 200] },
    { type: "rectangle", x: 200, y: 100, width: 100, height: 100 },
    { type: "circle", x: 250, y: 150, radius: 50 },
  ])("a $type that changes level joins the floors, however often they are imported", (shape) => {
    const levels = [20, 0, 10].map((bottom) => ({ _id: `l${bottom}`, name: `${bottom}`, elevation: { bottom } }));
    const regions = [{ _id: "well", levels: [], shapes: [shape], behaviors: [{ type: "changeLevel" }] }];
    const file = foundry({ name: "Mill", levels, regions });
    const t = new TestTable({});
    const add = (floor) => t.do(t.gm, { type: "add-scene", plan: read(file, "", `Mill: ${floor}`).plan }).ids[0];
    for (const [top, ground, middle] of [[20, 0, 10].map(add), [20, 0, 10].map(add)]) {
      const ends = t.table.all("stairs");
      const ways = [...t.table.on("stairs", middle)].map(([id, { name, at }]) => [name, at, farEndOf(ends, id).scene]);
      expect(ways).toEqual([
        ["Stairs up", [2, 1], top],
        ["Stairs down", [2, 1], ground],
      ]);
    }
  });
});

describe("walls", () => {
  test.each([
    [{ move: 20, sight: 0 }, "window"],
    [{ move: 20, sight: 30 }, "window"],
    [{ move: 20, sight: 0, door: 1, ds: 1 }, "window open"],
    [{ move: 0, sight: 20 }, "curtain"],
    [{ move: 0, sight: 20, dir: 1 }, "curtain"],
    [{ move: 20, sight: 10 }, "wall"],
    [{ move: 1, sense: 0 }, "window"],
    [{ move: 20, sight: 20, door: 1, ds: 2 }, "door locked"],
    [{ move: 20, sight: 20, door: 2 }, "secret-door"],
    [{ move: 0, sight: 0 }, ""],
  ])("%j becomes %j", (keys, kind) => {
    const { walls } = read(foundry({ walls: [{ c: C, ...keys }] })).plan;
    expect(described(walls).join().replace(" 1,1 1,2", "")).toBe(kind);
  });

  test("the summary counts limited and one-way walls", () => {
    const { remarks } = read(
      foundry({
        walls: [
          { c: C, sight: 10 },
          { c: [0, 0, 0, 50], sense: 2, dir: 2 },
        ],
      }),
    );
    expect(remarks).toEqual([
      "Made 2 walls with limited sight stop sight fully.",
      "Made 1 one-way wall hold both ways.",
    ]);
  });
});

describe("grids", () => {
  test("the margin is rounded as Foundry rounds it", () => {
    const scene = foundry({
      width: 2100,
      height: 2100,
      padding: 0.25,
      grid: { size: 75 },
      lights: [lightAt(675, 675)],
    });
    expect(read(scene).plan.lights[0].at).toEqual([1, 1]);
  });

  // Each point is the centre of a hex on Foundry's canvas, at 100 pixels from centre to centre.
  const [down, across] = [100 / Math.sqrt(3) + 4 * 50 * Math.sqrt(3), 500];
  test.each([
    [2, "hex-pointy", [across, down]],
    [3, "hex-pointy", [across + 50, down]],
    [4, "hex-flat", [down, across]],
    [5, "hex-flat", [down, across + 50]],
  ])("on grid type %i, Foundry's hexes are ours", (type, kind, centre) => {
    const grids = [{ grid: { size: 100, type } }, { grid: 200 / Math.sqrt(3), gridType: type }];
    for (const [keys, padding] of grids.flatMap((grid) => [0, 0.1, 0.25].map((margin) => [grid, margin]))) {
      const { plan, frame } = read(
        foundry({ ...keys, width: 900, height: 900, padding, lights: [lightAt(...centre)] }),
      );
      const grid = createGrid(plan.grid);
      const [{ at }] = plan.lights;
      expect([grid.kind, rounded([frame.pixels])]).toEqual([kind, [100]]);
      expect(rounded(at)).toEqual(rounded(grid.centre(grid.spaceAt(at))));
    }
  });

  test("an odd number of margin rows keeps the picture's first hex whole", () => {
    const { frame } = read(foundry({ width: 1000, height: 1000, padding: 0.25, grid: { size: 100, type: 3 } }));
    expect(rounded(frame.origin)).toEqual([0, 0]);
  });

  test("a gridless scene starts at its picture's corner", () => {
    const map = read(foundry({ grid: { size: 100, type: 0 }, shiftX: 30, walls: [{ c: C }] }));
    expect([map.plan.grid.kind, map.frame.origin]).toEqual(["none", [0, 0]]);
    expect(described(map.plan.walls)).toEqual(["wall 1.3,1 1.3,2"]);
  });

  test.each([
    [2, "yd", 6, "yards", 0],
    [1.5, "m", 5, "metres", 0],
    [3, "km", 10_000, "kilometres", 0],
    [12, "miles", 63_360, "miles", 0],
    [15, "ft", 15, undefined, 0],
    [1, "sq", 5, undefined, 1],
    [1e6, "mi", 5, undefined, 1],
  ])("%d %s is %d feet, shown in %s", (distance, units, feet, unit, guesses) => {
    const map = read(foundry({ grid: { size: 100, distance, units }, walls: [{ c: C }] }));
    expect([map.plan.grid.feet, map.plan.grid.unit, map.remarks.length]).toEqual([feet, unit, guesses]);
  });

  test("an unknown grid type is named", () => {
    expect(refusalOf(foundry({ grid: { size: 100, type: 9 } }))).toContain("grid type 9");
  });
});

describe("a compendium", () => {
  const text = [
    foundry({ _id: "a", name: "Draft" }),
    foundry({ _id: "b", name: "Attic", background: { src: "x/top.webp" } }),
    foundry({ _id: "c", name: "Gone" }),
    foundry({ _id: "a" }),
    { _id: "c", $$deleted: true },
  ]
    .map((entry) => `${JSON.stringify(entry)}\r\n`)
    .join("");

  test("lists its scenes as they last stood", () => {
    expect(read(text)).toMatchObject({ scenes: ["Cellar", "Attic"], plan: { name: "Cellar" } });
  });

  test.each(["Attic", "top.png", "Top.PNG"])("gives the scene that %s picks", (wanted) => {
    expect(read(text, "scenes.db", wanted).plan.name).toBe("Attic");
  });

  test("gives the scene of that name ahead of one whose picture has it", () => {
    const scenes = [foundry({ name: "Attic by night", background: { src: "Attic.webp" } }), foundry({ name: "Attic" })];
    expect(read(scenes, "scenes.db", "Attic").plan.name).toBe("Attic");
  });

  test("names a damaged line", () => {
    expect(refusalOf(`${text}{"_id":`)).toBe("Line 6 isn't valid JSON: it is cut short.");
  });
});

test.each([1, 2, 3, 4, 5])("no token steps round a wall that crosses the picture, on grid type %i", (type) => {
  const crosses = (side, c) => {
    const { plan } = read(foundry({ width: side, height: side, grid: { size: 100, type }, walls: c ? [{ c }] : [] }));
    const ground = new Ground(plan.grid);
    for (const [id, wall] of plan.walls.entries()) ground.setWall(String(id), wall);
    return Boolean(cheapestRoute(ground, { ...PIECE_DEFAULTS, id: "a", side: "party", at: [0, 0] }, [4, 4]));
  };
  for (let side = 500; side < 600; side += 10) {
    expect(crosses(side)).toBe(true);
    for (const at of [188, 230, 275]) {
      expect([crosses(side, [-50, at, side, at]), crosses(side, [at, -50, at, 900])]).toEqual([false, false]);
    }
  }
});

test("an Adventure gives its scenes, alone or as a line of a compendium", () => {
  const adventure = (_id, ...scenes) => JSON.stringify({ _id, name: "Tale", actors: [], scenes });
  expect(read(adventure("a", foundry({ name: "Old mill" }))).plan.name).toBe("Old mill");
  const lines = [
    adventure("a", foundry({ name: "Draft" })),
    adventure("b", foundry({ width: 300 })),
    adventure("a", foundry(), foundry({ name: "Attic" })),
  ];
  expect(read(lines.join("\n"), "", "Cellar (2)")).toMatchObject({
    scenes: ["Cellar", "Attic", "Cellar (2)"],
    plan: { name: "Cellar (2)", grid: { columns: 3 } },
  });
});

test.each([
  ["before version 9", { move: 1, sense: 1 }, "wall 10,0 10,10"],
  ["since version 9", { move: 20, sight: 20 }, "wall 9,0 9,10"],
])("the margin is rounded as Foundry did %s", (_, senses, wall) => {
  const walls = [{ c: [1800, 225, 1800, 975], ...senses }];
  const map = read({ width: 4200, height: 750, padding: 0.25, grid: 75, walls });
  expect(described(map.plan.walls)).toEqual([wall]);
});
