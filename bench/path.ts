import createGraph, { type Graph } from "ngraph.graph";
import { aStar } from "ngraph.path";
import { spacesWithin } from "../src/map/grid";
import type { Ground } from "../src/map/ground";
import type { Space } from "../src/map/units";
import { walkPath } from "../src/tokens/path";
import { cheapestRoute, Router } from "../src/tokens/route";
import type { Benchmark } from "./benchmark";
import { groundOf, opened } from "./scenes";
import { seededRandom } from "./scenes/random";

const ROUTE_SPACES = 25;
const ROUNDS = 12;
const WARM_UP_ROUNDS = 2;
const QUERIES_A_ROUND = 400;
const WALKER = { size: 1, flying: false };

type Query = readonly [from: Space, to: Space];

/** The baseline's graph, built from the walls and the rules' own words rather than from our step data. */
function graphOf(ground: Ground): Graph<Space> {
  const { grid, lattice } = ground;
  const graph = createGraph<Space>();
  const spaces = spacesWithin(grid, [0, 0], Infinity);
  for (const space of spaces) graph.addNode(lattice.cellOf(space), space);
  for (const from of spaces) {
    for (const to of grid.neighbours(from)) {
      if (lattice.cellOf(from) > lattice.cellOf(to)) continue;
      if (ground.crossings(grid.centre(from), grid.centre(to), (wall) => wall.stopsMovement).length) continue;
      graph.addLink(lattice.cellOf(from), lattice.cellOf(to));
    }
  }
  return graph;
}

/** Pairs of spaces whose cheapest route is 25 spaces long, none of them twice. */
function queriesOn(ground: Ground, count: number): Query[] {
  const random = seededRandom(3);
  const router = new Router(ground, WALKER);
  const queries = new Map<string, Query>();
  while (queries.size < count) {
    const from: Space = [random(ground.grid.columns), random(ground.grid.rows)];
    const far = router.within(from, ROUTE_SPACES + 5).filter(({ cost }) => cost >= ROUTE_SPACES);
    for (let attempt = 0; attempt < 8 && far.length; attempt++) {
      const { at } = far[random(far.length)];
      if (router.route(from, at)?.path.length === ROUTE_SPACES) queries.set(`${from} ${at}`, [from, at]);
    }
  }
  return [...queries.values()];
}

function timed<Result>(queries: readonly Query[], answer: (query: Query) => Result): [number, Result[]] {
  const start = performance.now();
  const results = queries.map(answer);
  return [(performance.now() - start) / queries.length, results];
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

export const benchmark: Benchmark = async ({ plan }) => {
  const queries = queriesOn(groundOf(opened(plan)), ROUNDS * QUERIES_A_ROUND);
  const ground = groundOf(opened(plan));
  const { grid, lattice } = ground;
  const finder = aStar(graphOf(ground), {
    // The library names the space being entered first.
    distance: (entered) => (ground.terrainIn(entered.id as number) ? 2 : 1),
    heuristic: (a, b) => grid.distance(a.data, b.data),
  });

  const times = { ours: [] as number[], baseline: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    const batch = queries.slice(round * QUERIES_A_ROUND, (round + 1) * QUERIES_A_ROUND);
    const [ours, routes] = timed(batch, ([at, to]) => cheapestRoute(ground, { at, size: 1, flying: false }, to));
    const [baseline, found] = timed(batch, ([from, to]) => finder.find(lattice.cellOf(from), lattice.cellOf(to)));
    times.ours.push(ours);
    times.baseline.push(baseline);

    for (const [index, [at, to]] of batch.entries()) {
      const theirs = found[index].map((node) => node.data).reverse();
      const agree = [routes[index]?.path ?? [], theirs.slice(1)].every((path) => {
        const walk = walkPath(ground, { ...WALKER, at }, path);
        return !walk.barred && walk.cost === routes[index]?.cost && String(path.at(-1)) === String(to);
      });
      if (!agree) throw new Error(`The routes from ${at} to ${to} disagree`);
    }
  }
  return {
    ours: median(times.ours.slice(WARM_UP_ROUNDS)),
    baseline: median(times.baseline.slice(WARM_UP_ROUNDS)),
    unit: "ms",
  };
};
