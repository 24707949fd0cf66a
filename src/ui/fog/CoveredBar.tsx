import { CloudFog } from "lucide-react";
import type { ReactNode } from "react";
import { FOG_TOOL } from "../../client/tool";
import { SELECT_TOOL } from "../../client/ui-state";
import { Button } from "../kit/Button";
import { TopBar } from "../kit/overlays/slots";
import { useClient, useRecord, useTable, useUi } from "../use-client";
import { resetFog } from "./FogBar";

/** Keeps a covered scene one click from play: by sight once it has walls, since all at once would give its rooms away. */
export function CoveredBar(): ReactNode {
  const client = useClient();
  const scene = useUi((state) => state.scene) ?? "";
  const selecting = useUi((state) => state.tool === SELECT_TOOL);
  const covered = useRecord("sceneStates", scene)?.fog === "covered";
  const walled = useTable(({ records }) => records.on("walls", scene).size > 0);
  const revealing = useTable(({ records }) => records.on("fog", scene).size > 0);
  if (!selecting || !covered) return null;
  return (
    <TopBar label="Fog">
      <CloudFog size={16} />
      <span>{revealing ? "Players see only what you reveal." : "Players can't see this map yet."}</span>
      {walled && (
        <Button variant="primary" onPress={() => resetFog(client, "sight")}>
          Reveal by sight
        </Button>
      )}
      <Button onPress={() => client.pickTool(FOG_TOOL)}>Reveal part</Button>
      {!walled && <Button onPress={() => resetFog(client, "uncovered")}>Reveal all</Button>}
    </TopBar>
  );
}
