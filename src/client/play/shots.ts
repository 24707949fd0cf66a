import { isRefusal } from "../../map/refusal";
import type { Space } from "../../map/units";
import { aimAction } from "../../table/aiming";
import type { Knowledge } from "../../table/knowledge";
import type { TokenView } from "../../table/view/records";
import { type AttackLine, attackLine } from "../../tokens/attack";
import { bandRange } from "../../tokens/distance";
import type { TableClient } from "../table-client";

export const SHOT_WORDS: Record<AttackLine["result"], string> = {
  clear: "Clear shot from here",
  partial: "Covered shot from here",
  blocked: "No shot from here",
  "out-of-range": "Out of range from here",
};

/** With a target chosen: the shot that the token's chosen action would have from another place. */
export function shotsAtTarget(
  client: TableClient,
  known: Knowledge,
  token: TokenView,
): ((at: Space, elevation?: number) => AttackLine["result"]) | undefined {
  const { target: id, aiming } = client.ui.getState();
  const target = known.tokens.find((other) => other.id === id && other.id !== token.id);
  if (!target) return undefined;
  const aimed = aimAction(known, token, { ...aiming, target: target.id });
  if (!isRefusal(aimed) && aimed.area) return undefined;
  const range =
    (!isRefusal(aimed) && aimed.range) || bandRange(known.ground.grid, "long", known.settings.options.bandsIn);
  return (at, elevation = token.elevation) =>
    attackLine(known.ground, { ...token, at, elevation }, target, known.tokens, range).result;
}
