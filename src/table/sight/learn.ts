import equal from "fast-deep-equal";
import { boxBetween, meet } from "../../los/sight/box";
import { lengthOf, partOf, type Segment, WHOLE, without } from "../../los/sight/stretches";
import type { Stretch } from "../../map/plane";
import type { Wall } from "../../map/scene";
import { canOpen } from "../../map/walls";
import { wallInPlay } from "../grounds";
import type { Table } from "../table";
import { explore } from "./cover";
import type { Look } from "./look";
import { learnTerrain } from "./terrain";
import { guiseOf, idFor, LEAST_PIECE, type WallMemory, wallMemory } from "./wall-memory";

/** Notes that what the party remembers along these parts of a line may no longer be there. */
export function markStale(table: Table, scene: string, line: Segment, stretches: readonly Stretch[]): void {
  for (const stretch of stretches) {
    const stale = { scene, ...partOf(line, stretch) };
    if (lengthOf(stale) < LEAST_PIECE || !wallMemory(table, scene).holds(stale)) continue;
    table.set("staleWalls", idFor(stale), stale);
  }
}

/** A door that the party has never seen is as the GM drew it. */
export function asLastSeen(table: Table, id: string, drawn: Wall): Wall {
  const seen = table.get("seenDoors", id);
  return wallInPlay(drawn, seen && { ...seen, locked: false });
}

/** Notes how a door stands now. Returns whether a secret one looks otherwise than it did. */
function noteDoor(table: Table, scene: string, id: string, wall: Wall): boolean {
  const drawn = table.get("walls", id) ?? wall;
  const [was, open] = [asLastSeen(table, id, drawn), wall.open ?? false];
  if (was.kind === wall.kind && (was.open ?? false) === open) return false;
  table.set("seenDoors", id, { scene, open, revealed: wall.kind !== drawn.kind });
  return drawn.kind === "secret-door";
}

function forgetStale(look: Look, memory: WallMemory): void {
  const { table, scene } = look.outlook;
  for (const [id, stale] of [...table.on("staleWalls", scene)]) {
    if (!meet(look.box, boxBetween(stale.from, stale.to))) continue;
    const stretches = look.along(stale, true);
    if (stretches.length === 0) continue;
    memory.forget(stale, stretches);
    table.set("staleWalls", id, undefined);
    markStale(table, scene, stale, without(WHOLE, stretches));
  }
}

function learnWalls(look: Look): void {
  const { table, scene } = look.outlook;
  const memory = wallMemory(table, scene);
  forgetStale(look, memory);
  const seen = [];
  for (const { id, wall, stopsSight } of new Set(look.sight.fan.met)) {
    const stretches = look.along(wall, stopsSight);
    if (!stretches.some(([start, end]) => (end - start) * lengthOf(wall) >= LEAST_PIECE)) continue;
    const guise = guiseOf(id, wall);
    const turned = canOpen(wall) && noteDoor(table, scene, id, wall);
    if (turned) memory.forget(wall, WHOLE);
    if (guise) seen.push({ wall, guise, stretches: turned ? WHOLE : stretches });
  }
  // Last, since a wall may lie along a door that has just been forgotten.
  for (const { wall, guise, stretches } of seen) memory.remember(wall, guise, stretches);
}

function learnLights(look: Look): void {
  const { table, scene } = look.outlook;
  for (const [id, { at, torch }] of table.on("seenLights", scene)) {
    if (torch) continue;
    const light = table.get("lights", id);
    const stays = light && !light.off && light.scene === scene && light.at[0] === at[0] && light.at[1] === at[1];
    if (!stays && look.hasLineTo(at)) table.set("seenLights", id, undefined);
  }
  for (const [id, { at, radius, color, off }] of table.on("lights", scene)) {
    if (off || !look.sees(at)) continue;
    const seen = { scene, at, radius, ...(color !== undefined && { color }) };
    if (!equal(table.get("seenLights", id), seen)) table.set("seenLights", id, seen);
  }
}

/** Adds all that one look shows to what the party remembers. */
export function learnFrom(look: Look): void {
  const { table, scene } = look.outlook;
  explore(table, scene, look.cells);
  learnWalls(look);
  learnTerrain(table, scene, look.box, (space) => look.showsTerrainOf(space));
  learnLights(look);
}
