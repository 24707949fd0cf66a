import fc from "fast-check";
import { expect, it } from "vitest";
import { pointAlong } from "./plane";
import { WallIndex } from "./wall-index";

it("finds each wall that shares part of a line with a segment, until it is removed", () => {
  const point = fc.tuple(fc.integer({ min: -5, max: 45 }), fc.integer({ min: -5, max: 45 }));
  const stretches = fc.array(fc.tuple(fc.nat(20), fc.nat(20)), { minLength: 10 });
  fc.assert(
    fc.property(point, point, stretches, (start, end, [asked, ...drawn]) => {
      const index = new WallIndex(40, 40);
      const ends = (stretch) => stretch.map((share) => pointAlong(start, end, share / 20));
      const found = () => index.inLineWith(...ends(asked)).map(({ id }) => Number(id));
      for (const [id, [from, to]] of drawn.map(ends).entries()) index.set(String(id), { from, to, kind: "wall" });
      const touching = [...drawn.keys()].filter(
        (id) => Math.min(...drawn[id]) <= Math.max(...asked) && Math.max(...drawn[id]) >= Math.min(...asked),
      );
      expect(found()).toEqual(expect.arrayContaining(touching));
      for (const id of drawn.keys()) index.set(String(id), undefined);
      expect(found()).toEqual([]);
    }),
  );
});
