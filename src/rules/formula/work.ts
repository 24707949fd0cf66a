/** A formula would take more steps, or throw more dice, than it may. */
export class TooMuchWork extends Error {}

/** Many questions, each within its own limit, have together passed `Work.inAll`. */
export class TooMuchInAll extends Error {}

/** Counts the steps of one question to a game, so that no file can stall whoever asks it. */
export class Work {
  /** The steps left for all questions together. */
  inAll = Number.POSITIVE_INFINITY;
  private left = 0;

  spend(steps: number): void {
    this.left -= steps;
    if (this.left < 0) throw new TooMuchWork();
  }

  /** The task's result, or else `otherwise` if it takes more than so many steps. */
  within<Result, Otherwise>(steps: number, task: () => Result, otherwise: Otherwise): Result | Otherwise {
    const result = this.apart(steps, task, otherwise);
    this.inAll -= steps - Math.max(0, this.left);
    if (this.inAll < 0) throw new TooMuchInAll();
    return result;
  }

  /** As `within`, for a question that must always have an answer, and so doesn't count towards `inAll`. */
  apart<Result, Otherwise>(steps: number, task: () => Result, otherwise: Otherwise): Result | Otherwise {
    this.left = steps;
    try {
      return task();
    } catch (error) {
      if (error instanceof TooMuchWork) return otherwise;
      throw error;
    }
  }
}
