import { createContext } from "react";
import type { ImportChoices } from "../../client/importing/map-import";

/** Gives, once, the maps that were chosen on the host's page for this new table to import. */
export const BroughtFiles = createContext<() => { files: readonly File[]; choices: ImportChoices } | undefined>(
  () => undefined,
);
