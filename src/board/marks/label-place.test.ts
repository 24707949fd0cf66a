import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boxAround, cornersOf, holds, shareArea } from "../../map/box";
import { boxAt, labelPlace } from "./label-place";

const PHONE = { left: 0, top: 0, right: 360, bottom: 740 };
const SIZE = [130, 30] as const;
const covered = (at, taken, below = false) =>
  taken.filter((box) => shareArea(box, boxAt(labelPlace(at, SIZE, below, PHONE, taken), SIZE)));

describe("a label", () => {
  it("stands just above its point on open ground, or below if it asks", () => {
    expect([false, true].map((below) => labelPlace([180, 300], SIZE, below, PHONE, []))).toEqual([
      [180, 273],
      [180, 327],
    ]);
  });

  it("leaves a token beside a ruler's end in view", () => {
    expect(covered([180, 300], [boxAround([220, 260], 20)])).toEqual([]);
  });

  it("gets out of a melee, and not by going under a bar", () => {
    const melee = [0, 1, 2, 3].flatMap((x) => [0, 1, 2, 3].map((y) => boxAround([120 + 40 * x, 140 + 40 * y], 20)));
    expect(covered([160, 160], [...melee, { ...PHONE, bottom: 110 }])).toEqual([]);
  });

  it("is wholly on the screen, and never over its own point", () => {
    fc.assert(
      fc.property(fc.nat(360), fc.nat(740), fc.boolean(), (x, y, below) => {
        const label = boxAt(labelPlace([x, y], SIZE, below, PHONE, []), SIZE);
        expect(cornersOf(label).every((corner) => holds(PHONE, corner))).toBe(true);
        expect(holds(label, [x, y])).toBe(false);
      }),
    );
  });
});
