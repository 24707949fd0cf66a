import { persist } from "zustand/middleware";
import { createStore } from "zustand/vanilla";
import type { Scrolling } from "./input/wheel";

interface Preferences {
  readonly scrolling: Scrolling;
  /** A display's screen from corner to corner, in inches. */
  readonly diagonal?: number;
}

/** What belongs to this device, at whatever table. */
export const preferences = createStore<Preferences>()(
  persist((): Preferences => ({ scrolling: "auto" }), { name: "sightline-board" }),
);
