import { z } from "zod";
import { SCENE_LIMITS } from "../map/limits";
import { type Refusal, refuse } from "../refusal";
import type { Records, Write } from "./records/records";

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
  /** With those of games played before. */
  allSheets: 32_000_000,
  /** The spaces of all zones, and the points of all private drawings. */
  points: 1_000_000,
  /** Of one scene's tokens. */
  crowd: { spaces: 10_000, partySpaces: 2_000, sides: 50 },
} as const;

const COUNT_LIMITS = {
  scenes: ["table", TABLE_LIMITS.scenes, "scenes"],
  seats: ["table", TABLE_LIMITS.seats, "seats"],
  characters: ["table", TABLE_LIMITS.characters, "characters"],
  library: ["table", TABLE_LIMITS.library, "library entries"],
  prompts: ["table", TABLE_LIMITS.prompts, "waiting checks"],
  tokens: ["scene", SCENE_LIMITS.tokens, "tokens"],
  templates: ["scene", TABLE_LIMITS.templates, "area templates"],
  walls: ["scene", SCENE_LIMITS.walls, "walls"],
  terrain: ["scene", SCENE_LIMITS.spacesAcross ** 2, "spaces of terrain"],
  props: ["scene", SCENE_LIMITS.props, "props"],
  lights: ["scene", SCENE_LIMITS.lights, "lights"],
  notes: ["scene", SCENE_LIMITS.notes, "notes"],
  zones: ["scene", SCENE_LIMITS.zones, "zones"],
  stairs: ["scene", SCENE_LIMITS.stairEnds, "ends of stairs"],
  privateDrawings: ["scene", SCENE_LIMITS.drawings, "private drawings"],
  drawings: ["scene", SCENE_LIMITS.drawings, "drawings"],
} as const;

type Counted = keyof typeof COUNT_LIMITS;

/** Why a collection has no room for so many more records: on this scene, if its limit is for each scene. */
export function noRoomIn<Shape>(
  records: Records<Shape>,
  collection: keyof Shape,
  scene = "",
  more = 1,
): Refusal | undefined {
  if (!(collection in COUNT_LIMITS)) return undefined;
  const [holder, most, what] = COUNT_LIMITS[collection as Counted];
  const held = holder === "scene" ? records.on(collection, scene) : records.all(collection);
  return held.size + more > most ? refuse("limit", `A ${holder} holds at most ${most} ${what}.`) : undefined;
}

/** Whether any of these records, which are already in place, is one too many. */
export function passedLimit<Shape>(records: Records<Shape>, writes: Iterable<Write<Shape>>): Refusal | undefined {
  for (const { collection, id } of writes) {
    const record = records.get(collection, id) as { scene?: string } | undefined;
    const refusal = record && noRoomIn(records, collection, record.scene, 0);
    if (refusal) return refusal;
  }
  return undefined;
}

/** A list of as many as a scene may hold. */
export function sceneList<Item extends z.ZodType>(collection: Counted, item: Item): z.ZodArray<Item> {
  const [, most, what] = COUNT_LIMITS[collection];
  return z.array(item).max(most, `A scene holds at most ${most} ${what}`);
}
