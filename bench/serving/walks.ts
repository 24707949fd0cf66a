import type { Ground } from "../../src/map/ground";
import type { Space } from "../../src/map/units";
import type { ScenePlan } from "../../src/table/records/scene-plan";
import { Router } from "../../src/tokens/route";
import { groundOf } from "../scenes";
import type { Random } from "../scenes/random";

const WALK_LENGTH = 6;

/** Legal routes of six spaces, which start and end clear of the tokens as the plan has them. */
export class Walks {
  readonly ground: Ground;
  private readonly taken: ReadonlySet<string>;

  private readonly router: Router;

  constructor(plan: ScenePlan) {
    this.ground = groundOf(plan);
    this.taken = new Set(plan.tokens.slice(1).map(({ at }) => String(at)));
    this.router = new Router(this.ground, { size: 1, flying: false, ...plan.tokens[0] });
  }

  /** One at random, with an end that is `preferred` if there is any such. */
  from(at: Space, random: Random, preferred: (end: Space) => boolean = () => true): Space[] | undefined {
    const ends = this.router.within(at, WALK_LENGTH + 2).filter(({ cost }) => cost >= WALK_LENGTH);
    const ranked = ends.map(({ at: to }) => ({ to, rank: random(1000) + (preferred(to) ? 0 : 1000) }));
    for (const { to } of ranked.sort((a, b) => a.rank - b.rank)) {
      const path = this.router.route(at, to)?.path ?? [];
      if (path.length === WALK_LENGTH && ![at, to].some((space) => this.taken.has(String(space)))) return [...path];
    }
    return undefined;
  }
}
