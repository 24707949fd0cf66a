/** What one map file may hold, before clean-up. `docs/map-files.md` states these. */
export const MAP_FILE_LIMITS = {
  /** All but the picture. */
  textBytes: 32 * 2 ** 20,
  /** Numbers, strings, lists and objects: each takes far more memory than its text. */
  values: 2_000_000,
  /** A cropped export keeps the whole map's walls, so this is well above what a scene holds. */
  segments: 100_000,
  lights: 10_000,
  floorRectangles: 1_000,
  questions: 10_000,
  /** Pairs of walls that lie close enough together to need comparing. */
  wallPairs: 2_000_000,
} as const;
