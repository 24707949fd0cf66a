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
export class Searched {
  /** By cell. Exact for every cell on a cheapest path to the goal, and for every cell if there is no goal. */
  readonly costs: Int32Array;
  /** By cell: a bit for each direction in which a step arrives there at that cost. */
  readonly arrivals: Uint8Array;
  /** The first `count` are the cells reached. */
  readonly cells: Int32Array;
  count = 0;

  constructor(size: number) {
    this.costs = new Int32Array(size).fill(UNREACHED);
    this.arrivals = new Uint8Array(size);
    this.cells = new Int32Array(size);
  }
}

// A step adds 0 to 3 to a cell's estimate (its cost, and the distance still to go), so four stacks make the queue.
// An entry is a cell with its line above it, which saves dividing to find that again.
const STACKS = 4;
const CELL_BITS = 20;
const CELL_MASK = (1 << CELL_BITS) - 1;
const heights = new Int32Array(STACKS);
let shared = { found: new Searched(0), stacks: new Int32Array(0) };

function emptied(size: number): typeof shared {
  if (shared.found.costs.length < size) shared = { found: new Searched(size), stacks: new Int32Array(STACKS * size) };
  const { costs, cells, count } = shared.found;
  for (let index = 0; index < count; index++) costs[cells[index]] = UNREACHED;
  for (let stack = 0; stack < STACKS; stack++) heights[stack] = stack * size;
  return shared;
}

/** Steps between two cells. It has no branches, which the processor would guess wrongly half of the time. */
function distance(lines: number, places: number, hex: boolean): number {
  const sum = lines + places;
  const other = hex ? lines : lines - places;
  const doubled = (sum ^ (sum >> 31)) - (sum >> 31) + ((other ^ (other >> 31)) - (other >> 31));
  return (hex ? doubled + ((places ^ (places >> 31)) - (places >> 31)) : doubled) >> 1;
}

/** A* over the lattice. It finishes every tie with the goal, so that all of the cheapest paths can be read from it. */
export function search(steps: Steps, start: number, { goal, maxCost = UNREACHED, through }: SearchLimits): Searched {
  const { lattice, grid } = steps.ground;
  const { cells: size, stride, cellSteps, lineSteps, placeSteps } = lattice;
  const { found, stacks } = emptied(size);
  const { costs, arrivals, cells } = found;
  const { slowShift } = steps;
  const { hex } = grid;
  const target = goal ?? start;
  const targetLine = lattice.lineOf(target);
  const pull = goal === undefined ? 0 : 1;

  const startLine = lattice.lineOf(start);
  let estimate = distance(targetLine - startLine, target - start - (targetLine - startLine) * stride, hex);
  let count = 0;
  costs[start] = 0;
  cells[count++] = start;
  stacks[heights[estimate & 3]++] = (startLine << CELL_BITS) | start;

  for (let waiting = 1; waiting > 0 && estimate <= maxCost; estimate++) {
    const stack = estimate & 3;
    const bottom = stack * size;
    while (heights[stack] > bottom) {
      const entry = stacks[--heights[stack]];
      waiting--;
      const cell = entry & CELL_MASK;
      const lines = targetLine - (entry >> CELL_BITS);
      const places = target - cell - lines * stride;
      const cost = costs[cell];
      if (cost + pull * distance(lines, places, hex) !== estimate) continue;
      const record = steps.from(cell);
      const slow = record >> slowShift;
      for (let open = record & 0xff; open; open &= open - 1) {
        const bit = open & -open;
        const direction = 31 - Math.clz32(bit);
        const next = cell + cellSteps[direction];
        const nextCost = cost + 1 + ((slow >> direction) & 1);
        const known = costs[next];
        if (nextCost >= known) {
          arrivals[next] |= bit & ((nextCost - known - 1) >> 31);
          continue;
        }
        if (known === UNREACHED) {
          if (nextCost > maxCost || (through && !through(next))) continue;
          cells[count++] = next;
        }
        costs[next] = nextCost;
        arrivals[next] = bit;
        const toGo = pull * distance(lines - lineSteps[direction], places - placeSteps[direction], hex);
        stacks[heights[(nextCost + toGo) & 3]++] = entry + (lineSteps[direction] << CELL_BITS) + cellSteps[direction];
        waiting++;
      }
    }
    if (pull && costs[target] <= estimate) break;
  }
  found.count = count;
  return found;
}
