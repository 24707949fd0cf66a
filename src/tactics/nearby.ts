import { addTo } from "../collections";
import { bucketAt } from "../map/buckets";
import { clamp } from "../numbers";
import type { Stand } from "../tokens/footprint";

/** A bucket's side, in spaces. */
const BUCKET = 4;
/** It is quicker to go through so few than to file them. */
const FEW = 32;

/** Tokens by where they stand, so that a question about a few costs no more in a crowd. */
export class Nearby<Each extends Stand> {
  private readonly buckets?: Map<number, Each[]>;
  private largest = 0;

  constructor(private readonly tokens: readonly Each[]) {
    if (tokens.length <= FEW) return;
    this.buckets = new Map();
    for (const token of tokens) {
      addTo(this.buckets, bucketAt(Math.floor(token.at[0] / BUCKET), Math.floor(token.at[1] / BUCKET)), token);
      this.largest = Math.max(this.largest, token.size);
    }
  }

  /** At least those that may be within `range` of the line from one stand to another. */
  along(from: Stand, to: Stand, range: number): readonly Each[] {
    if (!this.buckets) return this.tokens;
    const reach = range + 2 * (Math.max(from.size, to.size) + this.largest);
    const [[x1, y1], [x2, y2]] = from.at[1] <= to.at[1] ? [from.at, to.at] : [to.at, from.at];
    const columnAt = (y: number, ifLevel: number): number =>
      y1 === y2 ? ifLevel : x1 + (x2 - x1) * clamp((y - y1) / (y2 - y1), 0, 1);
    const found: Each[] = [];
    for (let row = Math.floor((y1 - reach) / BUCKET); row * BUCKET <= y2 + reach; row++) {
      const one = columnAt(row * BUCKET - reach, x1);
      const other = columnAt((row + 1) * BUCKET + reach, x2);
      const last = Math.max(one, other) + reach;
      for (let column = Math.floor((Math.min(one, other) - reach) / BUCKET); column * BUCKET <= last; column++) {
        for (const token of this.buckets.get(bucketAt(column, row)) ?? []) found.push(token);
      }
    }
    return found;
  }
}
