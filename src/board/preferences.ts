import { persist } from "zustand/middleware";
import { createStore } from "zustand/vanilla";

/** What scrolling does. `auto` zooms for a mouse's wheel and pans for a trackpad. */
export type Scrolling = "auto" | "zoom" | "pan";

interface Preferences {
  readonly scrolling: Scrolling;
  /** A display's screen from corner to corner, in inches. */
  readonly diagonal?: number;
}

/** What belongs to this device, at whatever table. */
export const preferences = createStore<Preferences>()(
  persist((): Preferences => ({ scrolling: "auto" }), { name: "sightline-board" }),
);
