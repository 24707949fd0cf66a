import { Moon, Mountain, Sprout, Waves } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { TerrainTool } from "../../client/workshop/ground/terrain";
import type { TerrainKind } from "../../map/scene";
import { type Option, Segmented } from "../kit/fields";
import { BrushFields } from "./BrushFields";

const KINDS: readonly Option<TerrainKind>[] = [
  { value: "rubble", label: "Rubble", icon: Mountain },
  { value: "growth", label: "Growth", icon: Sprout },
  { value: "darkness", label: "Darkness", icon: Moon },
  { value: "other", label: "Other", icon: Waves },
];

export function TerrainBar({ tool }: { tool: TerrainTool }): ReactNode {
  const { mode, size, kind } = useStore(tool.options);
  const set = tool.options.setState;
  return (
    <>
      <Segmented
        label="Terrain"
        hideLabel
        className="workshop-modes"
        options={KINDS}
        value={kind}
        onChange={(kind) => set({ kind, mode: mode === "erase" ? "brush" : mode })}
      />
      <BrushFields mode={mode} size={size} set={set} />
    </>
  );
}
