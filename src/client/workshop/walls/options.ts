import type { StoreApi } from "zustand/vanilla";
import type { WallKind } from "../../../map/scene";
import type { Point } from "../../../map/units";

export type WallMode = "line" | "room" | "circle" | "door" | "edit";

export interface Link {
  readonly at: Point;
  /** The wall that led here, if the click made one. */
  readonly wall?: string;
}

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
  /** The clicks of a chain that is waiting for its next. */
  readonly chain: readonly Link[];
}

export type WallStore = StoreApi<WallOptions>;
