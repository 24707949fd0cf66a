/** What one table may hold. `docs/reference/limits.md` states these. */
export const TABLE_LIMITS = {
  scenes: 200,
  seats: 50,
  characters: 10_000,
  charactersPerSeat: 10,
  library: 1_000,
  gmPages: { pages: 10_000, characters: 16_000_000 },
  playerPages: { pages: 500, characters: 1_000_000 },
  conditions: 20,
  templates: 100,
  otherGameFiles: 5,
  /** Of a character that is brought in. */
  otherSheets: 20,
  prompts: 500,
  pathLength: 2_000,
  chatLength: 2_000,
  inlineRolls: 10,
  sheetBytes: 20_000,
} as const;
