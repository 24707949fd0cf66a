import { createHash, randomBytes } from "node:crypto";
import type { Role } from "../../src/sync/http";
import type { Grant, TableStore } from "../storage/table-store";

export const DEAD_LINK = "This link no longer opens the table. Ask the GM for a new one.";

/** 160 bits, in letters and digits alone, so that no chat app takes part of a link for punctuation. */
export function newKey(): string {
  return randomBytes(20).toString("hex");
}

/** Keys are compared by this, so that the time taken says nothing of how near a guess came. */
export function digestOf(key: string): string {
  return createHash("sha256").update(key).digest("base64");
}

export function newGrant(role: Role, seat?: string, readsFrom = 0): Grant {
  return { key: newKey(), role, seat, readsFrom };
}

/** A table's keys: one for each role's link, and one for each seat. */
export class Keys {
  private byDigest = new Map<string, Grant>();

  constructor(private readonly store: TableStore) {
    this.reload();
  }

  find(key: string): Grant | undefined {
    return this.byDigest.get(digestOf(key));
  }

  ofLink(role: Role): Grant {
    const grant = [...this.byDigest.values()].find((held) => held.role === role && held.seat === undefined);
    if (!grant) throw new Error(`The table has no ${role} link`);
    return grant;
  }

  /** A seat that came from an export or a snapshot has none, until somebody takes it. */
  ofSeat(seat: string): Grant | undefined {
    return [...this.byDigest.values()].find((held) => held.seat === seat);
  }

  /** After a commit that changed them. */
  reload(): void {
    this.byDigest = new Map(this.store.grants().map((grant) => [digestOf(grant.key), grant]));
  }
}
