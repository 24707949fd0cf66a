import { nearest } from "../../../collections";
import { lengthBetween } from "../../../map/plane";
import type { Point } from "../../../map/units";
import type { LayoutRecords } from "../../../table/records/layout";
import type { ToolPointer } from "../../tool";
import { type EditedScene, ontoMap, reachOf } from "../edit-mode";

/** A pin's drawn size, so that a click anywhere on it takes it. */
const PIN_RADIUS = 0.35;

/** The id and record of the light or note under the pointer. */
export function pinAt<Name extends "lights" | "notes">(
  { client, scene }: EditedScene,
  collection: Name,
  pointer: ToolPointer,
): [id: string, pin: LayoutRecords[Name]] | undefined {
  const pins = client.records.on(collection, scene) as ReadonlyMap<string, LayoutRecords[Name]>;
  return nearest(pins, ([, pin]) => lengthBetween(pin.at, pointer.at), Math.max(PIN_RADIUS, reachOf(pointer)));
}

/** The centre of the space, which keeps a light off the walls that run along the grid. With Alt or no grid, anywhere. */
export function pinPlace({ ground }: EditedScene, pointer: ToolPointer): Point {
  const at = ontoMap(ground, pointer.at);
  const space = ground.grid.spaceAt(at);
  return pointer.alt || ground.grid.gridless || !ground.grid.contains(space) ? at : ground.grid.centre(space);
}
