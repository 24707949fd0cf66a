import { MountainSnow } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { TerrainOptions, TerrainTool } from "../../client/workshop/ground/terrain";
import { SCENE_LIMITS } from "../../map/limits";
import { formatLength } from "../../map/scale";
import { isSurface } from "../../map/scene";
import { type Option, Segmented } from "../kit/forms/fields";
import { NumberField } from "../kit/forms/NumberField";
import { useTable } from "../use-client";
import { BrushFields } from "./BrushFields";

const KINDS: readonly Option<TerrainOptions["kind"]>[] = [
  { value: "grass", label: "Grass", color: "#b7c883" },
  { value: "road", label: "Road", color: "#dcc08c" },
  { value: "stone", label: "Stone", color: "#bdb6a4" },
  { value: "water", label: "Water", color: "#7fb4cc" },
  { value: "other", label: "Marsh", color: "#7f9c88" },
  { value: "rubble", label: "Rubble", color: "#8a6a3c" },
  { value: "growth", label: "Growth", color: "#4f8330" },
  { value: "darkness", label: "Darkness", color: "#352c58" },
  { value: "pit", label: "Pit", color: "#4b3f33" },
  { value: "height", label: "Height", icon: MountainSnow },
];

export function TerrainBar({ tool }: { tool: TerrainTool }): ReactNode {
  const { mode, size, kind, height } = useStore(tool.options);
  const grid = useTable((client) => client.scene?.grid);
  const set = tool.options.setState;
  const length = grid && formatLength(grid, Math.abs(height) * grid.feet);
  const hint = (): string => {
    if (mode === "erase") return "Leaves the ground bare and level.";
    if (kind === "height")
      return height === 0 ? "Levels the ground." : `${height > 0 ? "A ledge" : "A hollow"} of ${length}.`;
    if (kind === "pit") return "Two spaces deep. Paint a height over it for another depth.";
    return isSurface(kind) ? "Costs nothing extra to cross." : "Difficult: a step into it costs 2.";
  };
  return (
    <>
      <Segmented
        label="Terrain"
        hideLabel
        className="terrain-kinds"
        options={KINDS}
        value={kind}
        onChange={(kind) => set({ kind, mode: mode === "erase" ? "brush" : mode })}
      />
      <BrushFields value={{ mode, size }} onChange={set} />
      {kind === "height" && (
        <NumberField
          label="Height in spaces"
          hideLabel
          className="workshop-radius"
          min={-SCENE_LIMITS.height}
          max={SCENE_LIMITS.height}
          value={height}
          onChange={(height) => set({ height })}
        />
      )}
      <p className="workshop-hint">{hint()}</p>
    </>
  );
}
