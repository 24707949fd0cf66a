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
/** How much of the gloom a token lifts where it sees without light. */
export const NIGHT_SIGHT = 0.45;
/** For the GM, over ground that players aren't shown. */
export const VEIL = "#1c2148";

const PLAYERS: Record<Scene["lighting"], Mood> = {
  lit: { unexplored: 1, explored: 0.58, gloom: 0, wash: 0.16 },
  dim: { unexplored: 1, explored: 0.7, gloom: 0.42, wash: 0.26 },
  dark: { unexplored: 1, explored: 0.83, gloom: 0.7, wash: 0.3 },
};

/** A GM's veil is thickest while they brush it, and absent while they prepare a map that nobody has seen any of. */
const VEILS = { brushing: 0.56, playing: 0.3, preparing: 0 };

export function moodFor(lighting: Scene["lighting"], gm?: keyof typeof VEILS): Mood {
  const mood = PLAYERS[lighting];
  if (!gm) return mood;
  return { unexplored: VEILS[gm], explored: VEILS[gm] * 0.4, gloom: mood.gloom * 0.4, wash: mood.wash * 0.8 };
}
