import type { Grid } from "../../map/grid";
import type { Light } from "../../map/scene";
import { type Stand, tokenCentre } from "../../tokens/footprint";
import { PARTY } from "../../tokens/piece";

/** Whether a character, or its token, sees for the players. */
export function isParty({ side, seat }: { readonly side: string; readonly seat?: string }): boolean {
  return side === PARTY || seat !== undefined;
}

/** A torch is held at a token's centre, and lights its radius beyond the token's own edge. */
export function torchOf(grid: Grid, bearer: Stand & { readonly torch: number }): Light {
  return { at: tokenCentre(grid, bearer), radius: bearer.torch + bearer.size / 2 };
}
