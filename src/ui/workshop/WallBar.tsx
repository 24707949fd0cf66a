import { Check, Circle, DoorOpen, Magnet, MousePointer2, Spline, Square } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { benchOf } from "../../client/workshop/edit-mode";
import type { WallMode } from "../../client/workshop/walls/options";
import { CIRCLE, ROOM } from "../../client/workshop/walls/outlines";
import { selectedWalls } from "../../client/workshop/walls/selection";
import type { WallTool } from "../../client/workshop/walls/tool";
import { Button, IconButton } from "../kit/Button";
import { type Option, Segmented, Select } from "../kit/fields";
import { useTable } from "../use-client";
import { Flaws } from "./Flaws";
import { SelectedWalls } from "./SelectedWalls";
import { kindOptions, WALL_EFFECTS } from "./wall-kinds";

const MODES: readonly Option<WallMode>[] = [
  { value: "line", label: "Line", icon: Spline },
  { value: "room", label: "Room", icon: Square },
  { value: "circle", label: "Circle", icon: Circle },
  { value: "door", label: "Door", icon: DoorOpen },
  { value: "edit", label: "Edit", icon: MousePointer2 },
];

const DRAWN = kindOptions(["wall", "window", "fence", "curtain", "barrier"]);
const OPENINGS = kindOptions(["door", "secret-door", "window"]);

const HINTS: Record<WallMode, string> = {
  line: "Drag, or click corner after corner. Alt turns snapping off.",
  room: ROOM.hint,
  circle: CIRCLE.hint,
  door: "Click a wall, or drag along it.",
  edit: "Click or box to select. Drag to move; Shift pulls a wall free.",
};

export function WallBar({ tool }: { tool: WallTool }): ReactNode {
  const { mode, kind, opening, snapToGrid, selection, chain } = useStore(tool.options);
  const bench = useTable(benchOf);
  if (!bench) return null;
  const set = tool.options.setState;
  const selected = selectedWalls(bench, selection);
  const isDoor = mode === "door";
  const inHand = isDoor ? opening : kind;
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
      {!bench.ground.grid.gridless && (
        <IconButton
          icon={Magnet}
          label="Snap to the grid"
          tip="bottom"
          active={snapToGrid}
          onPress={() => set({ snapToGrid: !snapToGrid })}
        />
      )}
      {mode !== "edit" && (
        <Select
          label="Kind"
          hideLabel
          options={isDoor ? OPENINGS : DRAWN}
          value={inHand}
          onChange={(picked) => set(isDoor ? { opening: picked } : { kind: picked })}
        />
      )}
      {mode === "line" && (
        <Button icon={Check} isDisabled={chain.length === 0} onPress={() => tool.cancel()}>
          End chain
        </Button>
      )}
      {selected.length > 0 && <SelectedWalls bench={bench} walls={selected} options={tool.options} />}
      <p className="workshop-hint">
        {HINTS[mode]} {mode !== "edit" && WALL_EFFECTS[inHand]}
      </p>
      <Flaws bench={bench} />
    </>
  );
}
