import { FileCode } from "lucide-react";
import type { TableClient } from "../../client/table-client";
import type { Feature } from "../feature";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { GAME_EDITOR } from "./game-files";

const GameEditor = lazyDialog(async () => (await import("./GameEditor")).GameEditor);

export function gameEditorFeature(client: TableClient): Feature {
  return {
    actions: [
      {
        label: "Edit the game's rules…",
        icon: FileCode,
        group: "Table",
        places: ["table-menu"],
        run: () => client.openDialog(GAME_EDITOR),
      },
    ],
    dialogs: { [GAME_EDITOR]: GameEditor },
  };
}
