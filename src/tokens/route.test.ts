import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { touchAlong } from "../map/plane";
import { DIAGONALS } from "../map/rules";
import { wallEffects } from "../map/walls";
import { footprint, isOnMap } from "./footprint";
import { walkPath } from "./path";
import { cheapestRoute, Router } from "./route";
import { allSpaces, anyScene, anySpace, anyWall, groundWith, wall } from "./scene.testkit";

const anyMover = fc.record({ at: anySpace, size: fc.constantFrom(1, 1, 2, 3), flying: fc.boolean() });

const anyHills = fc
  .record({
    scene: anyScene,
    heights: fc.array(fc.tuple(anySpace, fc.oneof(fc.integer({ min: -3, max: 5 }), fc.constantFrom(-100, 100)))),
    diagonals: fc.constantFrom(...DIAGONALS),
  })
  .map(({ scene, heights, diagonals }) => ({ ...scene, heights, rules: { diagonals } }));

/** The rules' own words, with no index, cache or queue. */
function costsByBruteForce(scene, { at, size, flying }) {
  const ground = groundWith(scene);
  const { grid } = ground;
  const solid = scene.walls.filter((each) => wallEffects(each).stopsMovement);
  const barred = (a, b) =>
    solid.some(({ from, to }) => touchAlong(grid.centre(a), grid.centre(b), from, to) !== undefined);
  const top = (spaces) => Math.max(...spaces.map((space) => ground.heightAt(space)));
  const stepCost = (from, direction, length) => {
    const before = footprint(grid, { at: from, size });
    const after = before.map((space) => grid.step(space, direction));
    if (!after.every(grid.contains) || before.some((space, index) => barred(space, after[index]))) return Infinity;
    if (after.some((a) => after.some((b) => grid.distance(a, b) === 1 && barred(a, b)))) return Infinity;
    const kinds = after.map((space) => ground.terrainAt(space));
    const level = kinds.some((kind) => (flying ? kind === "darkness" : kind)) ? 2 * length : length;
    return Math.max(level, Math.abs(top(after) - top(before)));
  };
  const costs = new Map([[String(at), 0]]);
  const byParity = new Map([[`${at} false`, 0]]);
  for (const open = [[at, false, 0]]; open.length; ) {
    const [from, odd, spent] = open.shift();
    for (const direction of grid.directions.keys()) {
      const to = grid.step(from, direction);
      const diagonal = !grid.hex && to[0] !== from[0] && to[1] !== from[1];
      const length = diagonal ? { one: 1, alternating: odd ? 2 : 1, two: 2 }[scene.rules.diagonals] : 1;
      const cost = spent + stepCost(from, direction, length);
      const state = `${to} ${odd !== diagonal}`;
      if (cost >= (byParity.get(state) ?? Infinity)) continue;
      byParity.set(state, cost);
      costs.set(String(to), Math.min(cost, costs.get(String(to)) ?? Infinity));
      open.push([to, odd !== diagonal, cost]);
    }
  }
  return costs;
}

const costsWithin = (ground, mover, maxCost) =>
  new Map(new Router(ground, mover).within(mover.at, maxCost).map(({ at, cost }) => [String(at), cost]));

test("routes and reach agree with brute force, and every route can be walked for its cost", () => {
  fc.assert(
    fc.property(anyHills, anyMover, fc.nat(8), (scene, mover, maxCost) => {
      const ground = groundWith(scene);
      fc.pre(isOnMap(ground.grid, mover));
      const costs = costsByBruteForce(scene, mover);
      expect(costsWithin(ground, mover, maxCost)).toEqual(new Map([...costs].filter(([, cost]) => cost <= maxCost)));

      const router = new Router(ground, mover);
      const routes = allSpaces(ground.grid)
        .map((to) => [String(to), router.route(mover.at, to)])
        .filter(([, route]) => route);
      expect(new Map(routes.map(([to, { cost }]) => [to, cost]))).toEqual(costs);
      const walked = routes.map(([, { path }]) => walkPath(ground, mover, path));
      expect(new Map(walked.map(({ strides, cost }) => [String(strides.at(-1)?.at ?? mover.at), cost]))).toEqual(costs);
    }),
    { numRuns: 150 },
  );
});

test("a ground that is edited between searches answers like one built afresh", () => {
  fc.assert(
    fc.property(anyScene, anyMover, anyWall, anySpace, (scene, mover, moved, dark) => {
      const edited = groundWith(scene);
      for (const at of allSpaces(edited.grid)) costsWithin(edited, { ...mover, at }, 1);
      const fresh = groundWith(scene);
      for (const ground of [edited, fresh]) {
        ground.setWall("w0", moved);
        ground.setWall("w1", undefined);
        ground.setTerrain(dark, "darkness");
        ground.setHeight(mover.at, 2);
      }
      const everyStep = (ground) =>
        allSpaces(ground.grid).map((at) => String([...costsWithin(ground, { ...mover, at }, 2)]));
      expect(everyStep(edited)).toEqual(everyStep(fresh));
    }),
    { numRuns: 60 },
  );
});

test("a route winds through a maze as long as the map allows", () => {
  const walls = Array.from({ length: 99 }, (_, row) => wall([row % 2, row + 1], [99 + (row % 2), row + 1]));
  const ground = groundWith({ columns: 100, rows: 100, walls });
  expect(cheapestRoute(ground, { at: [0, 0], size: 1, flying: false }, [0, 99]).cost).toBe(9999);
});

test("a goal that is shut in is given up without searching the map, and one behind a long detour is reached", () => {
  const closet = [wall([250, 250], [252, 250]), wall([252, 250], [252, 252]), wall([252, 252], [250, 252])];
  const walls = [...closet, wall([250, 252], [250, 250]), wall([100, 0], [100, 299])];
  const through = vi.fn(() => true);
  const router = new Router(groundWith({ columns: 300, rows: 300, walls }), { size: 1, flying: false }, through);
  expect(router.route([200, 200], [251, 251])).toBeUndefined();
  expect(through.mock.calls.length).toBeLessThan(5_000);
  expect(router.route([101, 0], [98, 0]).path.length).toBeGreaterThan(590);
});
