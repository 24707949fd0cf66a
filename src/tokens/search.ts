import type { Steps } from "./steps";

export const UNREACHED = 0x3fffffff;

export interface SearchLimits {
  /** The cell to head for. Without one, the search spreads evenly. */
  readonly goal?: number;
  readonly maxCost?: number;
  /** Whether a cell may be entered. */
  readonly through?: (cell: number) => boolean;
}

/** What a search found. It lives in arrays that the next search reuses. */
export interface Searched {
  /** By cell. Exact for every cell on a cheapest path to the goal, and for every cell if there is no goal. */
  readonly costs: Int32Array;
  readonly reached: Int32Array;
}

// A step adds 0 to 3 to a cell's estimate (its cost, and the distance still to go), so four stacks make the queue.
const STACKS = 4;
const heights = new Int32Array(STACKS);
let stacks = new Int32Array(0);
let costs = new Int32Array(0);
let reached = new Int32Array(0);
let reachedCount = 0;

function reset(cells: number): void {
  if (costs.length < cells) {
    stacks = new Int32Array(STACKS * cells);
    costs = new Int32Array(cells).fill(UNREACHED);
    reached = new Int32Array(cells);
  } else {
    for (let index = 0; index < reachedCount; index++) costs[reached[index]] = UNREACHED;
  }
  reachedCount = 0;
  heights.fill(0);
}

/** A* over the lattice. It finishes every tie with the goal, so that all of the cheapest paths can be read from it. */
export function search(steps: Steps, start: number, { goal, maxCost = UNREACHED, through }: SearchLimits): Searched {
  const { lattice, grid } = steps.ground;
  const { cells, stride, cellSteps, lineSteps, placeSteps } = lattice;
  const { slowShift } = steps;
  const goalLine = goal === undefined ? 0 : lattice.lineOf(goal);
  const skew = grid.hex ? 1 : 0;
  const toGo = (lines: number, places: number): number =>
    goal === undefined ? 0 : Math.max(Math.abs(lines), Math.abs(places), skew * Math.abs(lines + places));
  reset(cells);

  const startLines = goalLine - lattice.lineOf(start);
  let estimate = toGo(startLines, (goal ?? 0) - start - startLines * stride);
  costs[start] = 0;
  reached[reachedCount++] = start;
  stacks[(estimate % STACKS) * cells] = start;
  heights[estimate % STACKS] = 1;

  for (let waiting = 1; waiting > 0 && estimate <= maxCost; estimate++) {
    const stack = estimate % STACKS;
    while (heights[stack] > 0) {
      const cell = stacks[stack * cells + --heights[stack]];
      waiting--;
      const lines = goalLine - lattice.lineOf(cell);
      const places = (goal ?? 0) - cell - lines * stride;
      const cost = costs[cell];
      if (cost + toGo(lines, places) !== estimate) continue;
      const record = steps.from(cell);
      for (let open = record & 0xff; open; open &= open - 1) {
        const direction = 31 - Math.clz32(open & -open);
        const next = cell + cellSteps[direction];
        const nextCost = cost + 1 + ((record >> (slowShift + direction)) & 1);
        if (nextCost >= costs[next] || nextCost > maxCost) continue;
        if (costs[next] === UNREACHED) {
          if (through && !through(next)) continue;
          reached[reachedCount++] = next;
        }
        costs[next] = nextCost;
        const later = (nextCost + toGo(lines - lineSteps[direction], places - placeSteps[direction])) % STACKS;
        stacks[later * cells + heights[later]++] = next;
        waiting++;
      }
    }
    if (goal !== undefined && costs[goal] <= estimate) break;
  }
  return { costs, reached: reached.subarray(0, reachedCount) };
}
