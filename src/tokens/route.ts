import type { Ground } from "../map/ground";
import { samePoint } from "../map/plane";
import type { Space } from "../map/units";
import { judgeBudget, UNMOVED, type Used } from "./budget";
import { walkPath } from "./path";
import { Search } from "./search";
import { type Mover, Steps } from "./steps";

export interface Route {
  readonly cost: number;
  /** Every space after the first; on a gridless scene, every waypoint. */
  readonly path: readonly Space[];
}

export interface Reached {
  readonly at: Space;
  readonly cost: number;
}

/** A diagonal that costs 2, into difficult terrain. */
const DEAREST_FREE_STEP = 4;
/** A search that takes more nodes than this stops to ask whether its goal is shut in, and again at each eightfold. */
const FIRST_NODES = 4_000;

/** Finds routes for one token, for as long as the ground stays as it is. */
export class Router {
  private readonly steps: Steps;
  private readonly search: Search;
  private readonly through?: (cell: number) => boolean;
  /** All that could be reached from `start` when a search last failed, so that a drag over rock searches once. */
  private shutIn?: { readonly start: number; readonly reachable: Uint8Array };

  /** With `through`, routes stand only where it is true. It is asked once about each space. */
  constructor(
    private readonly ground: Ground,
    private readonly mover: Omit<Mover, "at">,
    through?: (at: Space) => boolean,
  ) {
    this.steps = new Steps(ground, mover);
    this.search = ground.shared(Search);
    if (!through) return;
    const answers = new Int8Array(ground.lattice.cells);
    this.through = (cell) => {
      answers[cell] ||= through(ground.lattice.spaceOf(cell)) ? 1 : -1;
      return answers[cell] > 0;
    };
  }

  /** The cheapest route, however long. On a gridless scene there is no routing: it is the straight leg, or nothing. */
  route(from: Space, to: Space, { diagonals }: Used = UNMOVED): Route | undefined {
    const { grid, lattice } = this.ground;
    if (samePoint(from, to)) return { path: [], cost: 0 };
    if (grid.gridless) {
      const { barred, cost } = walkPath(this.ground, { ...this.mover, at: from }, [to]);
      return barred ? undefined : { path: [to], cost };
    }
    if (!grid.contains(from) || !this.steps.fits(to)) return undefined;
    const start = lattice.cellOf(from);
    const goal = lattice.cellOf(to);
    if (this.shutIn?.start === start && !this.shutIn.reachable[goal]) return undefined;
    const { steps, through } = this;
    for (
      let maxNodes = FIRST_NODES;
      !this.search.run(steps, start, { goal, through, diagonals, maxNodes });
      maxNodes *= 8
    ) {
      if (steps.fits(from) && this.isCutOff(goal, start, maxNodes)) return undefined;
    }
    const cost = this.search.costOf(goal);
    if (cost !== undefined) return { path: this.search.straightestPath(goal), cost };
    this.shutIn = { start, reachable: new Uint8Array(lattice.cells) };
    for (const cell of this.search.reachedCells()) this.shutIn.reachable[cell] = 1;
    return undefined;
  }

  /** Every space that a route costing at most `maxCost` leads to, `from` first. None on a gridless scene. */
  within(from: Space, maxCost: number, { diagonals }: Used = UNMOVED): Reached[] {
    const { grid, lattice } = this.ground;
    if (grid.gridless || !grid.contains(from)) return [];
    const { search } = this;
    search.run(this.steps, lattice.cellOf(from), { maxCost, through: this.through, diagonals });
    return search.reachedCells().map((cell) => ({ at: lattice.spaceOf(cell), cost: search.costOf(cell) ?? 0 }));
  }

  /** Where the rest of a turn can take the token, its free step included. Other tokens may hold some of them. */
  reach(from: Space, rate: number, used: Used): Reached[] {
    const left = Math.max(0, rate - used.spent);
    const mover = { ...this.mover, at: from };
    return this.within(from, Math.max(left, DEAREST_FREE_STEP), used).filter(
      ({ at, cost }) => cost <= left || isFreeStep(this.ground, mover, at, used),
    );
  }

  /** Whether a search back from the goal soon runs out. Between places where the token fits, steps are open both ways. */
  private isCutOff(goal: number, start: number, maxNodes: number): boolean {
    const through = (cell: number): boolean => cell === start || (this.through?.(cell) ?? true);
    if (!through(goal)) return true;
    const { search } = this;
    return search.run(this.steps, goal, { goal: start, through, maxNodes }) && search.costOf(start) === undefined;
  }
}

/** Whether one step leads there for free. It may cost more than the cheapest route, where diagonals are dear. */
export function isFreeStep(ground: Ground, mover: Mover, to: Space, used: Used, rise = 0): boolean {
  const walk = walkPath(ground, mover, [to], used);
  return !walk.barred && judgeBudget(0, used, walk, rise).result === "free-step";
}

export function cheapestRoute(ground: Ground, mover: Mover, to: Space): Route | undefined {
  return new Router(ground, mover).route(mover.at, to);
}
