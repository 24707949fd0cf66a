import { addTo } from "../collections";
import type { Wall } from "./scene";
import type { Point } from "./units";
import { type WallEffects, wallEffects } from "./walls";

export interface PlacedWall extends WallEffects {
  readonly id: string;
  readonly wall: Wall;
  /** The id of the prop that it is a side of. */
  readonly prop?: string;
  readonly x1: number;
  readonly y1: number;
  readonly x2: number;
  readonly y2: number;
}

interface Entry extends PlacedWall {
  /** The latest query that met it, since a wall lies in many buckets. */
  met: number;
}

/** A bucket's side, in spaces. */
const BUCKET = 2;
/** Walls are filed this far beyond themselves, which covers touching and grazing. */
const SLACK = 0.01;

function xAt(upper: Point, lower: Point, y: number, ifLevel: number): number {
  const drop = lower[1] - upper[1];
  return drop ? upper[0] + (lower[0] - upper[0]) * Math.max(0, Math.min(1, (y - upper[1]) / drop)) : ifLevel;
}

/**
 * A scene's walls in a uniform grid of buckets, so that an edit or a query costs only what lies near it.
 * The outermost buckets also hold whatever lies beyond the map. Queries may return walls that only come close.
 */
export class WallIndex {
  /** Grows with every change. */
  version = 0;
  private readonly byId = new Map<string, Entry>();
  private readonly buckets: (Entry[] | undefined)[];
  /** By the bucket that each starts in. */
  private readonly starts = new Map<number, Entry[]>();
  private readonly across: number;
  private readonly down: number;
  private query = 0;

  constructor(width: number, height: number) {
    this.across = Math.ceil(width / BUCKET);
    this.down = Math.ceil(height / BUCKET);
    this.buckets = new Array(this.across * this.down).fill(undefined);
  }

  get size(): number {
    return this.byId.size;
  }

  get(id: string): PlacedWall | undefined {
    return this.byId.get(id);
  }

  all(): IterableIterator<PlacedWall> {
    return this.byId.values();
  }

  /** For `Ground`, which also keeps its caches true. */
  set(id: string, wall: Wall | undefined, prop?: string): void {
    const old = this.byId.get(id);
    this.version++;
    if (old) {
      const starting = this.starts.get(this.bucketAt(old.wall.from));
      starting?.splice(starting.indexOf(old), 1);
      this.eachBucketAlong(old.wall.from, old.wall.to, (index) => {
        const bucket = this.buckets[index];
        bucket?.splice(bucket.indexOf(old), 1);
      });
    }
    if (!wall) {
      this.byId.delete(id);
      return;
    }
    const { stopsMovement, stopsAttacks, stopsSight, cover } = wallEffects(wall);
    const { from, to } = wall;
    const entry: Entry = {
      id,
      wall,
      prop,
      x1: from[0],
      y1: from[1],
      x2: to[0],
      y2: to[1],
      stopsMovement,
      stopsAttacks,
      stopsSight,
      cover,
      met: 0,
    };
    this.byId.set(id, entry);
    addTo(this.starts, this.bucketAt(from), entry);
    this.eachBucketAlong(wall.from, wall.to, (index) => {
      this.buckets[index] ??= [];
      this.buckets[index].push(entry);
    });
  }

  inBox(left: number, top: number, right: number, bottom: number): PlacedWall[] {
    const found: PlacedWall[] = [];
    const first = this.columnAt(left);
    const last = this.columnAt(right);
    this.query++;
    for (let row = this.rowAt(top); row <= this.rowAt(bottom); row++) {
      for (let column = first; column <= last; column++) this.gather(this.buckets[row * this.across + column], found);
    }
    return found;
  }

  along(from: Point, to: Point): PlacedWall[] {
    const found: PlacedWall[] = [];
    this.query++;
    this.eachBucketAlong(from, to, (index) => this.gather(this.buckets[index], found));
    return found;
  }

  /** Those that touch a segment and run along its line, without most of those that only cross it. */
  inLineWith(from: Point, to: Point): PlacedWall[] {
    const found: PlacedWall[] = [];
    this.query++;
    // Such a wall reaches one of its ends, or else starts on it.
    for (const end of [from, to]) this.gather(this.buckets[this.bucketAt(end)], found);
    this.eachBucketAlong(from, to, (index) => this.gather(this.starts.get(index), found));
    return found;
  }

  private bucketAt(point: Point): number {
    return this.rowAt(point[1]) * this.across + this.columnAt(point[0]);
  }

  private gather(bucket: readonly Entry[] | undefined, found: PlacedWall[]): void {
    if (!bucket) return;
    for (const entry of bucket) {
      if (entry.met !== this.query) found.push(entry);
      entry.met = this.query;
    }
  }

  private eachBucketAlong(from: Point, to: Point, visit: (index: number) => void): void {
    const upper = from[1] <= to[1] ? from : to;
    const lower = upper === from ? to : from;
    const first = this.rowAt(upper[1] - SLACK);
    const last = this.rowAt(lower[1] + SLACK);
    for (let row = first; row <= last; row++) {
      const enters = row === first ? upper[0] : xAt(upper, lower, row * BUCKET - SLACK, upper[0]);
      const leaves = row === last ? lower[0] : xAt(upper, lower, (row + 1) * BUCKET + SLACK, lower[0]);
      const right = this.columnAt(Math.max(enters, leaves) + SLACK);
      for (let column = this.columnAt(Math.min(enters, leaves) - SLACK); column <= right; column++) {
        visit(row * this.across + column);
      }
    }
  }

  private columnAt(x: number): number {
    return Math.max(0, Math.min(this.across - 1, Math.floor(x / BUCKET)));
  }

  private rowAt(y: number): number {
    return Math.max(0, Math.min(this.down - 1, Math.floor(y / BUCKET)));
  }
}
