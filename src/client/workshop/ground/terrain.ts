import equal from "fast-deep-equal";
import { createStore } from "zustand/vanilla";
import { SCENE_LIMITS } from "../../../map/limits";
import { isSurface, type Surface, type Terrain, type TerrainKind, tidyTerrain } from "../../../map/scene";
import type { Space } from "../../../map/units";
import { terrainId } from "../../../table/records/layout";
import type { TableClient } from "../../table-client";
import type { EditedScene, LayoutWrite } from "../edit-mode";
import { EditTool } from "../edit-tool";
import { type Paint, type PaintOptions, painting } from "./painting";

export interface TerrainOptions extends PaintOptions {
  readonly kind: TerrainKind | Surface | "height";
  /** What `height` paints, in spaces. */
  readonly height: number;
}

export type TerrainTool = EditTool<TerrainOptions>;

/** In spaces. */
const PIT_DEPTH = 2;

/** A surface clears what grew or lay there, so that a road can be cut through a thicket or laid over a stream. */
function coated(under: Terrain, { kind, height }: TerrainOptions): Terrain {
  if (kind === "height") return { ...under, height };
  if (!isSurface(kind)) return { ...under, kind };
  const cleared = { ...under, surface: kind, kind: under.kind === "darkness" ? under.kind : undefined };
  const digs = kind === "pit" && under.surface !== "pit";
  return digs ? { ...cleared, height: Math.max(-SCENE_LIMITS.height, (under.height ?? 0) - PIT_DEPTH) } : cleared;
}

function repaint(
  { ground, scene }: EditedScene,
  spaces: readonly Space[],
  change: (under: Terrain) => Terrain,
): LayoutWrite[] {
  return spaces.flatMap((at): LayoutWrite[] => {
    const before = ground.paintAt(at);
    const after = tidyTerrain(change(before ?? { at }));
    return equal(before, after)
      ? []
      : [{ collection: "terrain", id: terrainId(scene, at), after: after && { scene, ...after } }];
  });
}

export function terrainTool(client: TableClient): TerrainTool {
  const options = createStore<TerrainOptions>(() => ({ mode: "brush", size: 1, kind: "rubble", height: 2 }));
  const paint: Paint = {
    marks: () => [],
    alike: ({ ground }, start) => {
      const like = ground.paintAt(start);
      return (at) => equal(ground.paintAt(at), like && { ...like, at });
    },
    add: (edited, spaces) => repaint(edited, spaces, (under) => coated(under, options.getState())),
    remove: (edited, spaces) => repaint(edited, spaces, ({ at }) => ({ at })),
  };
  return new EditTool("terrain", client, options, (edited) => painting(edited, options.getState, paint));
}
