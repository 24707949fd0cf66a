import { Check, Circle, Magnet, MousePointer2, Spline, Square } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { WallMode } from "../../client/workshop/walls/options";
import { CIRCLE, ROOM } from "../../client/workshop/walls/outlines";
import { selectedWalls } from "../../client/workshop/walls/selection";
import type { WallTool } from "../../client/workshop/walls/tool";
import { Button, IconButton } from "../kit/Button";
import { type Option, Segmented, Select } from "../kit/fields";
import { Gaps } from "./Gaps";
import { SelectedWalls } from "./SelectedWalls";
import { useBench } from "./use-bench";
import { WALL_EFFECTS, WALL_KIND_OPTIONS } from "./wall-kinds";

const MODES: readonly Option<WallMode>[] = [
  { value: "line", label: "Line", icon: Spline },
  { value: "room", label: "Room", icon: Square },
  { value: "circle", label: "Circle", icon: Circle },
  { value: "edit", label: "Edit", icon: MousePointer2 },
];

const HINTS: Record<WallMode, string> = {
  line: "Drag for one, or click corner after corner. Alt turns snapping off.",
  room: ROOM.hint,
  circle: CIRCLE.hint,
  edit: "Click or box walls to select them. Drag a wall or a joint to move it; Shift pulls it free.",
};

export function WallBar({ tool }: { tool: WallTool }): ReactNode {
  const { mode, kind, snapToGrid, selection, chaining } = useStore(tool.options);
  const bench = useBench("walls", "doors");
  if (!bench) return null;
  const set = tool.options.setState;
  const selected = selectedWalls(bench, selection);
  const isCutting = mode === "line" && kind !== "wall";
  return (
    <>
      <Segmented
        label="Shape"
        hideLabel
        className="workshop-modes"
        options={MODES}
        value={mode}
        onChange={(mode) => set({ mode })}
      />
      {mode !== "edit" && (
        <Select label="Kind" hideLabel options={WALL_KIND_OPTIONS} value={kind} onChange={(kind) => set({ kind })} />
      )}
      {!bench.ground.grid.gridless && (
        <IconButton
          icon={Magnet}
          label="Snap to the grid"
          tip="bottom"
          active={snapToGrid}
          onPress={() => set({ snapToGrid: !snapToGrid })}
        />
      )}
      {mode === "line" && (
        <Button icon={Check} isDisabled={!chaining} onPress={() => tool.cancel()}>
          End chain
        </Button>
      )}
      {selected.length > 0 && <SelectedWalls bench={bench} walls={selected} options={tool.options} />}
      <p className="workshop-hint">
        {isCutting ? `${WALL_EFFECTS[kind]} Drag along a wall to cut one in.` : HINTS[mode]}
      </p>
      <Gaps bench={bench} />
    </>
  );
}
