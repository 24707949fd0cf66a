import fc from "fast-check";
import { expect, test } from "vitest";
import { Ground } from "./ground";
import { distanceToSegment, touchAlong } from "./plane";

const halves = fc.integer({ min: -10, max: 50 }).map((value) => value / 2);
const anyPoint = fc.tuple(halves, halves);
const anyWall = fc.record({ from: anyPoint, to: anyPoint, kind: fc.constant("wall") });
const anyEdits = fc.array(fc.tuple(fc.constantFrom(..."abcdefgh"), fc.option(anyWall, { nil: undefined })), {
  size: "medium",
  maxLength: 30,
});

function edited(edits) {
  const ground = new Ground({ kind: "square", columns: 20, rows: 15, feet: 5 });
  for (const [id, wall] of edits) ground.setWall(id, wall);
  return { ground, walls: [...new Map(edits)].filter(([, wall]) => wall) };
}

test("things within 0.000001 of a space touch", () => {
  expect(touchAlong([0, 0], [2, 0], [1, 0.0000009], [1, 1])).toBe(0.5);
  expect(touchAlong([0, 0], [2, 0], [1, 0.000002], [1, 1])).toBeUndefined();
});

test("segments in line with each other touch only where they overlap", () => {
  const along = (t) => [0.1 + t * 0.3, 0.7 + t * Math.sqrt(3)];
  for (let t = 1.1; t < 9; t += 0.1) expect(touchAlong(along(0), along(1), along(t), along(t + 1))).toBeUndefined();
  expect(touchAlong(along(0), along(1), along(0.5), along(3))).toBeCloseTo(0.5);
});

test("touching agrees with exact arithmetic", () => {
  const turn = (a, b, c) => Math.sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
  const on = (p, a, b) => !turn(a, b, p) && [0, 1].every((i) => (p[i] - a[i]) * (p[i] - b[i]) <= 0);
  const point = fc.tuple(fc.nat(4), fc.nat(4));
  fc.assert(
    fc.property(point, point, point, point, (a, b, c, d) => {
      const cross = turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
      const touch = cross || on(a, c, d) || on(b, c, d) || on(c, a, b) || on(d, a, b);
      expect(touchAlong(a, b, c, d) !== undefined).toBe(touch);
    }),
    { numRuns: 2000 },
  );
});

test("after any edits, the index finds just the walls that a line touches, on the map or off it", () => {
  fc.assert(
    fc.property(anyEdits, anyPoint, anyPoint, (edits, from, to) => {
      const { ground, walls } = edited(edits);
      const touched = walls.filter(([, wall]) => touchAlong(from, to, wall.from, wall.to) !== undefined);
      const found = ground.crossings(from, to, () => true).map(({ wall }) => wall.id);
      expect(found.sort()).toEqual(touched.map(([id]) => id).sort());
      expect(ground.walls.size).toBe(walls.length);
    }),
    { numRuns: 500 },
  );
});

test("a box gives every wall that comes into it, once", () => {
  fc.assert(
    fc.property(anyEdits, anyPoint, fc.nat(8), (edits, [x, y], range) => {
      const { ground, walls } = edited(edits);
      const found = ground.walls.inBox(x - range, y - range, x + range, y + range).map(({ id }) => id);
      const within = walls.filter(([, wall]) => distanceToSegment([x, y], wall.from, wall.to) <= range);
      expect(found).toEqual(expect.arrayContaining(within.map(([id]) => id)));
      expect(new Set(found).size).toBe(found.length);
    }),
  );
});

test("terrain is set and cleared, and ignored off the grid", () => {
  const { ground } = edited([]);
  ground.setTerrain([1, 1], "growth");
  ground.setTerrain([22, 0], "rubble");
  expect(
    [
      [1, 1],
      [22, 0],
      [0, 1],
    ].map((at) => ground.terrainAt(at)),
  ).toEqual(["growth", undefined, undefined]);
  ground.setTerrain([1, 1], undefined);
  expect(ground.terrainAt([1, 1])).toBeUndefined();
});
