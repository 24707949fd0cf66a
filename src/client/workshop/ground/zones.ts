import { createStore } from "zustand/vanilla";
import type { Zone } from "../../../map/scene";
import type { Space } from "../../../map/units";
import { newId } from "../../../sync/new-id";
import type { OnScene } from "../../../table/records/layout";
import type { TableClient } from "../../table-client";
import type { Bench, LayoutWrite } from "../edit-mode";
import { CraftTool } from "../edit-tool";
import { type Paint, type PaintOptions, painting } from "./painting";
import { SpaceSet } from "./spaces";

export interface ZoneOptions extends PaintOptions {
  /** The id of the zone last chosen for painting. */
  readonly chosen?: string;
}

export type ZoneTool = CraftTool<ZoneOptions>;

export const ZONE_DIALOG = "zone";

/** The chosen zone while it is on this scene, and otherwise the scene's first. */
export function zoneInHand({ client, scene }: Bench, chosen?: string): { id: string; zone: OnScene<Zone> } | undefined {
  const zones = client.records.on("zones", scene);
  const id = chosen !== undefined && zones.has(chosen) ? chosen : zones.keys().next().value;
  const zone = id === undefined ? undefined : zones.get(id);
  return id !== undefined && zone ? { id, zone } : undefined;
}

export function zoneTool(client: TableClient): ZoneTool {
  const options = createStore<ZoneOptions>(() => ({ mode: "brush", size: 1 }));
  const inHand = (bench: Bench): ReturnType<typeof zoneInHand> => zoneInHand(bench, options.getState().chosen);
  const spacesOf = (bench: Bench): readonly Space[] => inHand(bench)?.zone.spaces ?? [];

  function reshape(bench: Bench, spaces: Space[]): LayoutWrite[] {
    const held = inHand(bench);
    if (!held) {
      client.toast("Make a zone first, with New zone.");
      return [];
    }
    return spaces.length === held.zone.spaces.length
      ? []
      : [{ collection: "zones", id: held.id, after: { ...held.zone, spaces } }];
  }

  const paint: Paint = {
    marks: (bench) => [{ kind: "spaces", spaces: spacesOf(bench), ink: "accent", pattern: "dots" }],
    alike(bench, start) {
      const inside = new SpaceSet(spacesOf(bench));
      return (space) => inside.has(space) === inside.has(start);
    },
    add: (bench, spaces) => reshape(bench, [...new SpaceSet([...spacesOf(bench), ...spaces])]),
    remove(bench, spaces) {
      const erased = new SpaceSet(spaces);
      const kept = spacesOf(bench).filter((space) => !erased.has(space));
      return reshape(bench, kept);
    },
  };
  return new CraftTool("zones", client, options, (bench) => painting(bench, options.getState, paint));
}

/** Makes a zone with no spaces yet, or changes what one asks. Returns its id if it was saved. */
export function saveZone({ client, scene }: Bench, asks: Omit<Zone, "spaces">, id = newId()): string | undefined {
  const spaces = client.records.get("zones", id)?.spaces ?? [];
  return client.editLayout([{ collection: "zones", id, after: { ...asks, spaces, scene } }]) ? id : undefined;
}
