import { createStore } from "zustand/vanilla";
import type { TerrainKind } from "../../../map/scene";
import type { Space } from "../../../map/units";
import { terrainId } from "../../../table/records/layout";
import type { TableClient } from "../../table-client";
import type { Bench, LayoutWrite } from "../edit-mode";
import { CraftTool } from "../edit-tool";
import { type Paint, type PaintOptions, painting } from "./painting";

export interface TerrainOptions extends PaintOptions {
  readonly kind: TerrainKind;
}

export type TerrainTool = CraftTool<TerrainOptions>;

export function terrainTool(client: TableClient): TerrainTool {
  const options = createStore<TerrainOptions>(() => ({ mode: "brush", size: 1, kind: "rubble" }));
  const paint: Paint = {
    marks: () => [],
    alike:
      ({ ground }, start) =>
      (space) =>
        ground.terrainAt(space) === ground.terrainAt(start),
    add: (bench, spaces) => setTerrain(bench, spaces, options.getState().kind),
    remove: (bench, spaces) => setTerrain(bench, spaces, undefined),
  };
  return new CraftTool("terrain", client, options, (bench) => painting(bench, options.getState, paint));
}

function setTerrain({ ground, scene }: Bench, spaces: readonly Space[], kind: TerrainKind | undefined): LayoutWrite[] {
  return spaces
    .filter((at) => ground.terrainAt(at) !== kind)
    .map((at) => ({ collection: "terrain", id: terrainId(scene, at), after: kind && { scene, at, kind } }));
}
