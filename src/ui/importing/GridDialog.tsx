import { type ReactNode, useEffect, useState } from "react";
import { ALIGN_TOOL } from "../../client/importing/align-tool";
import type { Scene } from "../../map/scene";
import { SubmitDialog } from "../kit/overlays/Dialog";
import { useClient, useRecord } from "../use-client";
import { GridFields } from "./grid-fields";

function BlankGridDialog({ scene }: { scene: Scene }): ReactNode {
  const client = useClient();
  const [grid, setGrid] = useState(scene.grid);
  const apply = (): unknown => client.run({ type: "regrid-scene", scene: scene.id, grid });
  return (
    <SubmitDialog title="Change the grid" size="narrow" verb="Apply" withCancel submit={apply}>
      <GridFields value={grid} onChange={setGrid} />
    </SubmitDialog>
  );
}

/** A scene with a picture is aligned on the board, where the picture can be seen; any other, in a dialog. */
export function GridDialog({ sceneId }: { sceneId?: string }): ReactNode {
  const client = useClient();
  const scene = useRecord("scenes", sceneId);
  const hasPicture = scene?.picture !== undefined;
  useEffect(() => {
    if (!hasPicture) return;
    client.closeDialog();
    client.showScene(sceneId);
    client.pickTool(ALIGN_TOOL);
  }, [client, sceneId, hasPicture]);
  return scene && !hasPicture && <BlankGridDialog scene={scene} />;
}
