import {
  Check,
  Circle,
  DoorOpen,
  Magnet,
  MousePointer2,
  PenLine,
  ScanSearch,
  Spline,
  Square,
  WandSparkles,
} from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { editedSceneOf } from "../../client/workshop/edit-mode";
import type { WallMode } from "../../client/workshop/walls/options";
import { CIRCLE, ROOM } from "../../client/workshop/walls/outlines";
import { selectedWalls } from "../../client/workshop/walls/selection";
import type { WallTool } from "../../client/workshop/walls/tool";
import { Button } from "../kit/Button";
import { hintFor } from "../kit/device";
import { binder, type Option, Segmented, Select, Toggle } from "../kit/forms/fields";
import { useTable } from "../use-client";
import { Flaws, FoundWallsBar } from "./FlawBars";
import { SelectedWalls } from "./SelectedWalls";
import { kindOptions, WALL_EFFECTS } from "./wall-kinds";

const MODES: readonly Option<WallMode>[] = [
  { value: "line", label: "Line", icon: Spline },
  { value: "room", label: "Room", icon: Square },
  { value: "circle", label: "Circle", icon: Circle },
  { value: "freehand", label: "Freehand", icon: PenLine },
  { value: "door", label: "Door", icon: DoorOpen },
  { value: "edit", label: "Edit", icon: MousePointer2 },
  { value: "review", label: "Review", icon: ScanSearch },
];

const DRAGS: readonly Option<"draw" | "strike">[] = [
  { value: "draw", label: "Draw" },
  { value: "strike", label: "Strike out" },
];

const DRAWN = kindOptions(["wall", "window", "fence", "curtain", "barrier"]);
const OPENINGS = kindOptions(["door", "secret-door", "window"]);

const HINTS: Record<WallMode, string> = {
  line: hintFor("Drag, or click corner after corner. Alt turns snapping off.", "Drag, or tap corner after corner."),
  room: ROOM.hint,
  circle: CIRCLE.hint,
  freehand: "Drag along a wall, and the line keeps to the picture's edge.",
  review: hintFor(
    "Drag along a missed wall. Click a false one to strike it out, or a white dot to make a door.",
    "Drag along a missed wall. Tap a false one to strike it out, or a white dot to make a door.",
  ),
  door: hintFor("Click a wall, or drag along it.", "Tap a wall, or drag along it."),
  edit: hintFor(
    "Click or box to select. Drag to move; Shift pulls a wall free.",
    "Tap or box to select. Drag to move.",
  ),
};

export function WallBar({ tool }: { tool: WallTool }): ReactNode {
  const options = useStore(tool.options);
  const { mode, selection, chain, review, striking } = options;
  const edited = useTable(editedSceneOf);
  const hasPicture = useTable((client) => client.scene?.picture !== undefined);
  if (!edited) return null;
  const set = tool.options.setState;
  const field = binder(options, set);
  const selected = selectedWalls(edited, selection);
  const isDoor = mode === "door";
  const kind = field(isDoor ? "opening" : "kind");
  const hasKind = mode !== "edit" && mode !== "review";
  const modes = MODES.filter(({ value }) =>
    value === "review" ? review?.proposal : value !== "freehand" || hasPicture || value === mode,
  );
  return (
    <>
      <Segmented label="Shape" hideLabel className="workshop-modes" options={modes} {...field("mode")} />
      {!edited.ground.grid.gridless && mode !== "freehand" && mode !== "review" && (
        <Toggle icon={Magnet} label="Snap to the grid" {...field("snapToGrid")} />
      )}
      {mode === "review" && (
        <Segmented
          label="A drag"
          hideLabel
          options={DRAGS}
          value={striking ? "strike" : "draw"}
          onChange={(drag) => set({ striking: drag === "strike" })}
        />
      )}
      {hasKind && <Select label="Kind" hideLabel options={isDoor ? OPENINGS : DRAWN} {...kind} />}
      {mode === "line" && (
        <Button icon={Check} isDisabled={chain.length === 0} onPress={() => tool.cancel()}>
          End chain
        </Button>
      )}
      {selected.length > 0 && <SelectedWalls edited={edited} walls={selected} options={tool.options} />}
      {hasPicture && !review && (
        <Button icon={WandSparkles} onPress={() => tool.tracing.find()}>
          Find the rest
        </Button>
      )}
      <p className="workshop-hint">
        {HINTS[mode]} {hasKind && WALL_EFFECTS[kind.value]}
      </p>
      {review ? <FoundWallsBar edited={edited} tracing={tool.tracing} review={review} /> : <Flaws edited={edited} />}
    </>
  );
}
