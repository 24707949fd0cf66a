/** A "no" as a value: tests read the code, people read the message. */
export interface Refusal {
  readonly ok: false;
  readonly code: string;
  readonly message: string;
}

export function refuse(code: string, message: string): Refusal {
  return { ok: false, code, message };
}

export function isRefusal(value: unknown): value is Refusal {
  return typeof value === "object" && value !== null && "ok" in value && value.ok === false;
}
