import { WALL_KINDS, type WallKind } from "../../map/scene";
import type { Option } from "../kit/fields";

const LABELS: Record<WallKind, string> = {
  wall: "Wall",
  door: "Door",
  "secret-door": "Secret door",
  window: "Window",
  fence: "Fence",
  curtain: "Curtain",
  barrier: "Barrier",
};

export const WALL_KIND_OPTIONS: readonly Option<WallKind>[] = WALL_KINDS.map((value) => ({
  value,
  label: LABELS[value],
}));

export const WALL_EFFECTS: Record<WallKind, string> = {
  wall: "Stops everything.",
  door: "Players open it from beside it.",
  "secret-door": "Players see a wall until you reveal it.",
  window: "Stops movement and gives cover.",
  fence: "Gives cover and stops nothing.",
  curtain: "Stops sight and attacks, not movement.",
  barrier: "Stops only movement.",
};
