/**
 * Sight is worked out in four quarters round the eye: east, south, west and north. Within one, a point is `depth`
 * ahead and `side` to the right, a ray is its slope `side / depth` from -1 to 1, and along any straight wall the
 * nearness `1 / depth` is a linear function of the slope. So finding what is in front needs no angles and no sorting.
 */
export const AHEAD_X = [1, 0, -1, 0] as const;
export const AHEAD_Y = [0, 1, 0, -1] as const;

/** An eye closer than this to a wall's line sees it edge-on. */
const EDGE_ON = 1e-7;

/** The part of a segment that lies in one quarter. It is reused, so that a sweep allocates nothing for a wall. */
export class Projection {
  first = 0;
  last = 0;
  /** Its nearness is `base + rise * slope`. */
  base = 0;
  rise = 0;
  /** From the eye to its line. */
  away = 0;
  edgeOn = false;

  /** Takes ends measured from the eye. Returns whether the segment fills any angle of the quarter. */
  take(quarter: number, x1: number, y1: number, x2: number, y2: number): boolean {
    const cross = x1 * y2 - x2 * y1;
    const squared = (x2 - x1) ** 2 + (y2 - y1) ** 2;
    this.edgeOn = cross * cross <= EDGE_ON * EDGE_ON * squared;
    if (this.edgeOn) return false;
    const ax = AHEAD_X[quarter];
    const ay = AHEAD_Y[quarter];
    const clockwise = cross > 0;
    const depth1 = clockwise ? x1 * ax + y1 * ay : x2 * ax + y2 * ay;
    const side1 = clockwise ? y1 * ax - x1 * ay : y2 * ax - x2 * ay;
    const depth2 = clockwise ? x2 * ax + y2 * ay : x1 * ax + y1 * ay;
    const side2 = clockwise ? y2 * ax - x2 * ay : y1 * ax - x1 * ay;

    if (side1 > -depth1) {
      if (side1 >= depth1) return false;
      this.first = side1 / depth1;
    } else if (side2 > -depth2) this.first = -1;
    else return false;
    this.last = side2 < depth2 ? side2 / depth2 : 1;

    const area = Math.abs(cross);
    this.base = (side2 - side1) / area;
    this.rise = (depth1 - depth2) / area;
    this.away = area / Math.sqrt(squared);
    return this.first < this.last;
  }
}

/** A gap in the walls that looks narrower than this, in slope, is a joint. */
export const HAIR = 1e-5;
/** A thing no further than this behind a wall lies on it. */
export const ON_WALL = 1e-5;

/** What is nearest along each ray of one quarter: spans of slope, each with the line that ends it. */
export class Horizon {
  /** Three numbers a span: the slope where it starts, and its line's base and rise. A last slope of 1 closes it. */
  spans: number[] = [-1, 0, 0, 1];

  /** The place in `spans` of the span that holds this slope. */
  find(slope: number): number {
    const { spans } = this;
    let low = 0;
    let high = (spans.length - 4) / 3;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (spans[middle * 3] <= slope) low = middle;
      else high = middle - 1;
    }
    return low * 3;
  }

  nearness(span: number, slope: number): number {
    return this.spans[span + 1] + this.spans[span + 2] * slope;
  }

  /** Whether sight gets this deep in any span that lies between two slopes, or partly so. */
  passes(depth: number, first: number, last: number): boolean {
    const { spans } = this;
    for (let span = this.find(first); span < spans.length - 1 && spans[span] <= last; span += 3) {
      if (this.leastNearness(span) * depth <= 1) return true;
    }
    return false;
  }

  leastNearness(span: number): number {
    return this.nearness(span, this.spans[this.spans[span + 2] > 0 ? span : span + 3]);
  }

  /** Whether any of a segment is in front of the horizon, or on it. */
  shows(seen: Projection): boolean {
    const { spans } = this;
    const lift = 1 + ON_WALL / seen.away;
    for (let span = this.find(seen.first); spans[span] < seen.last; span += 3) {
      const base = seen.base * lift - spans[span + 1];
      const rise = seen.rise * lift - spans[span + 2];
      const slope = rise > 0 ? Math.min(spans[span + 3], seen.last) : Math.max(spans[span], seen.first);
      if (base + rise * slope >= 0) return true;
    }
    return false;
  }

  /** Puts a wall in, wherever it is nearer. */
  raise({ first, last, base, rise }: Projection): void {
    const { spans } = this;
    for (let span = this.find(first); spans[span] < last; span += 3) {
      const start = spans[span];
      const end = spans[span + 3];
      const oldBase = spans[span + 1];
      const oldRise = spans[span + 2];
      let from = Math.max(start, first);
      let to = Math.min(end, last);
      const leadFrom = base - oldBase + (rise - oldRise) * from;
      const leadTo = base - oldBase + (rise - oldRise) * to;
      if (leadFrom <= 0 && leadTo <= 0) continue;
      const crossing = from + ((to - from) * leadFrom) / (leadFrom - leadTo);
      if (leadFrom < 0) from = crossing;
      else if (leadTo < 0) to = crossing;
      if (from >= to) continue;

      if (to < end) this.open(span + 3, to, oldBase, oldRise);
      if (from > start) {
        span += 3;
        this.open(span, from, base, rise);
      } else if (span > 0 && spans[span - 2] === base && spans[span - 1] === rise) {
        this.close(span);
        span -= 3;
      } else {
        spans[span + 1] = base;
        spans[span + 2] = rise;
      }
      if (to < end) span += 3;
    }
  }

  private open(place: number, slope: number, base: number, rise: number): void {
    const { spans } = this;
    spans.push(0, 0, 0);
    for (let i = spans.length - 1; i >= place + 3; i--) spans[i] = spans[i - 3];
    spans[place] = slope;
    spans[place + 1] = base;
    spans[place + 2] = rise;
  }

  private close(place: number): void {
    const { spans } = this;
    for (let i = place + 3; i < spans.length; i++) spans[i - 3] = spans[i];
    spans.pop();
    spans.pop();
    spans.pop();
  }
}
