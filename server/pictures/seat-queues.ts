import pLimit, { type LimitFunction } from "p-limit";
import type { Refusal } from "../../src/map/refusal";
import { BUSY } from "./refusals";

/** A short queue for each seat, ahead of work that all seats share, so that a flood delays only its sender. */
export class SeatQueues {
  private readonly queues = new Map<string, { readonly inTurn: LimitFunction; length: number }>();

  constructor(
    private readonly atOnce: number,
    private readonly most: number,
  ) {}

  async run<Result>(seat: string, work: () => Promise<Result>): Promise<Result | Refusal> {
    const queue = this.queues.get(seat) ?? { inTurn: pLimit(this.atOnce), length: 0 };
    if (queue.length >= this.most) return BUSY;
    this.queues.set(seat, queue);
    queue.length++;
    try {
      return await queue.inTurn(work);
    } finally {
      if (--queue.length === 0) this.queues.delete(seat);
    }
  }
}
