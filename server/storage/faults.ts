/** Stored data that this build can't use. The message is for people. */
export class StoredDataError extends Error {}

export const DAMAGED = "This table's file is damaged. The host can restore a snapshot.";
export const DISK_FAULT = "The server can't use its disk, which may be full. Tell the host.";

export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code);
}

export function isDamage(error: unknown): boolean {
  return error instanceof StoredDataError ? error.message === DAMAGED : /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
}

/** A sentence for an error that comes from the disk and not from a bug. */
export function storageFault(error: unknown): string | undefined {
  if (error instanceof StoredDataError) return error.message;
  const code = codeOf(error);
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)/.test(code)) return "The server's disk is full. Ask the host to make room.";
  if (isDamage(error)) return DAMAGED;
  if (/^(SQLITE_(IOERR|READONLY|CANTOPEN)|EIO|EROFS|EFBIG)/.test(code)) return DISK_FAULT;
  return undefined;
}
