import fc from "fast-check";
import { expect, it } from "vitest";
import { boxAround, overlap } from "../../map/box";
import { Cells } from "./cells";
import { addStroke } from "./raster";
import { Tally } from "./tally";

it("holds the union of the sets that are left, whichever have been taken away", () => {
  const map = { left: 0, top: 0, right: 12, bottom: 6 };
  const disc = fc.record({ at: fc.tuple(fc.nat(12), fc.nat(6)), radius: fc.nat(6), stays: fc.boolean() });
  const cellsOf = ({ at, radius }) => addStroke(Cells.over(overlap(map, boxAround(at, radius))), at, at, radius);
  fc.assert(
    fc.property(fc.array(disc, { maxLength: 40, size: "max" }), (discs) => {
      const [tally, union] = [new Tally(map), Cells.over(map)];
      for (const each of discs) tally.count(cellsOf(each), 1);
      for (const each of discs) {
        if (each.stays) union.add(cellsOf(each));
        else tally.count(cellsOf(each), -1);
      }
      expect(tally.addTo(Cells.over(map)).toText()).toBe(union.toText());
    }),
  );
});
