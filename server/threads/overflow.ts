import { CLOSE } from "../../src/sync/protocol";
import type { Rooms } from "../rooms/rooms";
import type { Jobs } from "./jobs";
import { Relief } from "./relief";

/** What a worker can ask of the main thread's `Threads`. */
export type MainThreads = Pick<Relief, "take" | "jobs">;

/** A worker's light tables, which the main thread has no room for. They leave it as they would leave the main one. */
export class Overflow extends Relief {
  readonly jobs: Jobs;

  constructor(
    private readonly rooms: Rooms,
    private readonly main: MainThreads,
  ) {
    super();
    this.jobs = main.jobs;
  }

  override mayTake(tableId: string): boolean {
    return this.rooms.isLight(tableId);
  }

  isOver(weight: number, tableId = ""): boolean {
    return weight > 1 && this.mayTake(tableId);
  }

  take(tableId: string): void {
    this.main.take(tableId);
    // Now, so that no later message is heard in place of one that wasn't.
    this.rooms.peek(tableId)?.hangUp(CLOSE.moved, "");
  }
}
