import { BrickWall, Footprints, Lamp, LampFloor, Mountain, StickyNote, TriangleAlert } from "lucide-react";
import { addPage } from "../../client/pages/pages";
import type { TableClient } from "../../client/table-client";
import { editedSceneOf } from "../../client/workshop/edit-mode";
import { terrainTool } from "../../client/workshop/ground/terrain";
import { ZONE_DIALOG, zoneTool } from "../../client/workshop/ground/zones";
import { lightTool } from "../../client/workshop/pins/lights";
import { noteTool } from "../../client/workshop/pins/notes";
import { stairTool } from "../../client/workshop/pins/stairs";
import { wallTool } from "../../client/workshop/walls/tool";
import { type Feature, inGroup, togglingTool } from "../feature";
import { hintFor } from "../kit/device";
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
  const noteHint = (
    <p className="muted">
      {hintFor("Click", "Tap")} to pin a note or open one. Drag one to move it. Only GMs see pins.
    </p>
  );

  return {
    tools: [
      { tool: walls, label: "Wall options", bar: <WallBar tool={walls} /> },
      { tool: terrain, label: "Terrain options", bar: <TerrainBar tool={terrain} /> },
      { tool: zones, label: "Zone options", bar: <ZoneBar tool={zones} /> },
      { tool: stairs, label: "Stair options", bar: <StairBar tool={stairs} /> },
      { tool: lights, label: "Light options", bar: <LightBar tool={lights} /> },
      { tool: notes, label: "Note options", bar: noteHint },
    ],
    actions: [
      ...inGroup("Tools", { places: ["build"], available }, [
        {
          label: "Walls",
          about: "doors and windows too",
          icon: BrickWall,
          keys: ["w"],
          ...togglingTool(client, walls),
        },
        {
          label: "Terrain",
          about: "ground and heights",
          icon: Mountain,
          keys: ["b"],
          ...togglingTool(client, terrain),
        },
        {
          label: "Zones",
          about: "traps and hazards",
          icon: TriangleAlert,
          keys: ["z"],
          ...togglingTool(client, zones),
        },
        {
          label: "Stairs",
          about: "to another scene",
          icon: Footprints,
          keys: ["shift+s"],
          ...togglingTool(client, stairs),
        },
        { label: "Lights", about: "lamps and fires", icon: Lamp, keys: ["l"], ...togglingTool(client, lights) },
        {
          label: "Pin notes",
          about: "for your eyes",
          icon: StickyNote,
          keys: ["shift+n"],
          ...togglingTool(client, notes),
        },
      ]),
      {
        label: "Put its light down",
        icon: LampFloor,
        group: "Scene",
        places: ["selection"],
        available: () => available() && bearers().length > 0,
        run: () => Promise.all(bearers().map((token) => client.run({ type: "drop-light", token }))),
      },
      {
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
    dialogs: { [ZONE_DIALOG]: ({ subject }) => <ZoneDialog tool={zones} id={subject} /> },
  };
}
