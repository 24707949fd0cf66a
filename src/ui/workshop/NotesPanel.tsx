import { LocateFixed, Pencil, Pin, StickyNote } from "lucide-react";
import type { ReactNode } from "react";
import { SELECT_TOOL } from "../../client/ui-state";
import { benchOf } from "../../client/workshop/edit-mode";
import { type NoteTool, openNote } from "../../client/workshop/pins/notes";
import { Button, IconButton } from "../kit/Button";
import { Empty } from "../kit/Notice";
import { useTable, useUi } from "../use-client";

const byText = new Intl.Collator(undefined, { numeric: true });

export function NotesPanel({ tool }: { tool: NoteTool }): ReactNode {
  const bench = useTable(benchOf);
  const isPinning = useUi((state) => state.tool === tool.id);
  const pinned = useTable(({ records }) => [...records.on("notes", bench?.scene ?? "")]);
  if (!bench) return null;
  const { client } = bench;
  const notes = pinned.sort(([, a], [, b]) => byText.compare(a.text, b.text));
  return (
    <div className="stack">
      <Button icon={Pin} active={isPinning} onPress={() => client.pickTool(isPinning ? SELECT_TOOL : tool.id)}>
        Pin or move notes
      </Button>
      {notes.length === 0 ? (
        <Empty icon={StickyNote}>This scene has no notes. Only GMs see them.</Empty>
      ) : (
        <ul className="plain-list stack" aria-label="Notes">
          {notes.map(([id, { at, text }]) => (
            <li key={id} className="workshop-note card">
              <p className="grow">{text}</p>
              <IconButton icon={LocateFixed} label="Show on the map" onPress={() => client.camera?.lookAt(at)} />
              <IconButton icon={Pencil} label="Edit note" onPress={() => openNote(client, tool, at, id)} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
