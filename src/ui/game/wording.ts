import { clamp } from "../../numbers";
import { type Choices, type Field, shownFields } from "../../rules/fields";
import type { ActionSpec, Badge, Preview, Track } from "../../rules/game";
import type { Part } from "../../rules/report";
import { countOf } from "../../rules/rolls";
import { counted } from "../../words";

/** Never rounds a slim chance to none, or a risk to a certainty. */
export function percent(chance: number): string {
  const tenths = Math.round(chance * 1000);
  return `${(chance > 0 && chance < 1 ? clamp(tenths, 1, 999) : tenths) / 10}%`;
}

export function verbOf(spec: ActionSpec, preview?: Preview): string {
  if (spec.verb) return spec.verb;
  if (spec.kind === "attack") return "Attack";
  if (spec.automatic) return "Apply";
  return spec.kind === "other" && !preview?.modifiers.length ? "Use" : "Roll";
}

export function badgeText({ name, rounds }: Badge): string {
  return rounds === undefined ? name : `${name} (${counted(rounds, "round")})`;
}

/** What the GM chose for a check, in a line. */
export function termsOf(fields: readonly Field[], choices: Choices): string {
  const terms = shownFields(fields, choices).flatMap((field) => {
    const value = choices[field.key] ?? field.initial;
    if (!value || value === "none" || value === "untyped" || field.gmOnly || field.rollerChooses) return [];
    if (field.kind === "flag") return field.label;
    const shown = field.kind === "choice" ? field.choices.find((choice) => choice.value === value)?.label : value;
    return `${field.label}: ${shown}`;
  });
  return terms.join(" · ");
}

/** A total and a result that only names it become one part: "= 6 damage". */
export function totalsOnce(parts: readonly Part[]): Part[] {
  const names = (total: Part | undefined, result: Part | undefined): boolean =>
    total?.kind === "total" && result?.kind === "result" && result.text.startsWith(`${total.value} `);
  return parts.flatMap((part, index): Part[] => {
    if (names(part, parts[index + 1])) return [];
    return part.kind === "result" && names(parts[index - 1], part) ? [{ ...part, text: `= ${part.text}` }] : [part];
  });
}

export function countText(track: Track): string {
  return track.of === undefined ? String(track.taken) : `${countOf(track)} of ${track.of}`;
}
