import type { Ground } from "../map/ground";
import { samePoint } from "../map/plane";
import type { Space } from "../map/units";
import { type Effort, judgeBudget, type Used } from "./budget";
import { walkPath } from "./path";
import { search, UNREACHED } from "./search";
import { type Mover, Steps } from "./steps";
import { straightestPath } from "./straightest";

export interface Route extends Effort {
  /** Every space after the first; on a gridless scene, every waypoint. */
  readonly path: readonly Space[];
}

export interface Reached {
  readonly at: Space;
  readonly cost: number;
}

/** Finds routes for one token, for as long as the ground stays as it is. Other tokens never bar the way. */
export class Router {
  private readonly steps: Steps;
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
    if (!through) return;
    const answers = new Int8Array(ground.lattice.cells);
    this.through = (cell) => {
      answers[cell] ||= through(ground.lattice.spaceOf(cell)) ? 1 : -1;
      return answers[cell] > 0;
    };
  }

  /** The cheapest route, however long. On a gridless scene there is no routing: it is the straight leg, or nothing. */
  route(from: Space, to: Space): Route | undefined {
    const { grid, lattice } = this.ground;
    if (samePoint(from, to)) return { path: [], cost: 0, steps: 0 };
    if (grid.gridless) {
      const { barred, cost, steps } = walkPath(this.ground, { ...this.mover, at: from }, [to]);
      return barred ? undefined : { path: [to], cost, steps };
    }
    if (!grid.contains(from) || !this.steps.fits(to)) return undefined;
    const start = lattice.cellOf(from);
    const goal = lattice.cellOf(to);
    if (this.shutIn?.start === start && !this.shutIn.reachable[goal]) return undefined;
    const found = search(this.steps, start, { goal, through: this.through });
    const cost = found.costs[goal];
    if (cost === UNREACHED) {
      this.shutIn = { start, reachable: new Uint8Array(lattice.cells) };
      for (const cell of found.cells.subarray(0, found.count)) this.shutIn.reachable[cell] = 1;
      return undefined;
    }
    const path = straightestPath(this.ground, found, start, goal);
    return { path, cost, steps: path.length };
  }

  /** Every space that a route costing at most `maxCost` leads to, `from` first. None on a gridless scene. */
  within(from: Space, maxCost: number): Reached[] {
    const { grid, lattice } = this.ground;
    if (grid.gridless || !grid.contains(from)) return [];
    const { costs, cells, count } = search(this.steps, lattice.cellOf(from), { maxCost, through: this.through });
    return Array.from(cells.subarray(0, count), (cell) => ({ at: lattice.spaceOf(cell), cost: costs[cell] }));
  }

  /** Where the rest of a turn can take the token, its free step included. Other tokens may hold some of them. */
  reach(from: Space, rate: number, used: Used): Reached[] {
    const left = Math.max(0, rate - used.spent);
    const isFreeStep = ({ at, cost }: Reached): boolean =>
      this.route(from, at)?.steps === 1 && judgeBudget(rate, used, { cost, steps: 1 }).result === "free-step";
    return this.within(from, Math.max(left, 2)).filter((space) => space.cost <= left || isFreeStep(space));
  }
}

export function cheapestRoute(ground: Ground, mover: Mover, to: Space): Route | undefined {
  return new Router(ground, mover).route(mover.at, to);
}
