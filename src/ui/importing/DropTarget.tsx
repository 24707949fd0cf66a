import { ImagePlus } from "lucide-react";
import { createContext, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { IMPORT_DIALOG, type ImportChoices, SCENE_PICTURE_DIALOG } from "../../client/importing/map-import";
import { STAT_BLOCKS_DIALOG } from "../../client/tokens/stat-blocks";
import type { Point } from "../../map/units";
import { GAME_EDITOR } from "../game-editor/game-files";
import { useClient } from "../use-client";

const OWN_DIALOGS = [undefined, GAME_EDITOR, STAT_BLOCKS_DIALOG, "new-scene", IMPORT_DIALOG, SCENE_PICTURE_DIALOG];

/** Takes the files that are dropped or pasted anywhere on the page, unless something else has taken them. */
export function DropTarget({ onFiles }: { onFiles(files: File[], at?: Point): void }): ReactNode {
  const client = useClient();
  const [hovering, setHovering] = useState(false);
  const take = useEffectEvent(onFiles);

  useEffect(() => {
    const isWanted = (): boolean => client.isGm && OWN_DIALOGS.includes(client.ui.getState().dialog?.name);
    const receive = (event: Event, data: DataTransfer | null): void => {
      setHovering(false);
      const files = [...(data?.files ?? [])];
      if (event.defaultPrevented || files.length === 0) return;
      // Even when it isn't wanted, or the browser would leave the table to show the file.
      event.preventDefault();
      if (!isWanted()) return;
      take(files, event instanceof DragEvent ? client.camera?.toMap([event.clientX, event.clientY]) : client.pointer);
      client.closeDialog();
    };
    const over = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      setHovering(!event.defaultPrevented && isWanted());
      event.preventDefault();
    };
    const stopper = new AbortController();
    const options = { signal: stopper.signal };
    addEventListener("dragover", over, options);
    addEventListener("dragleave", (event) => event.relatedTarget === null && setHovering(false), options);
    addEventListener("drop", (event) => receive(event, event.dataTransfer), options);
    addEventListener("paste", (event) => receive(event, event.clipboardData), options);
    return () => stopper.abort();
  }, [client]);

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
