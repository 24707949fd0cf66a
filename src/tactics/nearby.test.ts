import fc from "fast-check";
import { expect, it } from "vitest";
import { Ground } from "../map/ground";
import { GRID_KINDS } from "../map/scene";
import { standingBetween } from "../tokens/attack";
import { mayBeWithin } from "../tokens/distance";
import { Nearby } from "./nearby";

it("finds all who stand in a line or round a token, and leaves out most of a crowd", () => {
  const stand = fc.record({ at: fc.tuple(fc.nat(90), fc.nat(90)), size: fc.constantFrom(1, 1, 1, 2, 4) });
  const crowd = fc.array(stand, { minLength: 300, maxLength: 300 });
  const sizes = fc.constantFrom(1, 4);
  fc.assert(
    fc.property(fc.constantFrom(...GRID_KINDS), crowd, sizes, fc.nat(3), (kind, stands, largest, range) => {
      const ground = new Ground({ kind, columns: 100, rows: 100, feet: 5 });
      const tokens = stands.map(({ at, size }, i) => ({
        id: `t${i}`,
        side: `s${i}`,
        at,
        size: Math.min(size, largest),
      }));
      const nearby = new Nearby(tokens);
      for (const [i, from] of tokens.slice(0, 10).entries()) {
        const to = tokens[i + 10];
        const between = standingBetween(ground, from, to, tokens);
        expect(nearby.along(from, to, 0)).toEqual(expect.arrayContaining(between));
        const round = tokens.filter((token) => mayBeWithin(token, from, range));
        expect(nearby.along(from, from, range)).toEqual(expect.arrayContaining(round));
      }
      const middle = { at: [45, 45], size: 1 };
      expect(nearby.along(middle, middle, range).length).toBeLessThan(tokens.length / 2);
    }),
    { numRuns: 30 },
  );
});
