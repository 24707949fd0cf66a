import type { WallKind } from "../../map/scene";
import type { Option } from "../kit/forms/fields";

const LABELS: Record<WallKind, string> = {
  wall: "Wall",
  door: "Door",
  "secret-door": "Secret door",
  window: "Window",
  fence: "Fence",
  curtain: "Curtain",
  barrier: "Barrier",
};

export function kindOptions(kinds: readonly WallKind[]): Option<WallKind>[] {
  return kinds.map((value) => ({ value, label: LABELS[value] }));
}

/** For the kinds whose name doesn't say it all. */
export const WALL_EFFECTS: Partial<Record<WallKind, string>> = {
  "secret-door": "Players see a wall until you reveal it.",
  window: "A window stops movement and gives cover.",
  fence: "A fence gives cover and stops nothing.",
  curtain: "A curtain stops sight and attacks, not movement.",
  barrier: "A barrier stops only movement.",
};
