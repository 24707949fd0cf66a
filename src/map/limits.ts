/** What one scene may hold. `docs/reference/limits.md` states these. */
export const SCENE_LIMITS = {
  spacesAcross: 500,
  /** Of the ground, up or down, in spaces. */
  height: 100,
  walls: 20_000,
  lights: 1_000,
  props: 2_000,
  /** A prop's width or depth, in spaces. */
  propSize: 40,
  notes: 1_000,
  zones: 500,
  /** For each result of a zone's roll. */
  zoneEffects: 8,
  zoneText: 2_000,
  stairEnds: 200,
  tokens: 1_000,
  drawings: 2_000,
  drawingPoints: 2_000,
  nameLength: 80,
  /** A note is a page, so this is any page's limit. */
  noteLength: 100_000,
} as const;
