import { spacesWithin } from "../../map/grid";
import type { Ground } from "../../map/ground";
import type { Space } from "../../map/units";
import { groundShown } from "../../table/sight/shown";
import type { TokenView } from "../../table/view/records";
import type { Used } from "../../tokens/budget";
import { tokenCentre } from "../../tokens/footprint";
import { walkPath } from "../../tokens/path";
import { Router } from "../../tokens/route";
import type { TableClient } from "../table-client";

/** Routes for one token, on what its seat knows now. A player's keep to ground that they have been shown if they can. */
export class Planner {
  private readonly anywhere: Router;
  private readonly preferred: Router;
  private readonly legs = new Map<string, readonly Space[] | undefined>();

  constructor(
    { records, isGm }: TableClient,
    private readonly ground: Ground,
    private readonly token: TokenView,
  ) {
    // Darkness is known of without being shown.
    const isShown = (at: Space): boolean =>
      ground.terrainAt(at) !== undefined ||
      groundShown(records, token.scene, tokenCentre(ground.grid, { at, size: token.size }));
    this.anywhere = new Router(ground, token);
    this.preferred = isGm ? this.anywhere : new Router(ground, token, isShown);
  }

  private leg(from: Space, to: Space): readonly Space[] | undefined {
    const key = `${from} ${to}`;
    if (!this.legs.has(key)) this.legs.set(key, this.findLeg(from, to));
    return this.legs.get(key);
  }

  private findLeg(from: Space, to: Space): readonly Space[] | undefined {
    const shown = this.preferred.route(from, to);
    if (shown) return shown.path;
    // Of a route into the unknown, keep only the part after it last leaves ground that a shown route leads to.
    const path = this.anywhere.route(from, to)?.path;
    for (let index = (path?.length ?? 0) - 2; path && index >= 0; index--) {
      const start = this.preferred.route(from, path[index]);
      if (start) return [...start.path, ...path.slice(index + 1)];
    }
    return path;
  }

  /** The path from the token's space through each stop in turn. */
  path(stops: readonly Space[]): Space[] | undefined {
    const legs = stops.map((stop, index) => this.leg(index ? stops[index - 1] : this.token.at, stop));
    return legs.every((leg) => leg !== undefined) ? legs.flat() : undefined;
  }

  /** Where the rest of a turn can take the token. On a gridless scene, a sample of such places, one to a square. */
  reach(rate: number, used: Used): Space[] {
    const { grid } = this.ground;
    if (!grid.gridless) return this.preferred.reach(this.token.at, rate, used).map(({ at }) => at);
    const left = Math.max(0, rate - used.spent);
    return spacesWithin(grid, this.token.at, left).filter((at) => {
      const walk = walkPath(this.ground, this.token, [at]);
      return !walk.barred && walk.cost <= left;
    });
  }
}
