import type { Jobs } from "./jobs";

/** How a thread gets rid of the work that would hold up its other tables. */
export abstract class Relief {
  /** Each is done on another thread. */
  abstract readonly jobs: Jobs;

  /** Whether there is any need to weigh a table's work. It holds until the table next moves. */
  mayTake(_tableId: string): boolean {
    return true;
  }

  /** Whether work is too much for this thread. A weight of 1 is heavy. */
  abstract isOver(weight: number, tableId?: string): boolean;

  /** Gives a table another thread. Its browsers reconnect, and send again whatever has no answer. */
  abstract take(tableId: string): void;

  /** Returns whether it did. */
  takeIfOver(tableId: string, weight: number): boolean {
    const over = this.isOver(weight, tableId);
    if (over) this.take(tableId);
    return over;
  }
}
