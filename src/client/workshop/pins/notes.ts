import { createStore } from "zustand/vanilla";
import type { Note } from "../../../map/scene";
import type { Point } from "../../../map/units";
import { newId } from "../../../sync/new-id";
import type { Mark } from "../../marks";
import type { TableClient } from "../../table-client";
import type { Bench, Craft } from "../edit-mode";
import { CraftTool } from "../edit-tool";
import { pinAt, pinPlace } from "./pins";

export interface NoteOptions {
  /** Where the note in the dialog is pinned. A new one exists only once it is saved. */
  readonly at: Point;
}

export type NoteTool = CraftTool<NoteOptions>;

/** Its subject is a note's id, or nothing for a new note. */
export const NOTE_DIALOG = "note";

const GLANCE = { lineLength: 44, lines: 6 };

export function openNote(client: TableClient, tool: NoteTool, at: Point, id?: string): void {
  tool.options.setState({ at });
  client.openDialog(NOTE_DIALOG, id);
}

/** A note with no text is deleted. */
export function saveNote({ client, scene }: Bench, { at, text }: Note, id = newId()): boolean {
  const before = client.records.get("notes", id);
  if ((before?.text ?? "") === text.trim()) return true;
  const after = text.trim() ? { scene, at: before?.at ?? at, text: text.trim() } : undefined;
  return client.editLayout([{ collection: "notes", id, after }]);
}

function glance({ at, text }: Note): Mark {
  const lines = text.match(new RegExp(`\\S.{0,${GLANCE.lineLength}}(?=\\s|$)|\\S{1,${GLANCE.lineLength}}`, "g")) ?? [];
  const shown = lines.slice(0, GLANCE.lines).join("\n");
  return { kind: "label", at, text: lines.length > GLANCE.lines ? `${shown}…` : shown, ink: "muted" };
}

/** A click opens the note that is there, or a new one. A drag moves a note. */
export function noteTool(client: TableClient): NoteTool {
  const mode = (bench: Bench): Craft => ({
    hover(pointer) {
      const note = pinAt(bench, "notes", pointer)?.[1];
      return [note ? glance(note) : { kind: "handle", at: pinPlace(bench, pointer), ink: "muted" }];
    },
    click(pointer) {
      const [id, note] = pinAt(bench, "notes", pointer) ?? [];
      openNote(client, tool, note?.at ?? pinPlace(bench, pointer), id);
    },
    drag(press) {
      const [id = ""] = pinAt(bench, "notes", press) ?? [];
      return {
        move: (pointer) => [{ kind: "handle", at: pinPlace(bench, pointer), ink: "accent" }],
        drop(pointer) {
          const note = client.records.get("notes", id);
          if (note) client.editLayout([{ collection: "notes", id, after: { ...note, at: pinPlace(bench, pointer) } }]);
          else mode(bench).click?.(pointer);
        },
      };
    },
  });
  const options = createStore<NoteOptions>(() => ({ at: [0, 0] }));
  const tool = new CraftTool("notes", client, options, mode);
  return tool;
}
