import type { Ground } from "../map/ground";
import type { Space } from "../map/units";
import { CostQueue } from "./cost-queue";
import type { Steps } from "./steps";

const UNREACHED = 0x3fffffff;
/** Outweighs any straying, so that a route is no longer, as the crow flies, than it needs to be. */
const LENGTH = 2 ** 29;

export interface SearchLimits {
  /** The cell to head for. Without one, the search spreads evenly. */
  readonly goal?: number;
  readonly maxCost?: number;
  /** It gives up once it has reached more nodes than this. */
  readonly maxNodes?: number;
  /** Whether a cell may be entered. */
  readonly through?: (cell: number) => boolean;
  /** How many diagonal steps the token has already made in this turn. */
  readonly diagonals?: number;
}

/**
 * A* over one ground, whose arrays each search reuses. Where diagonals alternate, the cost of going on depends on
 * whether an odd number were taken, so a node is a cell (its upper bits) and that fact (its lowest bit).
 */
export class Search {
  /** By node. Exact for every node on a cheapest path to the goal, and for every node if there is no goal. */
  private readonly costs: Int32Array;
  /** By node: a bit for each direction in which a step arrives there at that cost. */
  private readonly arrivals: Uint8Array;
  private readonly expanded: Uint8Array;
  /** The first `count` are the nodes reached. */
  private readonly nodes: Int32Array;
  private count = 0;
  private readonly queue = new CostQueue();
  /** For each node on a cheapest path: how crooked the best way on to the goal is, or 0 until it is met. */
  private readonly crookedness: Float64Array;
  private readonly onward: Int32Array;

  constructor(private readonly ground: Ground) {
    const size = 2 * ground.lattice.cells;
    this.costs = new Int32Array(size).fill(UNREACHED);
    this.arrivals = new Uint8Array(size);
    this.expanded = new Uint8Array(size);
    this.nodes = new Int32Array(size);
    this.crookedness = new Float64Array(size);
    this.onward = new Int32Array(size);
  }

  /** It finishes every tie with the goal, so that all of the cheapest paths can be read afterwards. False if it gave up. */
  run(steps: Steps, start: number, limits: SearchLimits): boolean {
    const { goal, maxCost = UNREACHED, maxNodes = UNREACHED, through, diagonals = 0 } = limits;
    const { costs, arrivals, expanded, nodes, queue } = this;
    const { lattice, grid } = this.ground;
    const { stride, cellSteps, lineSteps, placeSteps } = lattice;
    const { hex, diagonalExtra } = grid;
    const flips = diagonalExtra & 1;
    const halfTurn = cellSteps.length / 2;
    const target = goal ?? start;
    const targetLine = lattice.lineOf(target);
    const pull = goal === undefined ? 0 : 1;

    for (let index = 0; index < this.count; index++) {
      costs[nodes[index]] = UNREACHED;
      expanded[nodes[index]] = 0;
    }
    const first = 2 * start + (diagonals & flips);
    const startLines = targetLine - lattice.lineOf(start);
    let count = 0;
    // Once the goal has been reached, nothing dearer can lie on a cheapest path.
    let bound = goal === start ? 0 : maxCost;
    costs[first] = 0;
    arrivals[first] = 0;
    nodes[count++] = first;
    queue.restart(first, openCost(startLines, target - start - startLines * stride, hex, diagonalExtra, first & 1));

    for (let node = queue.take(); node && count <= maxNodes; node = queue.take()) {
      if (queue.cost > bound) break;
      // A node is queued again each time that a cheaper way to it is found.
      if (expanded[node]) continue;
      expanded[node] = 1;
      const cell = node >> 1;
      const odd = node & 1;
      const lines = targetLine - lattice.lineOf(cell);
      const places = target - cell - Math.imul(lines, stride);
      const cost = costs[node];
      const record = steps.from(cell);
      // No step back to where a cheapest path came from can gain.
      const back = (arrivals[node] << halfTurn) | (arrivals[node] >> halfTurn);
      for (let open = record & 0xff & ~back; open; open &= open - 1) {
        const bit = open & -open;
        const direction = 31 - Math.clz32(bit);
        const nextOdd = odd ^ (direction & flips);
        const next = ((cell + cellSteps[direction]) << 1) | nextOdd;
        const known = costs[next];
        if (known <= cost) continue;
        const nextCost = cost + steps.cost(record, cell, direction, odd);
        if (nextCost >= known) {
          arrivals[next] |= bit & ((nextCost - known - 1) >> 31);
          continue;
        }
        const toGo = openCost(
          lines - lineSteps[direction],
          places - placeSteps[direction],
          hex,
          diagonalExtra,
          nextOdd,
        );
        const estimate = nextCost + (toGo & -pull);
        if (estimate > bound) continue;
        if (known === UNREACHED) {
          if (through && !through(next >> 1)) continue;
          nodes[count++] = next;
        }
        if (pull && toGo === 0) bound = nextCost;
        costs[next] = nextCost;
        arrivals[next] = bit;
        queue.add(next, estimate);
      }
    }
    this.count = count;
    return count <= maxNodes;
  }

