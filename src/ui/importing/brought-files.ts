import { createContext } from "react";
import type { ImportChoices } from "../../client/importing/map-import";

export interface Brought {
  readonly files: readonly File[];
  readonly choices: ImportChoices;
  /** The text of the game to play. */
  readonly gameFile?: string;
}

/** Gives, once, what was chosen on the host's page for this new table to take in. */
export const BroughtFiles = createContext<() => Brought | undefined>(() => undefined);
