import { LRUCache } from "lru-cache";
import { mapBox } from "../../los/sight/box";
import { Cells } from "../../los/sight/cells";
import type { Fan } from "../../los/sight/fan";
import { addStroke, fillPolygons } from "../../los/sight/raster";
import { sightFrom } from "../../los/sight/sweep";
import type { Ground } from "../../map/ground";
import type { Point } from "../../map/units";
import type { PlacedWall } from "../../map/wall-index";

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

  /** Every wall that it touches, and a few more. */
  get walls(): ReadonlySet<PlacedWall> {
    return new Set(this.fan.met);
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

/** What one scene's cache may hold, in words of cells: enough for a party and the lights round it. */
const MOST_WORDS = 250_000;
const WORDS_PER_SPACE = 2;
/** What a reach costs apart from its cells. */
const WORDS_EACH = 2_000;

const caches = new WeakMap<Ground, { version: number; reaches: LRUCache<string, Reach> }>();

function wordsOf({ fan: { box } }: Reach): number {
  const area = (box.right - box.left) * (box.bottom - box.top);
  return Math.min(MOST_WORDS / 16, WORDS_EACH + Math.ceil(area * WORDS_PER_SPACE));
}

/** Kept until the ground next changes, so a rehearsal that is rolled back leaves nothing wrong behind. */
export function reachFrom(ground: Ground, at: Point, radius = Number.POSITIVE_INFINITY): Reach {
  let cache = caches.get(ground);
  if (cache?.version !== ground.version) {
    cache = { version: ground.version, reaches: new LRUCache({ maxSize: MOST_WORDS, sizeCalculation: wordsOf }) };
    caches.set(ground, cache);
  }
  const key = `${at[0]} ${at[1]} ${radius}`;
  let reach = cache.reaches.get(key);
  if (!reach) {
    reach = new Reach(ground, at, radius);
    cache.reaches.set(key, reach);
  }
  return reach;
}
