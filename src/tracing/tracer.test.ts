import { describe, expect, it } from "vitest";
import { createGrid } from "../map/grid";
import { circle, lengthOf, loop } from "../map/segments";
import { sampleSize } from "./cells";
import { findGaps, findRooms } from "./gaps-and-rooms";
import { CRYPT, paintCrypt, shareOn, tracerOf, wall } from "./tracing.testkit";

const crypt = await paintCrypt();
const tracer = await tracerOf(crypt);
const ask = (more?, of = tracer) =>
  of.propose({ walls: CRYPT.examples, struck: [], doors: [], grid: "square", ...more });
const BOX = { left: 0, top: 0, right: 12, bottom: 10 };

describe("a proposal", () => {
  it("has the other walls and no furniture, in few pieces that close every room", () => {
    const { walls, gaps, rooms } = ask();
    expect(shareOn(CRYPT.walls, [...walls, ...CRYPT.examples])).toBeGreaterThan(0.99);
    expect(shareOn(walls, CRYPT.walls)).toBeGreaterThan(0.99);
    expect(shareOn(CRYPT.examples, walls, 0.04)).toBeLessThan(0.05);
    expect(walls.length).toBeLessThan(30);
    expect([gaps.length, rooms.length]).toEqual([0, 4]);
  });

  it("puts walls that follow the grid exactly on it, one to a side", () => {
    const vault = ask().walls.filter(({ from }) => from[0] > 6 && from[1] > 5.5);
    expect(vault.map(({ from, to }) => [String(from), String(to)].sort().join(" ")).sort()).toEqual([
      "11,6 11,9",
      "11,6 7,6",
      "11,9 7,9",
      "7,6 7,9",
    ]);
  });

  it("leaves walls where they lie on a gridless scene, wherever the picture is", async () => {
    const shift = ({ from, to }) => wall(from[0] + 3.12, from[1] - 2, to[0] + 3.12, to[1] - 2);
    const moved = await tracerOf(crypt, { ...CRYPT.picture, origin: [3.12, -2] });
    const { walls, rooms } = ask({ walls: CRYPT.examples.map(shift), grid: "none" }, moved);
    expect(shareOn(walls, CRYPT.walls.map(shift), 0.1)).toBeGreaterThan(0.9);
    expect(rooms).toHaveLength(4);
  });

  it("takes the corners of hexes where the walls follow them", async () => {
    const grid = createGrid({ kind: "hex-pointy", columns: 12, rows: 10, feet: 5 });
    const [first, ...rest] = [
      [2, 2],
      [6, 3],
      [8, 7],
    ].map((space) => grid.corners(space));
    const shapes = [first, ...rest].map(
      (points) => `<polygon points="${points.join(" ")}" fill="none" stroke="#111" stroke-width=".12"/>`,
    );
    const hexes = await tracerOf(await paintCrypt(`<rect width="12" height="10" fill="#ddd"/>${shapes.join("")}`));
    const { walls } = ask({ walls: loop(first).map((side) => ({ ...side, kind: "wall" })), grid: "hex-pointy" }, hexes);
    expect(shareOn(rest.flatMap(loop), walls, 0.001)).toBe(1);
  });

  it("offers the door, and taking it cuts that wall and moves no other", () => {
    const before = ask();
    const [door, ...others] = before.likelyDoors;
    expect(shareOn([CRYPT.door], [door])).toBe(1);
    expect(others.length).toBeLessThan(4);
    const after = ask({ doors: [door] });
    expect(shareOn(after.walls, before.walls, 0.001)).toBe(1);
    expect(shareOn([door], after.walls, 0.01)).toBe(0);
    expect([after.likelyDoors, after.rooms.length]).toEqual([others, 4]);
  });

  it("learns from a wall that is drawn, and from one that is struck out", async () => {
    const [hedges, beams] = [
      [wall(8, 1, 8, 5), wall(9, 6, 9, 9)],
      [wall(5, 1, 5, 5), wall(10, 1, 10, 5)],
    ];
    const paint = (walls, ink, width) =>
      `<path d="${walls.map(({ from, to }) => `M${from}L${to}`).join("")}" stroke="${ink}" stroke-width="${width}"/>`;
    const mixed = await tracerOf(
      await paintCrypt(paint(hedges, "#7fd060", 0.25) + paint(beams, "#1c1c20", 0.3) + paint(beams, "#857fb0", 0.16)),
    );
    const first = ask({}, mixed).walls;
    expect(shareOn([hedges[1]], first)).toBeLessThan(0.3);
    expect(shareOn([beams[1]], first)).toBeGreaterThan(0.9);
    const taught = ask({ walls: [...CRYPT.examples, hedges[0]], struck: [beams[0]] }, mixed).walls;
    expect(shareOn([hedges[1]], taught)).toBeGreaterThan(0.9);
    expect(shareOn(beams, taught)).toBeLessThan(0.3);
  });

  it.each([[[]], [[wall(2, 1, 6, 1, "window")]], [[wall(40, 40, 44, 40)]]])(
    "needs a solid wall on the picture, not %j",
    (walls) => {
      expect(ask({ walls })).toMatchObject({ code: "no-examples" });
    },
  );

  it("is empty for a blank picture", async () => {
    const blank = await tracerOf(await paintCrypt('<rect width="12" height="10" fill="#ddd"/>'));
    expect(ask({ walls: [wall(3, 3, 7, 3)] }, blank).walls).toEqual([]);
  });
});

