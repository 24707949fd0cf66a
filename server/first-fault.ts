import type { z } from "zod";

/** One sentence on what is wrong with some input, and where. */
export function firstFault(error: z.ZodError): string {
  const [{ path, message }] = error.issues;
  return `${message}${path.length > 0 ? ` (${path.join(".").slice(0, 100)})` : ""}.`;
}
