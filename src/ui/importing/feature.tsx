import { Download, FileJson, Grid3x3, ImagePlus, ImageUp } from "lucide-react";
import { type ReactNode, useContext, useEffect } from "react";
import { createStore, useStore } from "zustand";
import { ALIGN_TOOL, AlignTool } from "../../client/importing/align-tool";
import { IMPORT_DIALOG, MapImport, SCENE_PICTURE_DIALOG } from "../../client/importing/map-import";
import type { DropUse } from "../../client/importing/picture-use";
import type { TableClient } from "../../client/table-client";
import { takeStatBlocks } from "../../client/tokens/stat-blocks";
import type { Point } from "../../map/units";
import { type Feature, inGroup } from "../feature";
import { GAME_EDITOR, ONE_GAME, sortOutGames } from "../game-editor/game-files";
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

  const onScene = (dialog: string) => (): void => client.openDialog(dialog, client.scene?.id);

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
      </>
    );
  }

  return {
    tools: [{ tool: align, label: "Align the grid", bar: <AlignBar tool={align} /> }],
    actions: inGroup("Scene", { available: () => client.scene !== undefined }, [
      {
        label: "New scene or map…",
        icon: ImagePlus,
        places: ["table-menu"],
        available: () => true,
        run: () => client.openDialog("new-scene"),
      },
      { label: "Change the grid…", icon: Grid3x3, places: ["table-menu"], run: onScene(ALIGN_TOOL) },
      { label: "Add or replace the scene's picture…", icon: ImageUp, run: onScene(SCENE_PICTURE_DIALOG) },
      { label: "Export scene as Universal VTT", icon: Download, run: onScene("export-uvtt") },
      { label: "Export scene as a scenario", icon: FileJson, run: onScene("export-scenario") },
    ]),
    dialogs: {
      "new-scene": () => <NewSceneDialog imports={imports} />,
      [IMPORT_DIALOG]: () => <ResultsDialog imports={imports} align={align} />,
      [SCENE_PICTURE_DIALOG]: ({ subject }) => <ScenePictureDialog sceneId={subject} imports={imports} />,
      "export-uvtt": ({ subject }) => <ExportDialog sceneId={subject} format="uvtt" />,
      "export-scenario": ({ subject }) => <ExportDialog sceneId={subject} format="scenario" />,
      [ALIGN_TOOL]: ({ subject }) => <GridDialog sceneId={subject} />,
    },
    Overlay,
    stop: () => imports.cancel(),
  };
}
