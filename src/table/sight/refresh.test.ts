import fc from "fast-check";
import { expect, it } from "vitest";
import { distanceToSegment, pointAlong } from "../../map/plane";
import { stampAt } from "../../map/props/prop";
import { walkPath } from "../../tokens/path";
import { terrainId } from "../records/layout";
import { Table } from "../table";
import { hero, monster } from "../table.testkit";
import { refreshSight } from "./refresh";
import { rectangle, SightTable } from "./sight.testkit";

const between = (min, max) => fc.integer({ min, max });
const length = (most) =>
  fc.oneof(
    between(0, most),
    between(0, most * 41).map((n) => n / 41),
  );
const point = fc.tuple(length(16), length(8));
const space = fc.tuple(between(0, 14), between(0, 6));
const name = fc.constantFrom("ann", "bob", "orc", "ogre");
const id = fc.constantFrom("a", "b", "c", "d", "e", "f");
const kind = fc.constantFrom("wall", "wall", "door", "secret-door", "window", "curtain", "barrier");
const step = (arbitraries, run) =>
  fc
    .tuple(...arbitraries)
    .map((values) => Object.assign((t) => run(t, ...values), { toString: () => `${run} ${JSON.stringify(values)}` }));

const building = [
  step([id, fc.option(fc.record({ from: point, to: point, kind }), { nil: undefined })], (t, ...wall) =>
    t.draw("walls", ...wall),
  ),
  step([id, fc.boolean()], (t, door, open) => t.try(t.gm, { type: "set-door", door, open })),
  step([name, space], (t, who, at) => t.put(who, at)),
];
const changes = [
  step([id, point, between(1, 5)], (t, lamp, at, radius) => t.draw("lights", `light-${lamp}`, { at, radius })),
  step([space], (t, at) => t.draw("terrain", terrainId(t.scene, at), { at, kind: "darkness" })),
  step([name, between(-5, 5)], (t, who, spaces) => t.walk(t.gm, who, spaces)),
  step([name, between(0, 4), fc.boolean()], (t, who, torch, hidden) => t.edit(who, { torch }, { hidden })),
  step([name, fc.constantFrom("party", "monsters")], (t, who, side) => t.edit(who, { side, darkvision: 3 })),
  step([fc.boolean(), space], (t, reveal, [x, y]) => t.paint(reveal, rectangle(x, y, x + 5, y + 3))),
  step([fc.constantFrom("lit", "dark")], (t, lighting) => t.light(lighting)),
  step([fc.constantFrom("sight", "covered", "uncovered")], (t, to) => t.reset(to)),
  step([], (t) => t.undo(t.gm)),
];
const removals = [
  step([id, point], (t, lamp, at) => t.draw("lights", `light-${lamp}`, { at, radius: 2, off: true })),
  step([space], (t, [x]) => {
    for (let y = 0; y < 8; y++) t.draw("terrain", terrainId(t.scene, [x, y]), undefined);
  }),
];
const props = step([id, fc.option(point), fc.constantFrom("barrel", "boulder", "campfire")], (t, prop, at, stamp) =>
  t.draw("props", `prop-${prop}`, at ? stampAt(stamp, at) : undefined),
);
const anything = fc.oneof(...building, ...changes, ...removals, props);

const tokens = [
  hero("ann", [2, 2]),
  hero("bob", [4, 5]),
  monster("orc", [12, 2]),
  monster("ogre", [9, 4], { size: 2 }),
];
const steps = (one) => fc.array(one, { minLength: 12, maxLength: 12 });

it("leaves nothing for a second look to find, whatever has changed", () => {
  fc.assert(
    fc.property(fc.constantFrom("lit", "dark"), steps(anything), (lighting, plays) => {
      const t = new SightTable({ tokens }, { lighting });
      for (const play of plays) {
        play(t);
        // A copy has no caches, and a change of lighting makes everyone look again.
        const copy = new Table(t.table.everything());
        const after = copy.get("scenes", t.scene);
        const relit = { collection: "scenes", id: t.scene, before: { ...after, lighting: "dim" }, after };
        copy.transact((transaction) => {
          refreshSight(copy, [relit]);
          expect(transaction.net()).toEqual([]);
        });
      }
    }),
    { numRuns: Number(process.env.SIGHTLINE_RUNS ?? 60) },
  );
});

it("bars a step on the seen ground just where the real ground bars it, and remembers only real walls", () => {
  let barred = 0;
  fc.assert(
    fc.property(fc.constantFrom("lit", "dark"), steps(fc.oneof(building[0], ...building)), (lighting, plays) => {
      const t = new SightTable({ tokens }, { lighting });
      for (const play of plays) play(t);
      const [ground, seen] = [t.table.ground(t.scene), t.table.seenGround(t.scene)];
      const walker = { at: t.token("ann").at, size: 1, flying: false };
      const eye = ground.grid.centre(walker.at);
      for (const to of ground.grid.neighbours(walker.at)) {
        // What lies behind a curtain is for the walk to find.
        if (ground.crossings(eye, ground.grid.centre(to), ({ wall }) => wall.kind === "curtain").length > 0) continue;
        const really = walkPath(ground, walker, [to]).barred;
        if (really) barred++;
        expect(walkPath(seen, walker, [to]).barred).toBe(really);
      }

      const possible = [...t.table.all("walls").values(), ...t.table.all("staleWalls").values()];
      for (const wall of t.known("walls")) {
        for (const share of [0.01, 0.37, 0.99]) {
          const at = pointAlong(wall.from, wall.to, share);
          expect(Math.min(...possible.map(({ from, to }) => distanceToSegment(at, from, to)))).toBeLessThan(1e-4);
        }
      }
    }),
    { numRuns: Number(process.env.SIGHTLINE_RUNS ?? 100) },
  );
  expect(barred).toBeGreaterThan(20);
});

it("learns from a walk just what it would from standing on each of its spaces, whatever the hero's size", () => {
  const [[wall], [lamp, darkness, , , , brush]] = [building, changes];
  const scenery = fc.oneof(wall, wall, lamp, darkness, brush);
  const walker = fc.record({ size: between(1, 3), torch: between(0, 2), darkvision: between(0, 2) });
  fc.assert(
    fc.property(fc.constantFrom("lit", "dark"), steps(scenery), walker, (lighting, plays, { size, ...senses }) => {
      const [walked, stood] = [0, 1].map(() => {
        const t = new SightTable({ tokens: [hero("ann", [1, 2], { size })] }, { lighting });
        for (const play of plays) play(t);
        t.edit("ann", senses);
        return t;
      });
      expect(walked.walk(walked.gm, "ann", 10).ok).toBe(true);
      for (let column = 2; column <= 11; column++) stood.put("ann", [column, 2]);
      const memory = (t) => [t.view(t.ann).fog, t.seenWalls, t.view(t.ann).terrain, t.view(t.ann).lights];
      expect(memory(walked)).toEqual(memory(stood));
    }),
    { numRuns: Number(process.env.SIGHTLINE_RUNS ?? 30) },
  );
});
