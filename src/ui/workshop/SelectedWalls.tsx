import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { EditedScene } from "../../client/workshop/edit-mode";
import type { WallStore } from "../../client/workshop/walls/options";
import { changeKind, deleteWalls, givesCover, setCover, setDoors } from "../../client/workshop/walls/selection";
import { WALL_KINDS, type WallKind } from "../../map/scene";
import type { PlacedWall } from "../../map/wall-index";
import { canOpen } from "../../map/walls";
import { IconButton } from "../kit/Button";
import { Checkbox, Select } from "../kit/forms/fields";
import { kindOptions } from "./wall-kinds";

const KINDS = kindOptions(WALL_KINDS);
const MIXED = { value: "mixed", label: "Mixed kinds" } as const;
const PENALTIES = Array.from({ length: 20 }, (_, i) => ({ value: i + 1, label: `−${i + 1}` }));

interface SelectedWallsProps {
  edited: EditedScene;
  walls: readonly PlacedWall[];
  options: WallStore;
}

export function SelectedWalls({ edited, walls: placed, options }: SelectedWallsProps): ReactNode {
  const ids = placed.map(({ id }) => id);
  const walls = placed.map(({ wall }) => wall);
  const isMixed = walls.some(({ kind }) => kind !== walls[0].kind);
  const openings = walls.filter(canOpen);
  const doors = placed.filter(({ wall }) => wall.kind === "door" || wall.kind === "secret-door");
  const doorIds = doors.map(({ id }) => id);
  const cover = walls.find(givesCover);
  return (
    <>
      <Select<WallKind | "mixed">
        label={`${walls.length} selected`}
        options={isMixed ? [MIXED, ...KINDS] : KINDS}
        value={isMixed ? MIXED.value : walls[0].kind}
        onChange={(kind) => kind !== MIXED.value && options.setState({ selection: changeKind(edited, ids, kind) })}
      />
      {openings.length > 0 && (
        <Checkbox
          label="Open"
          value={openings.every((wall) => wall.open)}
          onChange={(open) => setDoors(edited, ids, open ? { open, locked: false } : { open })}
        />
      )}
      {doors.length > 0 && (
        <Checkbox
          label="Locked"
          value={doors.every(({ wall }) => wall.locked)}
          onChange={(locked) => setDoors(edited, doorIds, locked ? { locked, open: false } : { locked })}
        />
      )}
      {cover && (
        <Select
          label="Cover"
          options={PENALTIES}
          value={cover.cover ?? 1}
          onChange={(penalty) => setCover(edited, ids, penalty)}
        />
      )}
      <IconButton icon={Trash2} label="Delete walls" shortcut="Delete" onPress={() => deleteWalls(edited, ids)} />
    </>
  );
}
