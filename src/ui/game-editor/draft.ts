import { z } from "zod";

/** `base` is the version of the table's game from which it was begun. */
const draftSchema = z.object({ text: z.string(), base: z.string() });
export type Draft = z.infer<typeof draftSchema>;

const slotOf = (tableId: string): string => `sightline-game-draft-${tableId}`;

export function keptDraft(tableId: string): Draft | undefined {
  try {
    return draftSchema.parse(JSON.parse(localStorage.getItem(slotOf(tableId)) ?? ""));
  } catch {
    return undefined;
  }
}

/** Returns false if the browser has no room for it. */
export function keepDraft(tableId: string, draft: Draft | undefined): boolean {
  try {
    if (draft) localStorage.setItem(slotOf(tableId), JSON.stringify(draft));
    else localStorage.removeItem(slotOf(tableId));
    return true;
  } catch {
    return false;
  }
}
