/** `saved` is false if the commits before it may not have reached the disk. */
type Waiter = (saved: boolean) => void;

/** Holds back all that a table tells anybody until its commits are on disk, while the server gets on with other work. */
export class FlushGate {
  /** Those who wait for the flush that is running, and those who need one more after it. */
  private running?: Waiter[];
  private next?: Waiter[];
  private ended = false;

  constructor(
    private readonly flush: () => Promise<void>,
    private readonly failed: (error: unknown) => void,
  ) {}

  /** Called after each commit. */
  shut(): void {
    if (this.running) this.next ??= [];
    else this.start([]);
  }

  /** In order, and at once if nothing is being flushed. */
  pass(waiter: Waiter): void {
    const queue = this.next ?? this.running;
    if (queue) queue.push(waiter);
    else waiter(!this.ended);
  }

  /** Gives up on the flushes that are due. */
  end(): void {
    const waiters = [...(this.running ?? []), ...(this.next ?? [])];
    [this.running, this.next, this.ended] = [undefined, undefined, true];
    for (const waiter of waiters) waiter(false);
  }

  private start(waiters: Waiter[]): void {
    this.running = waiters;
    this.flush().then(
      () => {
        if (this.ended) return;
        const { next } = this;
        [this.running, this.next] = [undefined, undefined];
        if (next) this.start(next);
        for (const waiter of waiters) waiter(true);
      },
      (error) => {
        if (this.ended) return;
        this.end();
        this.failed(error);
      },
    );
  }
}
