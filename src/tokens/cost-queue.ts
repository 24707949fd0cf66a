import { SCENE_LIMITS } from "../map/limits";

/** More than the dearest step (from the deepest ground to the highest) can add to an estimate. */
const BUCKETS = 2 ** Math.ceil(Math.log2(2 * SCENE_LIMITS.height + 3));

/**
 * Positive integers, cheapest first. Costs are small whole numbers that only rise, so a ring of buckets serves, at
 * a fraction of a heap's time.
 */
export class CostQueue {
  /** The cost of what was last taken. */
  cost = 0;
  /** The dearest that has been added. */
  private highest = 0;
  /** For each bucket, where its latest entry is. An entry is a value, and where the entry before it is. */
  private readonly latest = new Int32Array(BUCKETS);
  private entries = new Int32Array(1024);
  private end = 2;

  restart(value: number, cost: number): void {
    for (let left = this.cost; left <= this.highest; left++) this.latest[left & (BUCKETS - 1)] = 0;
    this.highest = cost;
    this.end = 2;
    this.cost = cost;
    this.add(value, cost);
  }

  add(value: number, cost: number): void {
    if (this.end === this.entries.length) {
      const full = this.entries;
      this.entries = new Int32Array(2 * full.length);
      this.entries.set(full);
    }
    const { entries, latest, end } = this;
    const bucket = cost & (BUCKETS - 1);
    entries[end] = value;
    entries[end + 1] = latest[bucket];
    latest[bucket] = end;
    this.end = end + 2;
    if (cost > this.highest) this.highest = cost;
  }

  /** 0 once it is empty. */
  take(): number {
    const { entries, latest } = this;
    while (latest[this.cost & (BUCKETS - 1)] === 0) {
      if (this.cost >= this.highest) return 0;
      this.cost++;
    }
    const bucket = this.cost & (BUCKETS - 1);
    const entry = latest[bucket];
    latest[bucket] = entries[entry + 1];
    return entries[entry];
  }
}
