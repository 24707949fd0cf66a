import { FileCode } from "lucide-react";
import type { TableClient } from "../../client/table-client";
import type { Feature } from "../feature";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { WhenOpen } from "../kit/overlays/WhenOpen";
import { GAME_EDITOR } from "./game-files";

const GameEditor = lazyDialog(async () => (await import("./GameEditor")).GameEditor);

/** The dialog's subject is the text of a file that was dropped. */
export function gameEditorFeature(client: TableClient): Feature {
  return {
    actions: [
      {
        id: GAME_EDITOR,
        label: "Edit the game's rules…",
        icon: FileCode,
        group: "Table",
        places: ["table-menu"],
        available: () => client.isGm,
        run: () => client.openDialog(GAME_EDITOR),
      },
    ],
    Overlay: () => <WhenOpen name={GAME_EDITOR}>{(dropped) => <GameEditor dropped={dropped} />}</WhenOpen>,
  };
}
