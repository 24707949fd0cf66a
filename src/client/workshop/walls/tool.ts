import { createStore } from "zustand/vanilla";
import type { Mark } from "../../marks";
import type { TableClient } from "../../table-client";
import type { EditedScene, EditMode } from "../edit-mode";
import { EditTool } from "../edit-tool";
import { freehand, reviewing, tracingMarks } from "../tracing/modes";
import { openTracer } from "../tracing/remote-tracer";
import { Tracing } from "../tracing/tracing";
import { editing } from "./editing";
import { flawMarks } from "./flaws";
import { lines } from "./lines";
import { openings } from "./openings";
import type { WallMode, WallOptions } from "./options";
import { CIRCLE, outlines, ROOM } from "./outlines";

export type WallTool = EditTool<WallOptions> & { readonly tracing: Tracing };

export function wallTool(client: TableClient, open = openTracer): WallTool {
  const options = createStore<WallOptions>(() => ({
    mode: "line",
    kind: "wall",
    opening: "door",
    snapToGrid: true,
    selection: [],
    chain: [],
    strokes: [],
    striking: false,
  }));
  const tracing = new Tracing(client, options, open);
  const modes: Record<WallMode, (edited: EditedScene) => EditMode> = {
    line: (edited) => lines(edited, options),
    room: (edited) => outlines(edited, options, ROOM),
    circle: (edited) => outlines(edited, options, CIRCLE),
    freehand: (edited) => freehand(edited, tracing),
    review: (edited) => reviewing(edited, tracing, options),
    door: (edited) => openings(edited, options),
    edit: (edited) => editing(edited, options),
  };
  options.subscribe((now, before) => {
    if (now.mode !== before.mode) options.setState({ chain: [], ...(before.mode === "edit" && { selection: [] }) });
  });
  const backdrop = (edited: EditedScene): Mark[] => [
    ...(tracing.review ? [] : flawMarks(edited)),
    ...tracingMarks(options.getState()),
  ];
  const tool = new EditTool("wall", client, options, (edited) => modes[options.getState().mode](edited), backdrop);
  return Object.assign(tool, { tracing });
}
