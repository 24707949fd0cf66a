import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boxAround, mapBox } from "../../map/box";
import { Ground } from "../../map/ground";
import { distanceToSegment, lengthBetween, pointAlong } from "../../map/plane";
import type { Wall } from "../../map/scene";
import type { Point } from "../../map/units";
import { Cells } from "./cells";
import { addFan, addStroke, fillPolygons } from "./raster";
import { sightFrom } from "./sweep";

const SIZE = 20;

function look(walls: readonly Wall[], eye: Point, range?: number) {
  const ground = new Ground({ kind: "square", columns: SIZE, rows: SIZE, feet: 5 });
  for (const [i, wall] of walls.entries()) ground.setWall(String(i), wall);
  return sightFrom(ground.walls, eye, mapBox(ground.grid), range);
}

const wall = (from: Point, to: Point, kind: Wall["kind"] = "wall"): Wall => ({ from, to, kind });
const turn = (a: Point, b: Point, c: Point) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** The plain ray test. It has no answer where the ray comes within a hair of a wall's tip, or an end of a wall. */
function rayIsClear(walls: readonly Wall[], eye: Point, point: Point, onWall = false): boolean | undefined {
  let doubtful = false;
  for (const { from, to } of walls.filter(({ kind }) => kind === "wall")) {
    if (onWall && distanceToSegment(point, from, to) < 1e-9) {
      doubtful ||= [from, to].some((tip) => distanceToSegment(tip, eye, point) < 0.003);
      continue;
    }
    const margins = [
      distanceToSegment(from, eye, point),
      distanceToSegment(to, eye, point),
      distanceToSegment(eye, from, to),
      distanceToSegment(point, from, to),
    ];
    if (Math.min(...margins) < 0.003) doubtful = true;
    else if (turn(eye, point, from) * turn(eye, point, to) < 0 && turn(from, to, eye) * turn(from, to, point) < 0) {
      return false;
    }
  }
  return doubtful ? undefined : true;
}

function inPolygon(corners: readonly Point[], [x, y]: Point): boolean {
  return corners.reduce((inside, [x1, y1], i) => {
    const [x2, y2] = corners[(i + 1) % corners.length];
    return y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1) ? !inside : inside;
  }, false);
}

const anywhere = fc.integer({ min: 1, max: SIZE * 997 - 1 }).map((n) => n / 997);
const onLattice = fc.integer({ min: 0, max: SIZE / 2 }).map((n) => n * 2);
const centre = fc.integer({ min: 0, max: SIZE - 1 }).map((n) => n + 0.5);
const pointOf = (length: fc.Arbitrary<number>) => fc.tuple(length, length);
const kinds = fc.constantFrom<Wall["kind"]>("wall", "wall", "wall", "window");
const wallsOf = (length: fc.Arbitrary<number>) =>
  fc.array(
    fc.tuple(pointOf(length), pointOf(length), kinds).map((parts) => wall(...parts)),
    { maxLength: 25, size: "max" },
  );
/** Walls on a coarse lattice often touch, cross at their ends and overlap in a line. */
const anyWalls = fc.oneof(wallsOf(anywhere), wallsOf(onLattice));
const eyes = fc.oneof(pointOf(anywhere), pointOf(centre), pointOf(onLattice.map((n) => Math.min(n + 1, SIZE - 1))));
const PROBES = Array.from(
  { length: 300 },
  (_, i): Point => [((i * 0.7548777) % 1) * SIZE, ((i * 0.5698403) % 1) * SIZE],
).slice(1);

