import { spacesWithin } from "../../../map/grid";
import type { Ground } from "../../../map/ground";
import type { Space } from "../../../map/units";
import { groundShown } from "../../../table/sight/fog/shown";
import type { Knowledge } from "../../../table/verdicts/knowledge";
import { usedBy } from "../../../table/verdicts/moves";
import type { TokenView } from "../../../table/view/records";
import { rateOf, type Used } from "../../../tokens/budget";
import { tokenCentre } from "../../../tokens/footprint";
import { walkPath } from "../../../tokens/path";
import { isFreeStep, Router } from "../../../tokens/route";
import { barringTheWay, freeToStop } from "../../../tokens/standing";
import type { TableClient } from "../../table-client";

/** Routes for one token, on what its seat knows now. A player's keep to ground that they have been shown if they can. */
export class Planner {
  private readonly ground: Ground;
  private readonly used: Used;
  private readonly anywhere: Router;
  private readonly preferred: Router;
  private readonly legs = new Map<string, readonly Space[] | undefined>();

  constructor(
    { records, isGm }: TableClient,
    known: Knowledge,
    private readonly token: TokenView,
  ) {
    const { ground } = known;
    this.ground = ground;
    this.used = usedBy(known, token);
    const barring = barringTheWay(ground, token, known.tokens);
    const isOpen = barring.length > 0 ? freeToStop(ground.grid, token, barring) : undefined;
    // Darkness is known of without being shown.
    const isShown = (at: Space): boolean =>
      ground.terrainAt(at) !== undefined ||
      groundShown(records, token.scene, tokenCentre(ground.grid, { at, size: token.size }));
    this.anywhere = new Router(ground, token, isOpen);
    this.preferred = isGm ? this.anywhere : new Router(ground, token, (at) => isShown(at) && isOpen?.(at) !== false);
  }

  private leg(from: Space, to: Space, used: Used): readonly Space[] | undefined {
    const key = `${from} ${to} ${used.diagonals}`;
    if (!this.legs.has(key)) this.legs.set(key, this.findLeg(from, to, used));
    return this.legs.get(key);
  }

  private findLeg(from: Space, to: Space, used: Used): readonly Space[] | undefined {
    const shown = this.preferred.route(from, to, used);
    if (shown) return shown.path;
    // Of a route into the unknown, keep only the part after it last leaves ground that a shown route leads to.
    const path = this.anywhere.route(from, to, used)?.path;
    for (let index = (path?.length ?? 0) - 2; path && index >= 0; index--) {
      const start = this.preferred.route(from, path[index], used);
      if (start) return [...start.path, ...path.slice(index + 1)];
    }
    return path;
  }

  /** The path from the token's space through each stop in turn. */
  path(stops: readonly Space[]): Space[] | undefined {
    const { ground, token, used } = this;
    if (stops.length === 1 && isFreeStep(ground, token, stops[0], used)) return [...stops];
    let path: Space[] = [];
    for (const stop of stops) {
      const diagonals = (used.diagonals ?? 0) + (walkPath(ground, token, path, used).diagonals ?? 0);
      const leg = this.leg(path.at(-1) ?? token.at, stop, { ...used, diagonals });
      if (!leg) return undefined;
      path = path.concat(leg);
    }
    return path;
  }

  /** Where the rest of a turn can take the token. On a gridless scene, a sample of such places, one to a square. */
  reach(): Space[] {
    const { used } = this;
    const { grid } = this.ground;
    const rate = rateOf(grid, this.token);
    if (!grid.gridless) return this.preferred.reach(this.token.at, rate, used).map(({ at }) => at);
    const left = Math.max(0, rate - used.spent);
    return spacesWithin(grid, this.token.at, left).filter((at) => {
      const walk = walkPath(this.ground, this.token, [at]);
      return !walk.barred && walk.cost <= left;
    });
  }
}