  costOf(cell: number): number | undefined {
    const cost = this.costs[this.cheaperNode(cell)];
    return cost === UNREACHED ? undefined : cost;
  }

  /** The start first. */
  reachedCells(): number[] {
    const cells: number[] = [];
    for (const node of this.nodes.subarray(0, this.count)) {
      if (node === this.cheaperNode(node >> 1)) cells.push(node >> 1);
    }
    return cells;
  }

  /**
   * Of all the cheapest paths to a cell, the one that a person would draw: the shortest as the crow flies, and then
   * the closest to the straight line. Returns the spaces after the start.
   */
  straightestPath(goal: number): Space[] {
    const { costs, arrivals, crookedness, onward, queue } = this;
    const { lattice, grid } = this.ground;
    const { stride, cellSteps } = lattice;
    const [first, last] = [this.nodes[0], this.cheaperNode(goal)];
    const start = first >> 1;
    const startLine = lattice.lineOf(start);
    const lines = lattice.lineOf(goal) - startLine;
    const places = goal - start - lines * stride;
    const flips = grid.diagonalExtra & 1;
    // A square grid's odd directions are its diagonals.
    const slants = grid.hex ? 0 : 1;

    // Walks back from the goal, dearest nodes first.
    crookedness[last] = 1;
    queue.restart(last, 0);
    for (let node = queue.take(); node !== first; node = queue.take()) {
      const cell = node >> 1;
      const line = lattice.lineOf(cell) - startLine;
      const fromHere = crookedness[node] + Math.abs(line * places - (cell - start - line * stride) * lines);
      crookedness[node] = 0;
      for (let ways = arrivals[node]; ways; ways &= ways - 1) {
        const direction = 31 - Math.clz32(ways & -ways);
        const before = (node - 2 * cellSteps[direction]) ^ (direction & flips);
        const total = fromHere + (2 + (direction & slants)) * LENGTH;
        if (!crookedness[before]) queue.add(before, costs[last] - costs[before]);
        else if (crookedness[before] <= total) continue;
        crookedness[before] = total;
        onward[before] = node;
      }
    }
    crookedness[first] = 0;

    const path: Space[] = [];
    for (let node = first; node !== last; node = onward[node]) path.push(lattice.spaceOf(onward[node] >> 1));
    return path;
  }

  private cheaperNode(cell: number): number {
    return 2 * cell + Number(this.costs[2 * cell + 1] < this.costs[2 * cell]);
  }
}

/** The cost across open ground. It has no branch on the numbers, which the processor would often guess wrongly. */
function openCost(lines: number, places: number, hex: boolean, diagonalExtra: number, odd: number): number {
  const down = (lines ^ (lines >> 31)) - (lines >> 31);
  const along = (places ^ (places >> 31)) - (places >> 31);
  const mixed = hex ? lines + places : down - along;
  const longer = (down + along + (mixed ^ (mixed >> 31)) - (mixed >> 31)) >> 1;
  return diagonalExtra === 0 ? longer : longer + (((down + along - longer) * diagonalExtra + odd) >> 1);
}
