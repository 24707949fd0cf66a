import { Download, FileJson, Grid3x3, ImagePlus } from "lucide-react";
import type { ReactNode } from "react";
import { ALIGN_TOOL, AlignTool } from "../../client/importing/align-tool";
import { IMPORT_DIALOG, MapImport } from "../../client/importing/map-import";
import type { TableClient } from "../../client/table-client";
import type { Action, Feature } from "../feature";
import { WhenOpen } from "../kit/WhenOpen";
import { AlignBar } from "./AlignBar";
import { DropTarget } from "./DropTarget";
import { exportScene } from "./export-scene";
import { GridDialog } from "./GridDialog";
import { ImportProgress, TilingProgress } from "./ImportProgress";
import { NewSceneDialog } from "./NewSceneDialog";
import { OutcomeDialog } from "./OutcomeDialog";
import { QuestionDialog } from "./QuestionDialog";
import { resaving } from "./resave";
import "./importing.css";

export function importingFeature(client: TableClient): Feature {
  const imports = new MapImport(client, resaving);
  const align = new AlignTool(client);

  const onScene = (action: Pick<Action, "id" | "label" | "icon">, run: (scene: string) => unknown): Action => ({
    ...action,
    group: "Scene",
    places: ["table-menu"],
    available: () => client.isGm && client.scene !== undefined,
    run: () => client.scene && run(client.scene.id),
  });

  function Overlay(): ReactNode {
    return (
      <>
        <DropTarget onFiles={(files) => imports.add(files)} />
        <ImportProgress imports={imports} />
        <TilingProgress />
        <QuestionDialog imports={imports} />
        <AlignBar tool={align} />
        <WhenOpen name="new-scene">
          <NewSceneDialog imports={imports} />
        </WhenOpen>
        <WhenOpen name={IMPORT_DIALOG}>
          <OutcomeDialog imports={imports} />
        </WhenOpen>
        <WhenOpen name={ALIGN_TOOL}>{(scene) => <GridDialog sceneId={scene ?? client.scene?.id} />}</WhenOpen>
      </>
    );
  }

  return {
    tools: [align],
    actions: [
      {
        id: "new-scene",
        label: "New scene or map…",
        icon: ImagePlus,
        group: "Scene",
        places: ["table-menu"],
        available: () => client.isGm,
        run: () => client.openDialog("new-scene"),
      },
      onScene({ id: ALIGN_TOOL, label: "Change the grid…", icon: Grid3x3 }, (scene) =>
        client.openDialog(ALIGN_TOOL, scene),
      ),
      {
        ...onScene({ id: "export-uvtt", label: "Export scene as Universal VTT", icon: Download }, (scene) =>
          exportScene(client, scene, "uvtt"),
        ),
        places: [],
      },
      {
        ...onScene({ id: "export-scenario", label: "Export scene as a scenario", icon: FileJson }, (scene) =>
          exportScene(client, scene, "scenario"),
        ),
        places: [],
      },
    ],
    Overlay,
    stop: () => imports.cancel(),
  };
}
