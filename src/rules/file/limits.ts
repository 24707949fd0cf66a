/** What a game file may hold. `docs/reference/limits.md` states these. */
export const FILE_LIMITS = {
  characters: 100_000,
  copied: 200_000,
  parts: 40_000,
  values: 20_000,
  depth: 24,
  rows: 100,
  fields: 300,
} as const;

/** How many steps of formulas one question to a game may take, and all those of one command. */
export const STEPS = {
  status: 5_000,
  look: 50_000,
  odds: 500_000,
  play: 100_000,
  eachTarget: 5_000,
  command: 5_000_000,
} as const;
