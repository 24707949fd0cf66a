import { BrickWall, Footprints, Lamp, LampFloor, Mountain, StickyNote, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { addPage } from "../../client/pages/pages";
import type { TableClient } from "../../client/table-client";
import { editedSceneOf } from "../../client/workshop/edit-mode";
import { terrainTool } from "../../client/workshop/ground/terrain";
import { ZONE_DIALOG, zoneTool } from "../../client/workshop/ground/zones";
import { lightTool } from "../../client/workshop/pins/lights";
import { noteTool } from "../../client/workshop/pins/notes";
import { stairTool } from "../../client/workshop/pins/stairs";
import { wallTool } from "../../client/workshop/walls/tool";
import { type Action, type Feature, togglingTool } from "../feature";
import { hintFor } from "../kit/device";
import { ToolOptions } from "../kit/overlays/slots";
import { WhenOpen } from "../kit/overlays/WhenOpen";
import { LightBar } from "./LightBar";
import { StairBar } from "./StairBar";
import { TerrainBar } from "./TerrainBar";
import { WallBar } from "./WallBar";
import { ZoneBar } from "./ZoneBar";
import { ZoneDialog } from "./ZoneDialog";
import "./workshop.css";

export function workshopFeature(client: TableClient): Feature {
  const walls = wallTool(client);
  const terrain = terrainTool(client);
  const zones = zoneTool(client);
  const stairs = stairTool(client);
  const lights = lightTool(client);
  const notes = noteTool(client);

  const available = (): boolean => editedSceneOf(client) !== undefined;
  const bearers = (): string[] =>
    client.ui.getState().selection.filter((id) => client.records.get("characters", id)?.torch);
  const pick = ({ id }: { id: string }, look: Pick<Action, "label" | "icon" | "keys" | "about">): Action => ({
    id: `${id}-tool`,
    places: ["build"],
    ...look,
    available,
    ...togglingTool(client, id),
  });

  function Overlay(): ReactNode {
    return (
      <>
        <ToolOptions tool={walls.id} label="Wall options">
          <WallBar tool={walls} />
        </ToolOptions>
        <ToolOptions tool={terrain.id} label="Terrain options">
          <TerrainBar tool={terrain} />
        </ToolOptions>
        <ToolOptions tool={zones.id} label="Zone options">
          <ZoneBar tool={zones} />
        </ToolOptions>
        <ToolOptions tool={stairs.id} label="Stair options">
          <StairBar tool={stairs} />
        </ToolOptions>
        <ToolOptions tool={lights.id} label="Light options">
          <LightBar tool={lights} />
        </ToolOptions>
        <ToolOptions tool={notes.id} label="Note options">
          <p className="muted">
            {hintFor("Click", "Tap")} to pin a note or open one. Drag one to move it. Only GMs see pins.
          </p>
        </ToolOptions>
        <WhenOpen name={ZONE_DIALOG}>{(id) => <ZoneDialog tool={zones} id={id} />}</WhenOpen>
      </>
    );
  }

  return {
    tools: [walls, terrain, zones, stairs, lights, notes],
    actions: [
      pick(walls, { label: "Walls", about: "doors and windows too", icon: BrickWall, keys: ["w"] }),
      pick(terrain, { label: "Terrain", about: "ground and heights", icon: Mountain, keys: ["b"] }),
      pick(zones, { label: "Zones", about: "traps and hazards", icon: TriangleAlert, keys: ["z"] }),
      pick(stairs, { label: "Stairs", about: "to another scene", icon: Footprints, keys: ["shift+s"] }),
      pick(lights, { label: "Lights", about: "lamps and fires", icon: Lamp, keys: ["l"] }),
      pick(notes, { label: "Pin notes", about: "for your eyes", icon: StickyNote, keys: ["shift+n"] }),
      {
        id: "drop-light",
        label: "Put its light down",
        icon: LampFloor,
        group: "Scene",
        places: ["selection"],
        available: () => available() && bearers().length > 0,
        run: () => Promise.all(bearers().map((token) => client.run({ type: "drop-light", token }))),
      },
      {
        id: "pin-note",
        label: "Pin a note here",
        icon: StickyNote,
        group: "Scene",
        places: ["map-menu"],
        available,
        run() {
          const at = client.ui.getState().menu?.at ?? client.viewCentre;
          if (client.scene) void addPage(client, { pin: { scene: client.scene.id, at } });
        },
      },
    ],
    Overlay,
  };
}
