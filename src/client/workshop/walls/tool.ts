import { createStore } from "zustand/vanilla";
import type { TableClient } from "../../table-client";
import type { EditedScene, EditMode } from "../edit-mode";
import { EditTool } from "../edit-tool";
import { editing } from "./editing";
import { flawMarks } from "./flaws";
import { Lines } from "./lines";
import { openings } from "./openings";
import type { WallMode, WallOptions } from "./options";
import { CIRCLE, outlines, ROOM } from "./outlines";

export type WallTool = EditTool<WallOptions>;

export function wallTool(client: TableClient): WallTool {
  const options = createStore<WallOptions>(() => ({
    mode: "line",
    kind: "wall",
    opening: "door",
    snapToGrid: true,
    selection: [],
    chain: [],
  }));
  const modes: Record<WallMode, (edited: EditedScene) => EditMode> = {
    line: (edited) => new Lines(edited, options),
    room: (edited) => outlines(edited, options, ROOM),
    circle: (edited) => outlines(edited, options, CIRCLE),
    door: (edited) => openings(edited, options),
    edit: (edited) => editing(edited, options),
  };
  options.subscribe((now, before) => {
    if (now.mode !== before.mode) options.setState({ chain: [], ...(before.mode === "edit" && { selection: [] }) });
  });
  return new EditTool("wall", client, options, (edited) => modes[options.getState().mode](edited), flawMarks);
}
