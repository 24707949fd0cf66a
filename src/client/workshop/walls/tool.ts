import { createStore } from "zustand/vanilla";
import type { TableClient } from "../../table-client";
import type { Bench, Craft } from "../edit-mode";
import { CraftTool } from "../edit-tool";
import { editing } from "./editing";
import { flawMarks } from "./flaws";
import { Lines } from "./lines";
import { openings } from "./openings";
import type { WallMode, WallOptions } from "./options";
import { CIRCLE, outlines, ROOM } from "./outlines";

export type WallTool = CraftTool<WallOptions>;

export function wallTool(client: TableClient): WallTool {
  const options = createStore<WallOptions>(() => ({
    mode: "line",
    kind: "wall",
    opening: "door",
    snapToGrid: true,
    selection: [],
    chain: [],
  }));
  const modes: Record<WallMode, (bench: Bench) => Craft> = {
    line: (bench) => new Lines(bench, options),
    room: (bench) => outlines(bench, options, ROOM),
    circle: (bench) => outlines(bench, options, CIRCLE),
    door: (bench) => openings(bench, options),
    edit: (bench) => editing(bench, options),
  };
  options.subscribe((now, before) => {
    if (now.mode !== before.mode) options.setState({ chain: [], ...(before.mode === "edit" && { selection: [] }) });
  });
  return new CraftTool("wall", client, options, (bench) => modes[options.getState().mode](bench), flawMarks);
}
