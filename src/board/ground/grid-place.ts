import { stopAll, type TableClient } from "../../client/table-client";
import { squareLines } from "../../map/box";
import { packColor, Strokes } from "../draw/strokes";
import { onPicked, redrawer } from "../follow";
import type { Painter } from "../Layer";
import { INK } from "../palette";
import { gridOpacity } from "./paper";

const ALIGN_TOOL = "align-grid";
const BUILDING_TOOLS = new Set(["wall", "terrain", "props", "zones"]);

/** Where the grid is drawn, if at all: on the ground's tiles, or `loose`, as lines of its own. */
export function gridPlace(client: TableClient): "under-rock" | "over-rock" | "loose" | undefined {
  const { scene } = client;
  const { tool } = client.ui.getState();
  // That tool previews a grid of its own.
  if (!scene || scene.grid.kind === "none" || tool === ALIGN_TOOL) return undefined;
  if (scene.picture) return scene.grid.kind === "square" ? "loose" : "under-rock";
  // A GM who is about to dig needs the grid on the rock too.
  return BUILDING_TOOLS.has(tool) ? "over-rock" : "under-rock";
}

/** Over a picture, a few lines spare a screenful of tiles that would be all but empty. */
export const looseGrid: Painter = (board, container) => {
  const { client } = board;
  const strokes = container.addChild(new Strokes());
  const redraw = redrawer(board, () => {
    const grid = gridPlace(client) === "loose" ? client.ground?.grid : undefined;
    const opacity = grid ? gridOpacity(grid, 1 / board.view.scale) : 0;
    if (grid && opacity > 0)
      for (const line of squareLines(grid, board.view)) strokes.line(line, packColor(INK, opacity), 1);
    strokes.finish();
  });
  return stopAll(
    redraw.stop,
    onPicked(board, () => [client.ground, gridPlace(client)], redraw.request),
    () => strokes.destroy(),
  );
};
