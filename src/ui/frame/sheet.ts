import { createContext } from "react";

export const PHONE = matchMedia("(max-width: 720px), (max-height: 480px)");

/** Folds the panel where it covers the map, so that what was just done there can be seen. */
export const SheetContext = createContext<() => void>(() => {});
