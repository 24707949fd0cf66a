import type { Ground } from "../map/ground";
import type { Space } from "../map/units";
import type { Searched } from "./search";

/** Outweighs any straying, so that a route has no more diagonals than it needs. */
const DIAGONAL = 2 ** 30;

function workspace(size: number): { crookedness: Float64Array; onward: Int32Array; below: Int32Array } {
  return {
    /** For each cell on a cheapest path: how crooked the best way on to the goal is, or 0 until it is met. */
    crookedness: new Float64Array(size),
    onward: new Int32Array(size),
    /** The cell beneath it, in the pile that it waits in. Cell 0 is never a space, so it ends a pile. */
    below: new Int32Array(size),
  };
}

let shared = workspace(0);

/**
 * Of all the cheapest paths that a search found, the one that a person would draw: the shortest as the crow flies,
 * and then the closest to the straight line. Returns the spaces after `start`.
 */
export function straightestPath({ lattice, grid }: Ground, found: Searched, start: number, goal: number): Space[] {
  const { stride, cellSteps } = lattice;
  const { costs, arrivals } = found;
  if (shared.onward.length < lattice.cells) shared = workspace(lattice.cells);
  const { crookedness, onward, below } = shared;
  const startLine = lattice.lineOf(start);
  const lines = lattice.lineOf(goal) - startLine;
  const places = goal - start - lines * stride;
  // A square grid's odd directions are its diagonals.
  const diagonal = grid.hex ? 0 : DIAGONAL;

  // Walks back from the goal, dearest cells first. A step costs 1 or 2, so only two piles wait behind the one in hand.
  let pile = goal;
  let oneLess = 0;
  let twoLess = 0;
  crookedness[goal] = 1;
  below[goal] = 0;
  for (let cost = costs[goal]; cost > 0; cost--) {
    for (let cell = pile; cell; cell = below[cell]) {
      const line = lattice.lineOf(cell) - startLine;
      const fromHere = crookedness[cell] + Math.abs(line * places - (cell - start - line * stride) * lines);
      crookedness[cell] = 0;
      for (let ways = arrivals[cell]; ways; ways &= ways - 1) {
        const direction = 31 - Math.clz32(ways & -ways);
        const before = cell - cellSteps[direction];
        const total = fromHere + (direction & 1) * diagonal;
        if (crookedness[before]) {
          if (crookedness[before] <= total) continue;
        } else if (costs[before] === cost - 1) {
          below[before] = oneLess;
          oneLess = before;
        } else {
          below[before] = twoLess;
          twoLess = before;
        }
        crookedness[before] = total;
        onward[before] = cell;
      }
    }
    pile = oneLess;
    oneLess = twoLess;
    twoLess = 0;
  }
  crookedness[start] = 0;

  const path: Space[] = [];
  for (let cell = start; cell !== goal; cell = onward[cell]) path.push(lattice.spaceOf(onward[cell]));
  return path;
}
