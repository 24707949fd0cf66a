import { createStore } from "zustand/vanilla";
import type { TerrainKind } from "../../../map/scene";
import type { Space } from "../../../map/units";
import { terrainId } from "../../../table/layout";
import type { TableClient } from "../../table-client";
import type { EditedScene, LayoutWrite } from "../edit-mode";
import { EditTool } from "../edit-tool";
import { type Paint, type PaintOptions, painting } from "./painting";

export interface TerrainOptions extends PaintOptions {
  readonly kind: TerrainKind;
}

export type TerrainTool = EditTool<TerrainOptions>;

export function terrainTool(client: TableClient): TerrainTool {
  const options = createStore<TerrainOptions>(() => ({ mode: "brush", size: 1, kind: "rubble" }));
  const paint: Paint = {
    marks: () => [],
    alike:
      ({ ground }, start) =>
      (space) =>
        ground.terrainAt(space) === ground.terrainAt(start),
    add: (edited, spaces) => setTerrain(edited, spaces, options.getState().kind),
    remove: (edited, spaces) => setTerrain(edited, spaces, undefined),
  };
  return new EditTool("terrain", client, options, (edited) => painting(edited, options.getState, paint));
}

function setTerrain(
  { ground, scene }: EditedScene,
  spaces: readonly Space[],
  kind: TerrainKind | undefined,
): LayoutWrite[] {
  return spaces
    .filter((at) => ground.terrainAt(at) !== kind)
    .map((at) => ({ collection: "terrain", id: terrainId(scene, at), after: kind && { scene, at, kind } }));
}
