import { ImagePlus } from "lucide-react";
import { createContext, type ReactNode, useState } from "react";
import { IMPORT_DIALOG, type ImportChoices, SCENE_PICTURE_DIALOG } from "../../client/importing/map-import";
import { STAT_BLOCKS_DIALOG } from "../../client/tokens/stat-blocks";
import type { Point } from "../../map/units";
import { GAME_EDITOR } from "../game-editor/game-files";
import { useWindowEvent } from "../kit/device";
import { useDroppedFiles } from "../kit/files";
import { useClient } from "../use-client";

const OWN_DIALOGS = [undefined, GAME_EDITOR, STAT_BLOCKS_DIALOG, "new-scene", IMPORT_DIALOG, SCENE_PICTURE_DIALOG];

/** Takes dropped and pasted files, unless a dialog about something else is open. */
export function DropTarget({ onFiles }: { onFiles(files: File[], at?: Point): void }): ReactNode {
  const client = useClient();
  const [hovering, setHovering] = useState(false);
  const isWanted = (): boolean => client.isGm && OWN_DIALOGS.includes(client.ui.getState().dialog?.name);
  // Before `useDroppedFiles` marks the event as handled.
  useWindowEvent("dragover", ({ dataTransfer, defaultPrevented }) => {
    if (dataTransfer?.types.includes("Files")) setHovering(!defaultPrevented && isWanted());
  });
  useWindowEvent("dragleave", (event) => event.relatedTarget === null && setHovering(false));
  useWindowEvent("drop", () => setHovering(false));
  useDroppedFiles((files, event) => {
    if (!isWanted()) return;
    onFiles(files, event instanceof DragEvent ? client.camera?.toMap([event.clientX, event.clientY]) : client.pointer);
    client.closeDialog();
  });

  return (
    hovering && (
      <div className="drop-target" aria-hidden>
        <ImagePlus size={40} />
        {client.ui.getState().dialog?.name === SCENE_PICTURE_DIALOG
          ? "Drop the scene's picture"
          : "Drop a map, a token, a prop, a handout, stat blocks or a game file"}
      </div>
    )
  );
}

export interface Brought {
  readonly files: readonly File[];
  readonly choices: ImportChoices;
  /** The text of the game to play. */
  readonly gameFile?: string;
}

/** Gives, once, what was chosen on the host's page for this new table to take in. `giveUp` deletes the table. */
export const BroughtFiles = createContext<() => (Brought & { giveUp(why: string): void }) | undefined>(() => undefined);
