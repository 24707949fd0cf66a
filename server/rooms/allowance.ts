import type { Rate, SeatRates } from "../limits";

/** A token bucket. */
class Bucket {
  private left: number;
  private at = performance.now();

  constructor(private readonly rate: Rate) {
    this.left = rate.burst;
  }

  take(amount: number): boolean {
    const now = performance.now();
    this.left = Math.min(this.rate.burst, this.left + ((now - this.at) / 1000) * this.rate.perSecond);
    this.at = now;
    if (this.left < amount) return false;
    this.left -= amount;
    return true;
  }
}

/** What one seat may still send. It outlives the seat's sockets, so that reconnecting gains nothing. */
export class Allowance {
  private readonly buckets = new Map<keyof SeatRates, Bucket>();

  constructor(private readonly rates: SeatRates) {}

  /** Returns a sentence that names the limit, if this would pass it. */
  spend(what: keyof SeatRates, amount = 1): string | undefined {
    const bucket = this.buckets.get(what) ?? new Bucket(this.rates[what]);
    this.buckets.set(what, bucket);
    if (bucket.take(amount)) return undefined;
    return `Too fast: a seat gets ${this.rates[what].perSecond} ${what === "gmBytes" ? "bytes" : what} a second. Wait a moment.`;
  }
}
