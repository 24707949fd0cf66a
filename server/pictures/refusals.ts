import { type Refusal, refuse } from "../../src/refusal";
import { RESAVE } from "../../src/sync/pictures";

const STATUSES: Readonly<Record<string, number>> = {
  "bad-request": 400,
  "no-key": 401,
  "gm-only": 403,
  "not-found": 404,
  "too-large": 413,
  [RESAVE]: 413,
  busy: 429,
  "disk-full": 507,
};

export function statusOf({ code }: Refusal): number {
  return STATUSES[code] ?? 422;
}

export const NOT_FOUND = refuse("not-found", "There is no such picture.");
export const BUSY = refuse("busy", "The server is busy with other pictures. Try again in a moment.");
const DISK_FULL = refuse("disk-full", "The server's disk is full. Free some room on it, then try again.");

/** Node names the cause in its error's message as a code, and libvips in words. */
export function diskRefusal(error: unknown): Refusal | undefined {
  return /ENOSPC|EDQUOT|no space left|quota exceeded/i.test(String(error)) ? DISK_FULL : undefined;
}

/** Turns a full disk into a refusal. */
export async function onDisk<Result>(work: () => Promise<Result>): Promise<Result | Refusal> {
  try {
    return await work();
  } catch (error) {
    const refusal = diskRefusal(error);
    if (refusal) return refusal;
    throw error;
  }
}
