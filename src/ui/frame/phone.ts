import { createContext, useSyncExternalStore } from "react";

export const PHONE = matchMedia("(max-width: 720px), (max-height: 480px)");

function followPhone(changed: () => void): () => void {
  PHONE.addEventListener("change", changed);
  return () => PHONE.removeEventListener("change", changed);
}

export function useIsPhone(): boolean {
  return useSyncExternalStore(followPhone, () => PHONE.matches);
}

/** Folds the panel where it covers the map, so that what was just done there can be seen. */
export const FoldPanelContext = createContext<() => void>(() => {});
