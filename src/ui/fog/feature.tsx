import { CloudFog, Eye, RotateCcw, ScanEye } from "lucide-react";
import { FogTool } from "../../client/fog/fog-tool";
import type { TableClient } from "../../client/table-client";
import { type Feature, inGroup, togglingTool } from "../feature";
import { CoveredBar } from "./CoveredBar";
import { ResetDialog, ViewAsDialog } from "./dialogs";
import { FogBar, LIGHTINGS, RESET_DIALOG, resetFog, setLighting, VIEW_AS_DIALOG } from "./FogBar";

export function fogFeature(client: TableClient): Feature {
  const tool = new FogTool(client);
  const available = (): boolean => client.scene !== undefined;
  const lightings = LIGHTINGS.map(({ value, icon }) => ({
    label: `Make the scene ${value}`,
    icon,
    available: () => available() && client.scene?.lighting !== value,
    run: () => setLighting(client, value),
  }));

  return {
    tools: [{ tool, label: "Fog options", bar: <FogBar tool={tool} /> }],
    actions: [
      {
        label: "Fog and lighting",
        icon: CloudFog,
        group: "Tools",
        keys: ["f"],
        places: ["rail"],
        available,
        ...togglingTool(client, tool),
      },
      {
        label: "View as a player",
        icon: ScanEye,
        group: "People",
        places: ["table-menu"],
        run: () => client.openDialog(VIEW_AS_DIALOG),
      },
      ...inGroup("Scene", { available }, [
        { label: "Reveal the whole map", icon: Eye, run: () => resetFog(client, "uncovered") },
        { label: "Reset the fog", icon: RotateCcw, run: () => client.openDialog(RESET_DIALOG) },
        ...lightings,
      ]),
    ],
    dialogs: { [RESET_DIALOG]: ResetDialog, [VIEW_AS_DIALOG]: ViewAsDialog },
    Overlay: CoveredBar,
  };
}
