import fc from "fast-check";
import { expect, it } from "vitest";
import { Cells } from "../../../los/sight/cells";
import { readOutlines } from "../../../los/sight/outline-text";
import { fillPolygons } from "../../../los/sight/raster";
import { Table } from "../../table";
import { hero, monster } from "../../table.testkit";
import { rectangle, SightTable } from "../sight.testkit";

const grid = { kind: "square", columns: 140, rows: 80, feet: 5 };
const inTheDark = (...tokens) => new SightTable({ grid, tokens }, { lighting: "dark" });

it("are as a fresh index would make them, over several tiles", () => {
  const at = fc.tuple(fc.integer({ min: 40, max: 130 }), fc.integer({ min: 40, max: 70 }));
  const step = fc.tuple(fc.nat(8), fc.constantFrom("ann", "bob", "orc"), at, at, fc.integer({ min: 1, max: 30 }));
  fc.assert(
    fc.property(fc.array(step, { minLength: 12, maxLength: 12 }), (steps) => {
      const t = inTheDark(hero("ann", [60, 60]), hero("bob", [66, 62], { size: 2 }), monster("orc", [120, 70]));
      for (const [kind, who, from, to, radius] of steps) {
        [
          () => t.draw("lights", `light-${who}`, radius > 5 ? { at: from, radius } : undefined),
          () =>
            t.draw("walls", `wall-${who}`, radius > 5 ? { from, to: [to[0] + 0.5, to[1]], kind: "wall" } : undefined),
          () => t.edit(who, { torch: radius }, { hidden: radius % 3 === 0 }),
          () => t.paint(radius > 20, rectangle(...from, from[0] + 9, from[1] + 9)),
          () => t.light(radius > 15 ? "dark" : "lit"),
          () => t.try(t.gm, { type: "edit-characters", characters: [t.id(who)], patch: { size: radius > 9 ? 10 : 1 } }),
          () => t.undo(t.gm),
          () => t.put(who, from),
          () => t.put(who, to),
        ][kind]();
        const fresh = new Table(t.table.everything()).sight.on(t.scene).outlines.refresh();
        expect(new Map([...t.table.on("sight", t.scene)].map(([id, { outlines }]) => [id, outlines]))).toEqual(fresh);
      }
    }),
    { numRuns: Number(process.env.SIGHTLINE_RUNS ?? 20) },
  );
});

it("leave no seam where a torch's circle crosses from tile to tile", () => {
  const t = inTheDark(hero("ann", [64, 64]));
  t.edit("ann", { torch: 12 });
  const inner = Cells.over({ left: 60, top: 58, right: 72, bottom: 72 });
  for (const { outlines } of t.known("sight")) inner.add(fillPolygons(inner.blank(), readOutlines(outlines)));
  expect([t.known("sight").length, inner.covers(inner.blank().fill())]).toEqual([4, true]);
});

it("are tiles in daylight too, once the polygons have too many corners", () => {
  const walls = Array.from({ length: 2_000 }, (_, i) => {
    const [x, y] = [2 + 2.7 * (i % 50), 21 + 1.4 * Math.floor(i / 50)];
    return { from: [x, y], to: [x + 0.1, y], kind: "wall" };
  });
  const t = new SightTable({ grid, walls, tokens: [hero("ann", [65, 5])] });
  const records = [1, 10, 1].map((size) => t.edit("ann", { size }) && t.known("sight").length);
  expect(records).toEqual([1, 6, 1]);
});

it("aren't sent again where a step changes nothing", () => {
  const t = inTheDark(hero("ann", [10, 10]), hero("bob", [100, 10]));
  const before = new Set(t.table.all("sight").values());
  t.put("ann", [11, 10]);
  expect([...t.table.all("sight").values()].map((record) => before.has(record)).sort()).toEqual([false, true]);
});
