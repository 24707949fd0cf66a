import { createStore } from "zustand/vanilla";
import type { Zone } from "../../../map/scene";
import type { Space } from "../../../map/units";
import { newId } from "../../../sync/new-id";
import type { OnScene } from "../../../table/records/layout";
import type { TableClient } from "../../table-client";
import type { EditedScene, LayoutWrite } from "../edit-mode";
import { EditTool } from "../edit-tool";
import { type Paint, type PaintOptions, painting } from "./painting";
import { SpaceSet } from "./spaces";

export interface ZoneOptions extends PaintOptions {
  /** The id of the zone last chosen for painting. */
  readonly chosen?: string;
}

export type ZoneTool = EditTool<ZoneOptions>;

export const ZONE_DIALOG = "zone";

/** The chosen zone while it is on this scene, and otherwise the scene's first. */
export function zoneInHand(
  { client, scene }: EditedScene,
  chosen?: string,
): { id: string; zone: OnScene<Zone> } | undefined {
  const zones = client.records.on("zones", scene);
  const id = chosen !== undefined && zones.has(chosen) ? chosen : zones.keys().next().value;
  const zone = id === undefined ? undefined : zones.get(id);
  return id !== undefined && zone ? { id, zone } : undefined;
}

export function zoneTool(client: TableClient): ZoneTool {
  const options = createStore<ZoneOptions>(() => ({ mode: "brush", size: 1 }));
  const inHand = (edited: EditedScene): ReturnType<typeof zoneInHand> => zoneInHand(edited, options.getState().chosen);
  const spacesOf = (edited: EditedScene): readonly Space[] => inHand(edited)?.zone.spaces ?? [];

  function reshape(edited: EditedScene, spaces: Space[]): LayoutWrite[] {
    const held = inHand(edited);
    if (!held) {
      client.toast("Make a zone first, with New zone.");
      return [];
    }
    return spaces.length === held.zone.spaces.length
      ? []
      : [{ collection: "zones", id: held.id, after: { ...held.zone, spaces } }];
  }

  const paint: Paint = {
    marks: (edited) => [{ kind: "spaces", spaces: spacesOf(edited), ink: "accent", pattern: "dots" }],
    alike(edited, start) {
      const inside = new SpaceSet(spacesOf(edited));
      return (space) => inside.has(space) === inside.has(start);
    },
    add: (edited, spaces) => reshape(edited, [...new SpaceSet([...spacesOf(edited), ...spaces])]),
    remove(edited, spaces) {
      const erased = new SpaceSet(spaces);
      const kept = spacesOf(edited).filter((space) => !erased.has(space));
      return reshape(edited, kept);
    },
  };
  return new EditTool("zones", client, options, (edited) => painting(edited, options.getState, paint));
}

/** Makes a zone with no spaces yet, or changes what one asks. Returns its id if it was saved. */
export function saveZone({ client, scene }: EditedScene, asks: Omit<Zone, "spaces">, id = newId()): string | undefined {
  const spaces = client.records.get("zones", id)?.spaces ?? [];
  return client.editLayout([{ collection: "zones", id, after: { ...asks, spaces, scene } }]) ? id : undefined;
}
