import { Download, FileJson, Grid3x3, ImagePlus, ImageUp } from "lucide-react";
import { type ReactNode, useContext, useEffect } from "react";
import { createStore, useStore } from "zustand";
import { ALIGN_TOOL, AlignTool } from "../../client/importing/align-tool";
import { IMPORT_DIALOG, MapImport, SCENE_PICTURE_DIALOG } from "../../client/importing/map-import";
import type { DropUse } from "../../client/importing/picture-use";
import type { TableClient } from "../../client/table-client";
import { takeStatBlocks } from "../../client/tokens/stat-blocks";
import type { Point } from "../../map/units";
import type { Action, Feature } from "../feature";
import { GAME_EDITOR, ONE_GAME, sortOutGames } from "../game-editor/game-files";
import { WhenOpen } from "../kit/overlays/WhenOpen";
import { useUi } from "../use-client";
import { AlignBar } from "./AlignBar";
import { BroughtFiles, DropTarget } from "./DropTarget";
import { asDropped, type Dropped, takeAs } from "./dropped-pictures";
import { ExportDialog } from "./ExportDialog";
import { GridDialog } from "./GridDialog";
import { ImportProgress, TilingProgress } from "./ImportProgress";
import { NewSceneDialog } from "./NewSceneDialog";
import { PictureUseDialog } from "./PictureUseDialog";
import { QuestionDialog } from "./QuestionDialog";
import { ResultsDialog } from "./ResultsDialog";
import { resaving } from "./resave";
import { ScenePictureDialog } from "./ScenePictureDialog";
import "./importing.css";

export function importingFeature(client: TableClient): Feature {
  const imports = new MapImport(client, resaving);
  const align = new AlignTool(client);

  /** Opens the dialog of the action's own name, on the scene that is on the board. */
  const onScene = (action: Pick<Action, "id" | "label" | "icon" | "places">): Action => ({
    ...action,
    group: "Scene",
    available: () => client.isGm && client.scene !== undefined,
    run: () => client.openDialog(action.id, client.scene?.id),
  });

  const asking = createStore<{ dropped?: Dropped }>(() => ({}));
  const take = async (files: File[], at?: Point): Promise<void> => {
    const { dialog } = client.ui.getState();
    // An open dialog has already said what it wants.
    const mayAsk = client.scene && !dialog && !imports.state.getState().question;
    const dropped = mayAsk && (await asDropped(files, at));
    if (dropped) return asking.setState({ dropped });
    const scene = dialog?.name === SCENE_PICTURE_DIALOG && dialog.subject;
    if (scene) return imports.setPicture(scene, files[0]);
    const { games, others } = await sortOutGames(files);
    if (others.length > 0) await takeStatBlocks(client, others, (maps) => imports.add(maps));
    if (games.length > 1) client.toast(ONE_GAME, "bad");
    if (games.length === 1) client.openDialogNext(GAME_EDITOR, games[0]);
  };

  function Overlay(): ReactNode {
    const { dropped } = useStore(asking);
    const answer = (use?: DropUse): void => {
      asking.setState({ dropped: undefined });
      if (dropped && use) void takeAs(client, imports, dropped, use);
    };
    const takeBrought = useContext(BroughtFiles);
    const blank = useUi((state) => state.scene);
    useEffect(() => {
      const brought = blank && takeBrought();
      if (!brought) return;
      const { files, choices, gameFile, giveUp } = brought;
      if (gameFile) void client.run({ type: "configure", gameFile });
      if (files.length > 0) void imports.addFirst(files, { ...choices, replacing: blank }, giveUp);
    }, [takeBrought, blank]);
    return (
      <>
        <DropTarget onFiles={take} />
        {dropped && <PictureUseDialog dropped={dropped} answer={answer} />}
        <ImportProgress imports={imports} />
        <TilingProgress />
        <QuestionDialog imports={imports} />
        <AlignBar tool={align} />
        <WhenOpen name="new-scene">
          <NewSceneDialog imports={imports} />
        </WhenOpen>
        <WhenOpen name={IMPORT_DIALOG}>
          <ResultsDialog imports={imports} align={align} />
        </WhenOpen>
        <WhenOpen name={SCENE_PICTURE_DIALOG}>
          {(scene) => <ScenePictureDialog sceneId={scene} imports={imports} />}
        </WhenOpen>
        <WhenOpen name="export-uvtt">{(scene) => <ExportDialog sceneId={scene} format="uvtt" />}</WhenOpen>
        <WhenOpen name="export-scenario">{(scene) => <ExportDialog sceneId={scene} format="scenario" />}</WhenOpen>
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
      onScene({ id: ALIGN_TOOL, label: "Change the grid…", icon: Grid3x3, places: ["table-menu"] }),
      onScene({ id: SCENE_PICTURE_DIALOG, label: "Add or replace the scene's picture…", icon: ImageUp, places: [] }),
      onScene({ id: "export-uvtt", label: "Export scene as Universal VTT", icon: Download, places: [] }),
      onScene({ id: "export-scenario", label: "Export scene as a scenario", icon: FileJson, places: [] }),
    ],
    Overlay,
    stop: () => imports.cancel(),
  };
}
