import type { StoreApi } from "zustand/vanilla";
import type { WallKind } from "../../../map/scene";

export type WallMode = "line" | "room" | "circle" | "door" | "edit";

export interface WallOptions {
  readonly mode: WallMode;
  /** What lines, rooms and circles are made of. */
  readonly kind: WallKind;
  /** What the door mode cuts. */
  readonly opening: WallKind;
  /** Ends snap to other walls either way. */
  readonly snapToGrid: boolean;
  /** Wall ids, some of which may since have been deleted. */
  readonly selection: readonly string[];
  /** Whether a chain is waiting for its next click. */
  readonly chaining: boolean;
}

export type WallStore = StoreApi<WallOptions>;
