import type { Grid } from "../../map/grid";
import type { StairEnd } from "../../map/stairs";
import { refuse } from "../../refusal";
import { judgeBudget, rateOf, type Used } from "../../tokens/budget";
import { coversPoint, type Stand } from "../../tokens/footprint";
import type { TokenView } from "../view/records";
import { type Knowledge, outOfTurn, type Verdict, verdictOn } from "./knowledge";
import { usedBy } from "./moves";

const ONE_STEP = { cost: 1, steps: 1 };

export function standsOn(grid: Grid, token: Stand, end: StairEnd): boolean {
  // With no grid, a token need only touch the pin.
  const stand = grid.gridless ? { at: [token.at[0] - 0.3, token.at[1] - 0.3] as const, size: token.size + 0.6 } : token;
  return coversPoint(grid, stand, grid.centre(end.at));
}

/** Taking stairs is one step of a token's move. */
export function judgeStairs(known: Knowledge, token: TokenView): Verdict & { readonly used: Used } {
  const { result, used } = judgeBudget(rateOf(known.ground.grid, token), usedBy(known, token), ONE_STEP);
  const spent = known.encounter && (result === "too-far" || token.speed === 0);
  const loose =
    (token.down ? refuse("down", `${token.name} is down.`) : outOfTurn(known, token)) ??
    (spent ? refuse("too-far", `${token.name} has no move left this turn.`) : undefined);
  return { used, ...verdictOn(known, undefined, loose) };
}