describe("a sight polygon", () => {
  it("agrees with a ray test on random walls, crossing, collinear and touching ones included", () => {
    const answers = { true: 0, false: 0 };
    fc.assert(
      fc.property(anyWalls, eyes, (walls, eye) => {
        const fan = look(walls, eye);
        const wrong = PROBES.filter((point) => {
          const clear = rayIsClear(walls, eye, point);
          if (clear === undefined) return false;
          answers[`${clear}`]++;
          return fan.sees(point) !== clear || inPolygon(fan.corners, point) !== clear;
        });
        expect(wrong).toEqual([]);
      }),
      { numRuns: 400 },
    );
    expect(Math.min(answers.true, answers.false)).toBeGreaterThan(10_000);
  });

  it("reaches every box in which it sees a point, and none that a wall hides", () => {
    fc.assert(
      fc.property(anyWalls, eyes, (walls, eye) => {
        const fan = look(walls, eye);
        const seen = PROBES.filter((point) => rayIsClear(walls, eye, point));
        for (const reach of [0, 0.4, 2])
          expect(seen.filter((point) => !fan.reaches(boxAround(point, reach)))).toEqual([]);
      }),
      { numRuns: 40 },
    );
    expect(look([wall([10, 0], [10, SIZE])], [5, 5]).reaches(boxAround([15, 5], 2))).toBe(false);
  });

  it("covers the same cells as its polygon, in any frame and within a radius", () => {
    fc.assert(
      fc.property(anyWalls, eyes, pointOf(anywhere), (walls, eye, middle) => {
        const fan = look(walls, eye);
        for (const box of [fan.box, boxAround(middle, 4)]) {
          const whole = fillPolygons(Cells.over(box), [fan.corners]);
          expect(addFan(Cells.over(box), fan).toText()).toBe(whole.toText());
          const near = whole.keep(addStroke(Cells.over(box), eye, eye, 5.5));
          expect(addFan(Cells.over(box), fan, 5.5).toText()).toBe(near.toText());
        }
      }),
      { numRuns: 300 },
    );
  });

  it("finds just the parts of each wall that a ray reaches", () => {
    fc.assert(
      fc.property(anyWalls, eyes, (walls, eye) => {
        const fan = look(walls, eye);
        const wrong = walls.filter((drawn) => {
          const stretches = fan.met.some((met) => met.wall === drawn) ? fan.along(drawn) : [];
          return [0.043, 0.27, 0.511, 0.79, 0.967].some((share) => {
            const point = pointAlong(drawn.from, drawn.to, share);
            const clear = lengthBetween(drawn.from, drawn.to) > 0 ? rayIsClear(walls, eye, point, true) : undefined;
            return clear !== undefined && clear !== stretches.some(([start, end]) => start <= share && share <= end);
          });
        });
        expect(wrong).toEqual([]);
      }),
      { numRuns: 400 },
    );
  });

  it("never leaks at a joint of a closed room, even one that only just touches", () => {
    const radii = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 8, maxLength: 8 });
    const slip = fc.constantFrom(0, 1e-12, 4e-7);
    fc.assert(
      fc.property(radii, slip, fc.boolean(), (lengths, gap, offCentre) => {
        // Every joint lies on an axis or a diagonal of the middle, which is where quarters meet.
        const ways = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
          [Math.cos, Math.sin].map((part) => Math.round(part((i * Math.PI) / 4))),
        );
        const joints = lengths.map((length, i): Point => [10 + ways[i][0] * length, 10 + ways[i][1] * length]);
        const walls = joints.map((from, i) => {
          const to = joints[(i + 1) % 8];
          const inset = gap / lengthBetween(from, to);
          return wall(pointAlong(from, to, inset), pointAlong(from, to, 1 - inset));
        });
        const eye: Point = offCentre ? [10.13, 9.91] : [10, 10];
        const fan = look(walls, eye);
        for (const corner of fan.corners) {
          expect(Math.min(...walls.map(({ from, to }) => distanceToSegment(corner, from, to)))).toBeLessThan(1e-3);
        }
        expect(joints.filter((joint) => fan.sees(pointAlong(eye, joint, 1.3)))).toEqual([]);
      }),
      { numRuns: 300 },
    );
  });

  it("passes a wall's tip, but not between two tips on either side", () => {
    const left = wall([3, 3], [3, 6]);
    expect(look([left], [0.5, 0.5]).sees([8.5, 8.5])).toBe(true);
    expect(look([left, wall([5, 5], [9, 5])], [0.5, 0.5]).sees([8.5, 8.5])).toBe(false);
  });

  it("has the same corners however a wall is cut up", () => {
    const whole = look([wall([2, 3], [14, 9])], [5.5, 12.5]);
    const cut = look([wall([2, 3], [6, 5]), wall([8, 6], [6, 5], "secret-door"), wall([7, 5.5], [14, 9])], [5.5, 12.5]);
    expect(cut.corners.flat().map((n) => n.toFixed(9))).toEqual(whole.corners.flat().map((n) => n.toFixed(9)));
  });

  it("stops at its range, and at the map's edge", () => {
    const { box, corners } = look([], [2.5, 10.5], 6);
    expect(corners).toHaveLength(4);
    expect([box.left, box.top, box.right, box.bottom].map((n) => Math.round(n * 10) / 10 + 0)).toEqual([
      0, 4.5, 8.5, 16.5,
    ]);
  });

  it("doesn't ask for walls that nearer ones hide", () => {
    const closet = [wall([9, 9], [11, 9]), wall([11, 9], [11, 11]), wall([11, 11], [9, 11]), wall([9, 11], [9, 9])];
    expect(look([...closet, wall([1, 1], [18, 1], "window")], [10, 10]).met.map(({ id }) => id)).not.toContain("4");
  });
});
