import { LRUCache } from "lru-cache";
import { Cells } from "../../../los/sight/cells";
import type { Fan } from "../../../los/sight/fan";
import { addStroke, fillPolygons } from "../../../los/sight/raster";
import { sightFrom } from "../../../los/sight/sweep";
import { mapBox } from "../../../map/box";
import type { Ground } from "../../../map/ground";
import type { Point } from "../../../map/units";
import type { PlacedWall } from "../../../map/wall-index";

/** All within a radius that no wall hides from a point: an eye's sight, or a light's glow. */
export class Reach {
  readonly fan: Fan<PlacedWall>;
  private filled?: Cells;

  constructor(
    ground: Ground,
    readonly at: Point,
    readonly radius: number,
  ) {
    this.fan = sightFrom(ground.walls, at, mapBox(ground.grid), radius);
  }

  /** It must not be changed. */
  get cells(): Cells {
    if (!this.filled) {
      const { fan, at, radius } = this;
      this.filled = fillPolygons(Cells.over(fan.box), [fan.corners]);
      if (Number.isFinite(radius)) this.filled.keep(addStroke(this.filled.blank(), at, at, radius));
    }
    return this.filled;
  }
}

/** Enough for a party, and for the lights round it. */
const MOST = { sights: 16, glows: 128 };

interface Cache {
  readonly version: number;
  readonly sights: LRUCache<string, Reach>;
  readonly glows: LRUCache<string, Reach>;
}

const caches = new WeakMap<Ground, Cache>();

/** Kept until the ground next changes, so a rehearsal that is rolled back leaves nothing wrong behind. */
export function reachFrom(ground: Ground, at: Point, radius = Number.POSITIVE_INFINITY): Reach {
  let cache = caches.get(ground);
  if (cache?.version !== ground.version) {
    const [sights, glows] = [MOST.sights, MOST.glows].map((max) => new LRUCache<string, Reach>({ max }));
    cache = { version: ground.version, sights, glows };
    caches.set(ground, cache);
  }
  const reaches = Number.isFinite(radius) ? cache.glows : cache.sights;
  const key = `${at[0]} ${at[1]} ${radius}`;
  let reach = reaches.get(key);
  if (!reach) {
    reach = new Reach(ground, at, radius);
    reaches.set(key, reach);
  }
  return reach;
}
