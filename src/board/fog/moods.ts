import type { Scene } from "../../map/scene";

/** How thick the fog is over each kind of ground, from 0 to 1. */
export interface Mood {
  readonly unexplored: number;
  readonly explored: number;
  /** Over ground in sight that no known light falls on. */
  readonly gloom: number;
  /** How strongly a light's colour washes the ground at its source. */
  readonly wash: number;
}

export const GLOOM = "#0b1024";
export const DARKNESS = "#251b3a";
export const TORCH = "#ffa444";
/** For the GM, over ground that players aren't shown. */
export const VEIL = "#1c2148";

const PLAYERS: Record<Scene["lighting"], Mood> = {
  lit: { unexplored: 1, explored: 0.58, gloom: 0, wash: 0.16 },
  dim: { unexplored: 1, explored: 0.68, gloom: 0.38, wash: 0.26 },
  dark: { unexplored: 1, explored: 0.76, gloom: 0.55, wash: 0.3 },
};

/** A GM sees through it all, and has it thicker while brushing it. */
export function moodFor(lighting: Scene["lighting"], viewer: "player" | "gm" | "gm-brushing"): Mood {
  const mood = PLAYERS[lighting];
  if (viewer === "player") return mood;
  const unexplored = viewer === "gm" ? 0.42 : 0.62;
  return { unexplored, explored: 0.16, gloom: mood.gloom * 0.45, wash: mood.wash * 0.8 };
}
