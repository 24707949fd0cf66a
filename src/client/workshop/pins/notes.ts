import { createStore } from "zustand/vanilla";
import type { Point } from "../../../map/units";
import { plainText, wholeText } from "../../../table/pages/markup";
import type { Mark } from "../../marks";
import { addPage, openPage } from "../../pages/pages";
import type { TableClient } from "../../table-client";
import type { EditedScene, EditMode } from "../edit-mode";
import { EditTool } from "../edit-tool";
import { pinAt, pinPlace } from "./pins";

const GLANCE = { lineLength: 44, lines: 6 };

function glance(at: Point, markdown: string): Mark {
  const text = plainText(markdown.slice(0, 1_000));
  const lines = text.match(new RegExp(`\\S.{0,${GLANCE.lineLength}}(?=\\s|$)|\\S{1,${GLANCE.lineLength}}`, "g")) ?? [];
  const shown = lines.slice(0, GLANCE.lines).join("\n");
  return { kind: "label", at, text: lines.length > GLANCE.lines ? `${shown}…` : shown, ink: "muted" };
}

/** A click opens the page that is pinned there, or pins a new one. A drag moves a pin. */
export function noteTool(client: TableClient): EditTool<object> {
  const mode = (edited: EditedScene): EditMode => ({
    hover(pointer) {
      const note = pinAt(edited, "notes", pointer)?.[1];
      return [
        note
          ? glance(note.at, wholeText(client.records, note.page))
          : { kind: "handle", at: pinPlace(edited, pointer), ink: "muted" },
      ];
    },
    click(pointer) {
      const note = pinAt(edited, "notes", pointer)?.[1];
      if (note) openPage(client, note.page);
      else void addPage(client, { pin: { scene: edited.scene, at: pinPlace(edited, pointer) } });
    },
    drag(press) {
      const [id = ""] = pinAt(edited, "notes", press) ?? [];
      return {
        move: (pointer) => [{ kind: "handle", at: pinPlace(edited, pointer), ink: "accent" }],
        drop(pointer) {
          const note = client.records.get("notes", id);
          if (note) client.editLayout([{ collection: "notes", id, after: { ...note, at: pinPlace(edited, pointer) } }]);
          else mode(edited).click?.(pointer);
        },
      };
    },
  });
  const noOptions = createStore(() => ({}));
  return new EditTool("notes", client, noOptions, mode);
}
