import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cornersOf } from "../../map/box";
import { distanceToSegment } from "../../map/plane";
import type { Point } from "../../map/units";
import { Cells } from "./cells";
import { readOutlines, writeOutlines } from "./outline-text";
import { addStroke, columnMiddle, fillPolygons, rowMiddle } from "./raster";
import { roomAround } from "./room";
import { outlinesOf } from "./trace";

const BOX = { left: -4, top: -1, right: 12, bottom: 9 };
const ALL = Array.from({ length: 128 * 80 }, (_, i) => [(i % 128) - 32, Math.floor(i / 128) - 8] as const);
const listed = (cells: Cells) => ALL.filter(([x, y]) => cells.has(x, y)).join(" ");
const point = fc
  .tuple(fc.integer({ min: -500, max: 1300 }), fc.integer({ min: -200, max: 1000 }))
  .map(([x, y]): Point => [x / 100, y / 100]);
const stroke = fc.tuple(point, point, fc.constantFrom(0.1, 0.6, 2.5));
const blob = (box = BOX) =>
  fc
    .array(stroke, { maxLength: 4 })
    .map((strokes) => strokes.reduce((cells, parts) => addStroke(cells, ...parts), Cells.over(box)));
const RUNS = { numRuns: 40 };

describe("cells", () => {
  it("read back from their text", () => {
    fc.assert(
      fc.property(blob(), (cells) => listed(cells.blank().read(cells.toText())) === listed(cells)),
      RUNS,
    );
  });

  it("find the next that is in or out, across words", () => {
    const cells = Cells.over({ left: 0, top: 0, right: 16, bottom: 1 });
    cells.addRun(2, 31, 70);
    expect([cells.nextIn(2, 0, 128), cells.nextIn(2, 40, 128), cells.nextIn(2, 0, 20)]).toEqual([31, 40, 20]);
    expect([cells.nextIn(2, 70, 128), cells.nextIn(2, 31, 128, false), cells.nextIn(99, 5, 9, false)]).toEqual([
      128, 70, 5,
    ]);
  });

  it("write a rectangle in a few characters", () => {
    const room = fillPolygons(Cells.over(BOX), [cornersOf({ left: 1, top: 1, right: 7, bottom: 6 })]);
    expect(room.toText().length).toBeLessThanOrEqual(8);
  });

  it("add, remove and keep across different frames", () => {
    fc.assert(
      fc.property(blob(), blob({ left: 3, top: 2, right: 20, bottom: 7 }), (a, b) => {
        const where = (test: (inA: boolean, inB: boolean) => boolean) =>
          ALL.filter(([x, y]) => test(a.has(x, y), b.has(x, y))).join(" ");
        expect(listed(a.copy().add(b))).toBe(where((p, q) => p || q));
        expect(listed(a.copy().remove(b))).toBe(where((p, q) => p && !q));
        expect(listed(a.copy().keep(b))).toBe(where((p, q) => p && q));
        expect(a.meets(b)).toBe(where((p, q) => p && q) !== "");
        expect(a.covers(b)).toBe(where((p, q) => !p && q) === "");
      }),
      RUNS,
    );
  });

  it("take from a stroke all within its radius", () => {
    fc.assert(
      fc.property(stroke, ([from, to, radius]) => {
        const near = ALL.filter(([x, y]) => distanceToSegment([columnMiddle(x), rowMiddle(y)], from, to) < radius);
        expect(listed(addStroke(Cells.over(BOX), from, to, radius))).toBe(near.join(" "));
      }),
      RUNS,
    );
  });

  it("have outlines that stray from them only at their edges", () => {
    fc.assert(
      fc.property(blob(), (cells) => {
        const redrawn = fillPolygons(cells.blank(), readOutlines(writeOutlines(outlinesOf(cells))));
        const atEdge = (x: number, y: number) =>
          [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => cells.has(x + dx, y + dy) !== cells.has(x, y)));
        expect(ALL.filter(([x, y]) => redrawn.has(x, y) !== cells.has(x, y) && !atEdge(x, y))).toEqual([]);
      }),
      RUNS,
    );
  });

  it("outline a slanted shape with a few corners, not with steps", () => {
    // biome-ignore format: one shape
    const [outline] = outlinesOf(fillPolygons(Cells.over(BOX), [[[0, 0], [11, 2], [3, 8]]]));
    expect(outline.length).toBeLessThan(8);
  });
});

describe("a room", () => {
  const chain = (...points: Point[]) => points.slice(1).map((to, i) => ({ from: points[i], to }));
  const map = { left: 0, top: 0, right: 12, bottom: 9 };

  it("is filled round corners and pillars, and no further than its walls", () => {
    const outer: Point[] = [
      [1, 1],
      [10, 1],
      [10, 8],
      [7, 8],
      [7, 3.3],
      [4, 3],
      [3.5, 8],
      [1, 7],
    ];
    const pillar = cornersOf({ left: 2, top: 2, right: 3, bottom: 3 });
    const room = roomAround([...chain(...outer, outer[0]), ...chain(...pillar, pillar[0])], [9, 7], map);
    expect(listed(room)).toBe(listed(fillPolygons(Cells.over(map), [outer, pillar])));
  });

  it("doesn't run out through a slip of the hand, but does through a doorway", () => {
    const withGap = (gap: number) => [...chain([6, 0], [6, 4]), ...chain([6, 4 + gap], [6, 9])];
    expect(roomAround(withGap(0.15), [2, 2], map).holds([9, 2])).toBe(false);
    expect(roomAround(withGap(0.6), [2, 2], map).holds([9, 2])).toBe(true);
  });
});
