import type { Ink } from "../client/marks";
import { NEUTRAL, PARTY } from "../tokens/piece";

export const BACKDROP = "#121419";
export const PAPER = "#f1e7d0";
export const ROCK = "#cdbf9f";
export const INK = "#2b241d";
/** Behind text, and round lines, so that they show on any ground. */
export const CASING = "#15171c";
export const LIGHT_TEXT = "#f7f4ec";

const MEANINGS = { accent: "#f2bb55", good: "#3fc48a", warn: "#f58f3b", bad: "#f0524f", muted: "#a4abb8" };

export function inkColor(ink: Ink): string {
  return ink.startsWith("#") ? ink : MEANINGS[ink as keyof typeof MEANINGS];
}

const FOE_COLORS = ["#d9483f", "#b45fd6", "#e07b28", "#7fa62e", "#dc5c9a"];

/** Blue for the party, grey for neutrals, red for monsters, and for any other side a colour that follows its name. */
export function sideColor(side: string): string {
  if (side === PARTY) return "#3f93e6";
  if (side === NEUTRAL) return "#a3a8b0";
  if (side === "monsters") return FOE_COLORS[0];
  const hash = [...side].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) >>> 0, 0);
  return FOE_COLORS[1 + (hash % (FOE_COLORS.length - 1))];
}

/** Whether light text reads better on a `#rrggbb` colour than dark. */
export function isDark(color: string): boolean {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 125;
}
