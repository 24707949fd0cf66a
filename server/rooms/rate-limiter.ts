import type { Metered, Rate, SeatRates } from "../limits";

/** A token bucket. */
class Bucket {
  private left: number;
  private at = performance.now();

  constructor(readonly rate: Rate) {
    this.left = rate.burst;
  }

  holds(amount: number): boolean {
    const now = performance.now();
    this.left = Math.min(this.rate.burst, this.left + ((now - this.at) / 1000) * this.rate.perSecond);
    this.at = now;
    return this.left >= amount;
  }

  /** May leave it in debt. */
  take(amount: number): void {
    this.left -= amount;
  }
}

/** What one seat may still ask of the server. It outlives the seat's sockets, so that reconnecting gains nothing. */
export class RateLimiter {
  private readonly buckets: Record<Metered, Bucket>;

  constructor(rates: SeatRates, gm: boolean) {
    this.buckets = {
      commands: new Bucket(rates.commands),
      messages: new Bucket(rates.messages),
      connections: new Bucket(rates.connections),
      bytes: new Bucket(gm ? rates.gmBytes : rates.bytes),
      work: new Bucket(gm ? rates.gmWork : rates.work),
    };
  }

  /** Returns a sentence that names the limit, if this would pass it. */
  spend(what: Metered, amount = 1): string | undefined {
    const bucket = this.buckets[what];
    if (!bucket.holds(amount)) {
      const unit = what === "work" ? "ms of the server's time" : what;
      return `Too fast: a seat gets ${bucket.rate.perSecond} ${unit} a second. Wait a moment.`;
    }
    bucket.take(amount);
    return undefined;
  }

  /** Work can be priced only once it is done, so it is refused while earlier work is still owed for. */
  overworked(): string | undefined {
    return this.spend("work", 0);
  }

  /** Runs `work`, and charges the milliseconds that it took, which it returns. */
  charge(work: () => void): number {
    const [start, cpu] = [performance.now(), process.cpuUsage()];
    work();
    // The clock also counts other programs' turns, and the processor's time other threads'. Neither is the seat's doing.
    const { user, system } = process.cpuUsage(cpu);
    const took = Math.min(performance.now() - start, (user + system) / 1000);
    this.buckets.work.take(took);
    return took;
  }
}
