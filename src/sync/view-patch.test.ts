import fc from "fast-check";
import { expect, it } from "vitest";
import { TERRAIN_KINDS, WALL_KINDS } from "../map/scene";
import { STEPS_PER_SPACE } from "../table/sight/records";
import { VIEW_COLLECTIONS } from "../table/view/records";
import { decodePatch, encodePatch } from "./view-patch";

const scene = fc.constantFrom("cave", "cave_1", "keep");
const id = fc.constantFrom("a", "cave", "cave_1_2", "keep_0_0", "__proto__");
const text = fc.oneof(fc.string({ unit: "binary" }), fc.constant("\ud800"));
const coordinate = fc.oneof(
  fc.integer({ min: -10_000, max: 10_000 }),
  fc.integer({ min: -100, max: 10_000 * STEPS_PER_SPACE }).map((steps) => steps / STEPS_PER_SPACE),
  fc.double({ min: -10_000, max: 10_000, noNaN: true }),
);
const point = fc.tuple(coordinate, coordinate);
const flag = fc.boolean();

const RECORDS = {
  walls: fc.record(
    { scene, from: point, to: point, kind: fc.constantFrom(...WALL_KINDS), door: id, open: flag, cover: fc.nat(20) },
    { requiredKeys: ["scene", "from", "to", "kind"] },
  ),
  terrain: fc.record({ scene, at: point, kind: fc.constantFrom(...TERRAIN_KINDS) }),
  fog: fc.record({ scene, cells: fc.base64String().map((some) => Buffer.from(some, "base64").toString("base64")) }),
  sight: fc.record({ scene, outlines: fc.constantFrom("", "AAEC") }),
  tokens: fc.record({
    ...{ scene, at: point, name: text, elevation: fc.nat(1), size: fc.nat(2), rateBonus: fc.nat(1) },
    ...{ look: fc.constantFrom({}, { icon: "rat" }), conditions: fc.constantFrom([], [{ name: "Dazed" }]) },
    ...{ hidden: flag, hero: flag, flying: flag, down: flag, small: flag, heavyArmor: flag },
    ...{ side: fc.constantFrom("party", "monsters"), tracks: fc.constantFrom([], [{ label: "Hits", taken: 1 }]) },
    seat: fc.option(id, { nil: undefined }),
  }),
};

const write = fc
  .constantFrom(...VIEW_COLLECTIONS)
  .chain((collection) =>
    fc
      .tuple(id, fc.option(RECORDS[collection] ?? fc.record({ name: text }, { requiredKeys: [] }), { nil: undefined }))
      .map(([id, after]) => ({ collection, id, after: after && collection === "tokens" ? { ...after, id } : after })),
  );

it("reads any patch back as it was written", () => {
  const asJson = (value) => JSON.parse(JSON.stringify(value));
  const patches = fc.record({ whole: flag, writes: fc.array(write, { maxLength: 60, size: "max" }) });
  fc.assert(
    fc.property(patches, (patch) => void expect(asJson(decodePatch(encodePatch(patch)))).toEqual(asJson(patch))),
  );
});

it("reads back fog that is long enough to be deflated", () => {
  const cells = "AUAB".repeat(2_000);
  const patch = { whole: false, writes: [{ collection: "fog", id: "cave_0_0", after: { scene: "cave", cells } }] };
  expect(encodePatch(patch).length).toBeLessThan(200);
  expect(decodePatch(encodePatch(patch))).toEqual(patch);
});

it("sends a wall along the grid in its id and about ten bytes", () => {
  const wall = (x) => ({
    collection: "walls",
    id: `wall${x}`,
    after: { scene: "cave", from: [x, 0], to: [x, 9], kind: "wall" },
  });
  const writes = Array.from({ length: 90 }, (_, i) => wall(10 + i));
  expect(encodePatch({ whole: false, writes }).length).toBeLessThan(90 * (6 + 12));
});