describe("a freehand stroke", () => {
  const follow = (points, walls = []) => tracer.follow({ points, walls, grid: "square", learnt: false });

  it("keeps to the picture's edge though the hand wavers, and closes its ring", () => {
    const shaky = circle([3.5, 7.5], 1.25, 40).map(([x, y], i) => [x + 0.15 * Math.sin(i), y]);
    const walls = follow([...shaky, shaky[0]]);
    expect(shareOn(loop(shaky), CRYPT.wellEdge)).toBeLessThan(0.7);
    expect(shareOn(walls, CRYPT.wellEdge)).toBeGreaterThan(0.9);
    expect(walls.length).toBeLessThan(20);
    expect(findRooms(walls, BOX)).toHaveLength(1);
  });

  it("joins the walls that it starts and ends on, and makes nothing off the picture", () => {
    const sides = [wall(7, 6, 7, 9), wall(11, 6, 11, 9), wall(7, 9, 11, 9)];
    expect(
      findRooms(
        [
          ...sides,
          ...follow(
            [
              [7, 6],
              [9, 6.2],
              [11, 6],
            ],
            sides,
          ),
        ],
        BOX,
      ),
    ).toHaveLength(1);
    expect(
      follow([
        [20, 20],
        [25, 20],
      ]),
    ).toEqual([]);
  });
});

describe("gaps", () => {
  const open = [wall(1, 1, 5, 1), wall(5, 1, 5, 5), wall(5, 5, 1, 5), wall(1, 5, 1, 4), wall(1, 1, 1, 2)];

  it("run between loose ends, and closing one makes a room", () => {
    const gaps = findGaps(open, BOX);
    expect(gaps.map(lengthOf)).toEqual([2]);
    expect([open, [...open, ...gaps]].map((walls) => findRooms(walls, BOX).length)).toEqual([0, 1]);
  });

  it("aren't found at the picture's edge, or where a wall overshoots a joint", () => {
    const corner = [wall(0, 2, 2.3, 2), wall(2, 2, 2, 0)];
    expect([findGaps(corner, BOX).length, findRooms(corner, BOX).length]).toEqual([0, 1]);
  });
});

it.each([
  [20_000, 20_000, 40],
  [20_000, 20_000, 140],
  [20_000, 1, 40],
])("a picture of %i × %i at %i a space is traced at a bounded size", (width, height, pixels) => {
  const sample = sampleSize({ width, height, pixels, origin: [0, 0] });
  expect(sample.width * sample.height).toBeLessThanOrEqual(4_000_000);
  expect(sample.height).toBeGreaterThan(0);
});
