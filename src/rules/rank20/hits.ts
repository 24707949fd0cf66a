import { clamp } from "../../numbers";
import { counted } from "../../words";
import { APPLIED_BY_GM, outcome } from "../define-game";
import { consequences } from "../rolls";
import { number } from "../shape";
import { type ActionRule, isDown, MOST_HITS, type Sheet } from "./sheet";

export function withHits(sheet: Sheet, change: number): Sheet {
  return { ...sheet, hits: clamp(sheet.hits + change, 0, MOST_HITS) };
}

export function fellOrWoke(before: Sheet, after: Sheet): string | false {
  return isDown(before) !== isDown(after) && (isDown(after) ? "Unconscious" : "Awake");
}

const HITS = { hits: number("Hits", 1, 0, MOST_HITS) };

/** Hits that the GM deals or removes by hand. */
export function hitsRule(id: "harm" | "heal"): ActionRule<typeof HITS> {
  const label = id === "harm" ? "Take hits" : "Heal";
  return {
    id,
    label,
    kind: "other",
    ...APPLIED_BY_GM,
    shape: HITS,
    resolve({ actor, choices }) {
      const sheet = withHits(actor.sheet, id === "harm" ? choices.hits : -choices.hits);
      const change = counted(Math.abs(sheet.hits - actor.sheet.hits), "hit");
      const said = id === "harm" ? change : `${change} healed`;
      return outcome(actor, sheet, label, consequences(said, fellOrWoke(actor.sheet, sheet)));
    },
  };
}
