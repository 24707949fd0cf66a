import type { Steps } from "./steps";

/** Outweighs any straying, so that a route has no more diagonals than it needs. */
const DIAGONAL = 2 ** 30;

// For each cell on a cheapest path: how crooked the best way on to the goal is (0 until known), and its next cell.
let crookedness = new Float64Array(0);
let onward = new Int32Array(0);

/**
 * Of all the cheapest paths that a search found, the one that a person would draw: the shortest as the crow flies,
 * and then the closest to the straight line. Returns the cells after `start`.
 */
export function straightestPath(steps: Steps, costs: Int32Array, start: number, goal: number): number[] {
  const { lattice, grid } = steps.ground;
  const { cells, stride, cellSteps, lineSteps, placeSteps } = lattice;
  if (onward.length < cells) [crookedness, onward] = [new Float64Array(cells), new Int32Array(cells)];
  const startLine = lattice.lineOf(start);
  const lines = lattice.lineOf(goal) - startLine;
  const places = goal - start - lines * stride;

  // Walks back from the goal, dearest cells first. A step costs 1 or 2, so three lists hold all that wait.
  const waiting: number[][] = [[], [], []];
  waiting[costs[goal] % 3].push(goal);
  crookedness[goal] = 1;
  for (let cost = costs[goal]; cost > 0; cost--) {
    const level = waiting[cost % 3];
    for (let cell = level.pop(); cell !== undefined; cell = level.pop()) {
      const line = lattice.lineOf(cell) - startLine;
      const stray = Math.abs(line * places - (cell - start - line * stride) * lines);
      const fromHere = crookedness[cell] + stray;
      crookedness[cell] = 0;
      for (let direction = 0; direction < cellSteps.length; direction++) {
        const before = cell - cellSteps[direction];
        const stepCost = cost - costs[before];
        if (stepCost < 1 || stepCost !== steps.cost(before, direction)) continue;
        const total = fromHere + (!grid.hex && lineSteps[direction] && placeSteps[direction] ? DIAGONAL : 0);
        if (!crookedness[before]) waiting[costs[before] % 3].push(before);
        else if (crookedness[before] <= total) continue;
        crookedness[before] = total;
        onward[before] = cell;
      }
    }
  }
  crookedness[start] = 0;

  const path: number[] = [];
  for (let cell = start; cell !== goal; cell = onward[cell]) path.push(onward[cell]);
  return path;
}
