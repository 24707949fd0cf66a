import type { Grid } from "../../map/grid";
import type { Light } from "../../map/scene";
import { type Stand, tokenCentre } from "../../tokens/footprint";

/** A torch is held at a token's centre, and lights its radius beyond the token's own edge. */
export function torchOf(grid: Grid, bearer: Stand & { readonly torch: number }): Light {
  return { at: tokenCentre(grid, bearer), radius: bearer.torch + bearer.size / 2 };
}
