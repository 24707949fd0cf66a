import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { holds } from "../../map/box";
import { clearOf, firstView } from "./framing";
import { Lens } from "./lens";

const box = (left, top, right, bottom) => ({ left, top, right, bottom });
const onScreen = ({ x, y, scale }, point) => [x + point[0] * scale, y + point[1] * scale];

describe("the first view", () => {
  it("is clear of a rail, a side panel and a phone's sheet", () => {
    expect(clearOf(box(0, 0, 1400, 800), [box(10, 60, 60, 400), box(1100, 10, 1390, 790)])).toEqual(
      box(60, 0, 1100, 800),
    );
    expect(clearOf(box(0, 0, 360, 740), [box(0, 500, 360, 740)])).toEqual(box(0, 0, 360, 500));
  });

  it("shows a player their token, large enough to play, on any map and screen", () => {
    const side = fc.integer({ min: 1, max: 500 });
    const share = fc.double({ min: 0, max: 1, noNaN: true });
    fc.assert(
      fc.property(side, side, share, share, fc.integer({ min: 280, max: 2500 }), (columns, rows, x, y, width) => {
        const [clear, token] = [box(60, 70, 60 + width, 500), [x * columns, y * rows]];
        const pose = firstView(box(0, 0, columns, rows), clear, token);
        expect(holds(clear, onScreen(pose, token))).toBe(true);
        expect(pose.scale).toBeGreaterThanOrEqual(36);
      }),
    );
  });

  it("shows a GM all of the largest map", () => {
    const clear = box(0, 0, 1000, 700);
    const pose = firstView(box(0, 0, 500, 500), clear, undefined);
    expect(
      [
        [0, 0],
        [500, 500],
      ].map((corner) => holds(clear, onScreen(pose, corner))),
    ).toEqual([true, true]);
  });
});

describe("the lens", () => {
  it("can't be panned off the map", () => {
    const lens = Object.assign(new Lens(() => {}), { width: 800, height: 600, bounds: box(0, 0, 10, 10) });
    lens.panBy(-1e6, 1e6);
    expect(holds(box(0, 0, 800, 600), lens.toScreen([10, 0]))).toBe(true);
  });

  it("brings the map out from under a bar that opens over it", () => {
    let clear = box(0, 0, 800, 600);
    const lens = Object.assign(
      new Lens(
        () => {},
        () => clear,
      ),
      { width: 800, height: 600, bounds: box(0, 0, 10, 10) },
    );
    lens.panBy(0, -1e6);
    clear = box(0, 200, 800, 600);
    lens.reconfine();
    expect(holds(clear, lens.toScreen([5, 9.5]))).toBe(true);
  });

  it("ends a flight exactly where it was sent, and then asks for no more frames", () => {
    const lens = new Lens(() => {});
    const goal = { x: 300, y: -40, scale: 20 };
    lens.fly(goal);
    expect([lens.advance(100), lens.advance(1_000), lens.advance(16)]).toEqual([true, false, false]);
    expect(lens.pose).toEqual(goal);
  });
});
