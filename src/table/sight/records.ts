import { z } from "zod";
import { propSchema } from "../../map/props/prop";
import { lightSchema, nameSchema, terrainSchema, wallSchema } from "../../map/scene";
import { idSchema, pointSchema, spaceSchema } from "../../map/units";

/** A seen wall's ends are rounded to these, well within touching, so that no trace is left of how they were worked out. */
export const STEPS_PER_SPACE = 2 ** 22;

const onScene = { scene: idSchema };

/** Keyed by the scene, column and row. `cells` is a square of ground as `Cells` writes it. */
const chunkSchema = z.object({ ...onScene, cells: z.base64() });
export type Chunk = z.infer<typeof chunkSchema>;

/** What the party knows. A player's view copies these whole, for the scene that it shows. */
export const sharedSightSchemas = {
  /** As last seen. `door` is the id to open it by, and its key; a secret door has none, and its kind is `wall`. */
  seenWalls: wallSchema.extend({ ...onScene, door: idSchema.optional() }),
  /** Keyed by `terrainId`. */
  seenTerrain: terrainSchema.extend(onScene),
  /** As last seen. */
  seenProps: propSchema.omit({ locked: true, hidden: true }).extend(onScene),
  /** Lights whose source has been seen, and the torches of the tokens in sight, keyed by the token's id. */
  seenLights: lightSchema.extend({ ...onScene, torch: z.boolean().optional() }),
  /** The ground that players may be shown. A missing chunk is all shown on an uncovered scene, and else not at all. */
  fog: chunkSchema,
  /** What is in sight now, keyed by the token that sees it or by a tile of the map, as `writeOutlines` writes it. */
  sight: z.object({ ...onScene, outlines: z.base64() }),
};

/** Where a side sees a token of another, or last saw it. */
const sightingSchema = z.object({
  side: nameSchema,
  token: idSchema,
  at: spaceSchema,
  elevation: z.int(),
  inSight: z.boolean(),
});
export type Sighting = z.infer<typeof sightingSchema>;

export const sightSchemas = {
  ...sharedSightSchemas,
  /** Keyed by the scene's id, while an encounter is going on there. */
  sightings: z.object({ ...onScene, list: z.array(sightingSchema) }),
  /** The tokens that the party sees now, its own included, keyed by the token's id. */
  sighted: z.object(onScene),
  /** Keyed by a monster's id: what players call it, which is `kind` numbered in the order that they met them. */
  met: z.object({ ...onScene, kind: z.string(), name: z.string() }),
  /** The ground that sight has found, whatever the GM has brushed over it. */
  explored: chunkSchema,
  /** What the GM has brushed, in the same chunks. No cell is in both. */
  brushed: z.object({ ...onScene, revealed: z.string(), hidden: z.string() }),
  /** Keyed by the scene's id: what its latest reset forgot, for an undo to bring back. */
  forgotten: z.object({ ...onScene, resets: z.int(), chunks: z.array(z.tuple([z.string(), z.string()])) }),
  /** Keyed by the wall's id, where the party last saw a door otherwise than it was drawn. */
  seenDoors: z.object({ ...onScene, open: z.boolean(), revealed: z.boolean() }),
  /** Where the GM has changed a wall that the party remembers and has not looked at since. */
  staleWalls: z.object({ ...onScene, from: pointSchema, to: pointSchema }),
};

export type SightRecords = { [Name in keyof typeof sightSchemas]: z.infer<(typeof sightSchemas)[Name]> };
export type SeenWall = SightRecords["seenWalls"];

/** One side's, by token. */
export function sightingsOf(list: readonly Sighting[], side: string): Map<string, Sighting> {
  const sightings = new Map<string, Sighting>();
  for (const sighting of list) if (sighting.side === side) sightings.set(sighting.token, sighting);
  return sightings;
}
