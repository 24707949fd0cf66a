import { type Refusal, refuse } from "../map/refusal";

/** Thrown from deep in a reader. It leaves this folder only as a refusal, through `refusingFaults`. */
export class Fault extends Error {
  constructor(
    readonly code: "unknown-format" | "damaged-file" | "over-limit",
    message: string,
  ) {
    super(message);
  }
}

export function refusingFaults<Result>(read: () => Result): Result | Refusal {
  try {
    return read();
  } catch (error) {
    if (error instanceof Fault) return refuse(error.code, error.message);
    throw error;
  }
}
