import { createStore } from "zustand/vanilla";
import type { TableClient } from "../../table-client";
import type { Craft } from "../craft";
import { CraftTool } from "../craft-tool";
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
    chaining: false,
  }));
  const crafts: Record<WallMode, Craft> = {
    line: new Lines(options),
    room: outlines(options, ROOM),
    circle: outlines(options, CIRCLE),
    door: openings(options),
    edit: editing(options),
  };
  options.subscribe((now, before) => {
    if (now.mode !== before.mode) crafts[before.mode].cancel?.();
  });
  return new CraftTool("wall", client, options, ({ mode }) => crafts[mode], flawMarks);
}
