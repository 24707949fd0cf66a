import { CloudFog, Eye, RotateCcw, ScanEye } from "lucide-react";
import type { ReactNode } from "react";
import { FogTool } from "../../client/fog/fog-tool";
import type { TableClient } from "../../client/table-client";
import { type Action, type Feature, togglingTool } from "../feature";
import { ToolOptions } from "../kit/overlays/slots";
import { WhenOpen } from "../kit/overlays/WhenOpen";
import { CoveredBar } from "./CoveredBar";
import { ResetDialog, ViewAsDialog } from "./dialogs";
import { FogBar } from "./FogBar";
import { LIGHTINGS, RESET_DIALOG, resetFog, setLighting, VIEW_AS_DIALOG } from "./fog-choices";

export function fogFeature(client: TableClient): Feature {
  const tool = new FogTool(client);
  const available = (): boolean => client.isGm && client.scene !== undefined;

  function Overlay(): ReactNode {
    return (
      <>
        <ToolOptions tool={tool.id} label="Fog options">
          <FogBar tool={tool} />
        </ToolOptions>
        <CoveredBar />
        <WhenOpen name={RESET_DIALOG}>{() => <ResetDialog />}</WhenOpen>
        <WhenOpen name={VIEW_AS_DIALOG}>{() => <ViewAsDialog />}</WhenOpen>
      </>
    );
  }

  const lightings = LIGHTINGS.map(
    ({ value, icon }): Action => ({
      id: `lighting-${value}`,
      label: `Make the scene ${value}`,
      icon,
      group: "Scene",
      available: () => available() && client.scene?.lighting !== value,
      run: () => setLighting(client, value),
    }),
  );

  return {
    tools: [tool],
    actions: [
      {
        id: "fog-tool",
        label: "Fog and lighting",
        icon: CloudFog,
        keys: ["f"],
        places: ["rail"],
        available,
        ...togglingTool(client, tool.id),
      },
      {
        id: "reveal-all",
        label: "Reveal the whole map",
        icon: Eye,
        group: "Scene",
        available,
        run: () => resetFog(client, "uncovered"),
      },
      {
        id: RESET_DIALOG,
        label: "Reset the fog",
        icon: RotateCcw,
        group: "Scene",
        available,
        run: () => client.openDialog(RESET_DIALOG),
      },
      {
        id: VIEW_AS_DIALOG,
        label: "View as a player",
        icon: ScanEye,
        group: "People",
        places: ["table-menu"],
        available: () => client.isGm,
        run: () => client.openDialog(VIEW_AS_DIALOG),
      },
      ...lightings,
    ],
    Overlay,
  };
}
