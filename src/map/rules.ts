export const DIAGONALS = ["one", "alternating", "two"] as const;
export type Diagonals = (typeof DIAGONALS)[number];

/** The rules of the map that a game or a table may change. */
export interface MapRules {
  /** What a diagonal step costs on squares. */
  readonly diagonals: Diagonals;
  readonly linesBlockedBy: "enemies" | "nobody";
  /** Whether a token that stands in a line, and doesn't block it, is a partial obstacle. */
  readonly tokensGiveCover: boolean;
  readonly pathsBlockedBy: "enemies" | "nobody";
}

export const MINIATURES_RULES: MapRules = {
  diagonals: "one",
  linesBlockedBy: "enemies",
  tokensGiveCover: false,
  pathsBlockedBy: "nobody",
};
