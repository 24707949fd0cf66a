import equal from "fast-deep-equal";
import { united, WHOLE, without } from "../../../los/sight/stretches";
import { type Box, boxBetween, holds, meet } from "../../../map/box";
import { type Stretch, samePoint } from "../../../map/plane";
import type { Wall } from "../../../map/scene";
import { partOf, type Segment } from "../../../map/segments";
import type { PlacedWall } from "../../../map/wall-index";
import { canOpen } from "../../../map/walls";
import { wallInPlay } from "../../records/grounds";
import type { Table } from "../../table";
import { explore, fogStart } from "../fog/layers";
import type { SceneSight } from "../scene-sight";
import { SeenGround } from "../vision/seen-ground";
import { inGroups, type Vision } from "../vision/vision";
import { learnProps } from "./props";
import { learnTerrain, showsSpace } from "./terrain";
import { amountsTo, appearanceOf, idFor, runsAlong, type WallMemory, wallMemory } from "./walls";

const ROUNDING = 1e-12;

/** Notes that what the party remembers along these parts of a line may no longer be there. */
export function markStale(table: Table, scene: string, line: Segment, stretches: readonly Stretch[]): void {
  for (const stretch of stretches) {
    const stale = { scene, ...partOf(line, stretch) };
    if (!amountsTo(line, [stretch]) || !wallMemory(table, scene).holds(stale)) continue;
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

function forgetStale({ table, scene, ground }: SceneSight, box: Box, vision: Vision, memory: WallMemory): void {
  for (const [id, stale] of [...table.on("staleWalls", scene)]) {
    const round = boxBetween(stale.from, stale.to);
    if (!meet(box, round) || !meet(vision.box, round)) continue;
    const opaque = ground.walls
      .along(stale.from, stale.to)
      .some(({ wall, stopsSight }) => stopsSight && runsAlong(stale, wall));
    const stretches = vision.along(stale, opaque);
    if (!amountsTo(stale, stretches)) continue;
    memory.forget(stale, stretches);
    table.set("staleWalls", id, undefined);
    markStale(table, scene, stale, without(WHOLE, stretches));
  }
}

interface Sighting {
  readonly placed: PlacedWall;
  stretches: readonly Stretch[];
  /** The latest vision that has been tried on it, since a vision may meet a wall more than once. */
  vision: Vision;
}

function wallsIn(box: Box, visions: readonly Vision[]): Sighting[] {
  const sightings = new Map<PlacedWall, Sighting>();
  for (const vision of visions) {
    for (const placed of vision.fan.met) {
      if (placed.prop !== undefined || !meet(box, boxBetween(placed.wall.from, placed.wall.to))) continue;
      const known = sightings.get(placed);
      const first = known?.stretches[0];
      if (known?.vision === vision || (first && first[1] - first[0] > 1 - ROUNDING)) continue;
      const stretches = vision.along(placed.wall, placed.stopsSight);
      if (!known) sightings.set(placed, { placed, stretches, vision });
      else {
        known.vision = vision;
        if (stretches.length > 0) known.stretches = united([...known.stretches, ...stretches]);
      }
    }
  }
  return [...sightings.values()].filter(({ stretches }) => stretches.length > 0);
}

function learnWalls(sight: SceneSight, box: Box, visions: readonly Vision[]): void {
  const { table, scene } = sight;
  const memory = wallMemory(table, scene);
  for (const vision of visions) forgetStale(sight, box, vision, memory);
  const sightings = wallsIn(box, visions);
  for (const sighting of sightings) {
    const { id, wall } = sighting.placed;
    if (!canOpen(wall) || !amountsTo(wall, sighting.stretches)) continue;
    if (!noteDoor(table, scene, id, wall)) continue;
    memory.forget(wall, WHOLE);
    sighting.stretches = WHOLE;
  }
  // Last, since a wall may lie along a door that has just been forgotten.
  for (const { placed, stretches } of sightings) {
    const { id, wall } = placed;
    const appearance = appearanceOf(id, wall);
    if (appearance) memory.remember(wall, appearance, stretches);
  }
}

function learnLights({ table, scene }: SceneSight, visions: readonly Vision[], box: Box): void {
  for (const [id, { at, torch }] of table.on("seenLights", scene)) {
    if (torch) continue;
    const light = table.get("lights", id);
    const stays = light && !light.off && light.scene === scene && samePoint(light.at, at);
    if (!stays && visions.some((vision) => vision.hasLineTo(at))) table.set("seenLights", id, undefined);
  }
  for (const [id, { at, radius, color, off }] of table.on("lights", scene)) {
    if (off || !holds(box, at)) continue;
    const seen = { scene, at, radius, ...(color !== undefined && { color }) };
    if (!equal(table.get("seenLights", id), seen) && visions.some((vision) => vision.sees(at)))
      table.set("seenLights", id, seen);
  }
}

/** Adds all that these visions show, or at least all `within` a box, to what the party remembers. Taken together, they write each record once. */
export function learnFrom(sight: SceneSight, visions: readonly Vision[], within?: Box): void {
  const { table, scene, ground } = sight;
  for (const group of inGroups(visions)) {
    const { box, cells, glimpsed } = SeenGround.by(sight, group, within);
    if (fogStart(table, scene) === "sight") explore(table, scene, cells);
    learnWalls(sight, box, group);
    learnTerrain(table, scene, box, (space) =>
      showsSpace(ground.grid, ground.terrainAt(space) === "darkness" ? glimpsed : cells, space),
    );
    learnProps(table, scene, (round) => {
      const near = meet(box, round) ? group.filter(({ fan }) => fan.reaches(round)) : [];
      return near.length > 0 ? (point) => near.some((vision) => vision.sees(point)) : undefined;
    });
    learnLights(sight, group, box);
  }
}
