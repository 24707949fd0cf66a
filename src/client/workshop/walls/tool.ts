import { createStore } from "zustand/vanilla";
import type { Mark } from "../../marks";
import type { TableClient } from "../../table-client";
import type { Bench, Craft } from "../edit-mode";
import { CraftTool } from "../edit-tool";
import { freehand, reviewing, tracingMarks } from "../tracing/modes";
import { openTracer } from "../tracing/remote-tracer";
import { Tracing } from "../tracing/tracing";
import { editing } from "./editing";
import { flawMarks } from "./flaws";
import { Lines } from "./lines";
import { openings } from "./openings";
import type { WallMode, WallOptions } from "./options";
import { CIRCLE, outlines, ROOM } from "./outlines";

export type WallTool = CraftTool<WallOptions> & { readonly tracing: Tracing };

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
  const modes: Record<WallMode, (bench: Bench) => Craft> = {
    line: (bench) => new Lines(bench, options),
    room: (bench) => outlines(bench, options, ROOM),
    circle: (bench) => outlines(bench, options, CIRCLE),
    freehand: (bench) => freehand(bench, tracing),
    review: (bench) => reviewing(bench, tracing, options),
    door: (bench) => openings(bench, options),
    edit: (bench) => editing(bench, options),
  };
  options.subscribe((now, before) => {
    if (now.mode !== before.mode) options.setState({ chain: [], ...(before.mode === "edit" && { selection: [] }) });
  });
  const backdrop = (bench: Bench): Mark[] => [
    ...(tracing.review ? [] : flawMarks(bench)),
    ...tracingMarks(options.getState()),
  ];
  const tool = new CraftTool("wall", client, options, (bench) => modes[options.getState().mode](bench), backdrop);
  return Object.assign(tool, { tracing });
}
