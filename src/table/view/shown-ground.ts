import { destinationOf } from "../../map/stairs";
import type { Space } from "../../map/units";
import { charactersOf } from "../seats";
import { groundShown } from "../sight/fog/shown";
import { standsOn } from "../verdicts/stairs";
import type { Viewer } from "./allow-list";
import type { ViewRecords } from "./records";
import { tokenView } from "./token-view";

function isShown({ table }: Viewer, scene: string, space: Space): boolean {
  const grid = table.ground(scene)?.grid;
  return grid !== undefined && groundShown(table, scene, grid.centre(space));
}

/** A player learns where stairs begin and what they are called, and nothing of where they lead. */
export function showStairs(viewer: Viewer, id: string): ViewRecords["stairs"] | undefined {
  const { table, seat, gm } = viewer;
  const end = table.get("stairs", id);
  const grid = end && table.ground(end.scene)?.grid;
  if (gm || !grid || end.scene !== viewer.scene || end.hidden || !destinationOf(table.all("stairs"), id))
    return undefined;
  const { scene, at, name } = end;
  const isUnderfoot = (): boolean =>
    charactersOf(table, seat.id).some((character) => {
      const token = tokenView(table, character.id, true);
      return token?.scene === scene && standsOn(grid, token, end);
    });
  return isShown(viewer, scene, at) || isUnderfoot() ? { scene, at, name } : undefined;
}

/** Of a zone that has been revealed: its name, and as much of it as lies on shown ground. Never what it does. */
export function showZone(viewer: Viewer, id: string): ViewRecords["zones"] | undefined {
  const { table, gm } = viewer;
  const zone = table.get("zoneStates", id)?.shown ? table.get("zones", id) : undefined;
  if (gm || !zone || zone.scene !== viewer.scene) return undefined;
  const { scene, name } = zone;
  const spaces = zone.spaces.filter((space) => isShown(viewer, scene, space));
  return spaces.length > 0 ? { scene, name, spaces, check: "", choices: {} } : undefined;
}
