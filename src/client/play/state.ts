import { createStore, type StoreApi } from "zustand/vanilla";
import type { Space } from "../../map/units";

/** A move that waits to be confirmed, as its bar shows it. */
export interface PlannedMove {
  readonly to: Space;
  readonly summary: string;
  readonly refused: boolean;
  readonly waypoints: number;
}

/** What the play bars show. A drag never changes it. */
export interface PlayState {
  readonly planned?: PlannedMove;
  /** The door that the GM has picked. */
  readonly door?: string;
  readonly showBands: boolean;
  /** Whether spaces are shaded by the shot that they would give. */
  readonly shading: boolean;
}

export type PlayStore = StoreApi<PlayState>;

export function createPlayStore(): PlayStore {
  return createStore<PlayState>(() => ({ showBands: false, shading: false }));
}
