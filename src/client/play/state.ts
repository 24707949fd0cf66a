import { createStore, type StoreApi } from "zustand/vanilla";
import type { Space } from "../../map/units";
import type { Shading } from "./tints";

/** A move that waits to be confirmed, as its bar shows it. */
export interface PlannedMove {
  readonly to: Space;
  readonly summary: string;
  readonly refused: boolean;
  readonly waypoints: number;
}

/** What the play bars show. It changes by clicks and keys, never as the pointer moves. */
export interface PlayState {
  readonly planned?: PlannedMove;
  /** Whether a token or a box is being dragged. */
  readonly dragging: boolean;
  /** The door that the GM has picked. */
  readonly door?: string;
  readonly showBands: boolean;
  /** The shot that the shaded spaces would give. */
  readonly shading?: Shading;
}

export type PlayStore = StoreApi<PlayState>;

export function createPlayStore(): PlayStore {
  return createStore<PlayState>(() => ({ dragging: false, showBands: false }));
}
