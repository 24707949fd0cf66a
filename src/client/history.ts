/** One gesture. Each way resolves to whether it worked. */
export interface Step {
  undo(): Promise<boolean>;
  redo(): Promise<boolean>;
}

const MOST_STEPS = 200;

/** One person's undo stack, for layout, sketch and play alike. */
export class History {
  private readonly done: Step[] = [];
  private undone: Step[] = [];
  private queue: Promise<void> = Promise.resolve();

  constructor(private readonly changed: (state: { canUndo: boolean; canRedo: boolean }) => void) {}

  push(step: Step): void {
    this.done.push(step);
    if (this.done.length > MOST_STEPS) this.done.shift();
    this.undone = [];
    this.report();
  }

  undo(): Promise<void> {
    return this.inTurn(async () => {
      // A step that can't be taken back is dropped, or it would bar the way to all before it.
      const step = this.done.pop();
      if (await step?.undo()) this.undone.push(step as Step);
    });
  }

  redo(): Promise<void> {
    return this.inTurn(async () => {
      const step = this.undone.pop();
      if (await step?.redo()) this.done.push(step as Step);
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(work).then(() => this.report());
    return this.queue;
  }

  private report(): void {
    this.changed({ canUndo: this.done.length > 0, canRedo: this.undone.length > 0 });
  }
}
