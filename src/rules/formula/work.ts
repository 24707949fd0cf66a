/** A formula would take more steps, or throw more dice, than it may. */
export class TooMuchWork extends Error {}

/** Counts the steps of one question to a game, so that no file can stall whoever asks it. */
export class Work {
  private left = 0;

  spend(steps: number): void {
    this.left -= steps;
    if (this.left < 0) throw new TooMuchWork();
  }

  /** The task's result, or else `otherwise` if it takes more than so many steps. */
  within<Result, Otherwise>(steps: number, task: () => Result, otherwise: Otherwise): Result | Otherwise {
    this.left = steps;
    try {
      return task();
    } catch (error) {
      if (error instanceof TooMuchWork) return otherwise;
      throw error;
    }
  }
}
