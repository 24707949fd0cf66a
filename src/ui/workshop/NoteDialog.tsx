import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { benchOf } from "../../client/workshop/edit-mode";
import { type NoteTool, saveNote } from "../../client/workshop/pins/notes";
import { SCENE_LIMITS } from "../../map/limits";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { TextArea } from "../kit/fields";
import { useClient, useRecord, useTable } from "../use-client";

/** Without an `id`, it makes a new note. Closing it in any way keeps what was typed. */
export function NoteDialog({ tool, id }: { tool: NoteTool; id?: string }): ReactNode {
  const client = useClient();
  const bench = useTable(benchOf);
  const note = useRecord("notes", id);
  // Until this GM types, the text follows any other GM's edits.
  const [typed, setTyped] = useState<string>();
  if (!bench) return null;

  const close = (text: string | undefined): void => {
    if (text === undefined || saveNote(bench, { at: tool.options.getState().at, text }, id)) client.closeDialog();
  };
  const footer = (
    <>
      {note && (
        <Button variant="danger" icon={Trash2} onPress={() => close("")}>
          Delete
        </Button>
      )}
      <Button variant="primary" onPress={() => close(typed)}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title={id ? "Note" : "New note"} footer={footer} onClose={() => close(typed)}>
      <TextArea
        label="Text"
        hideLabel
        hint="Only GMs see notes."
        autoFocus={!id}
        rows={8}
        maxLength={SCENE_LIMITS.noteLength}
        value={typed ?? note?.text ?? ""}
        onChange={setTyped}
      />
    </Dialog>
  );
}
