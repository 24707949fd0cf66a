import type { Space } from "../../../map/units";
import { isRefusal } from "../../../refusal";
import { aimAction } from "../../../table/verdicts/aiming";
import type { Knowledge } from "../../../table/verdicts/knowledge";
import type { TokenView } from "../../../table/view/records";
import { type AttackLine, attackLine } from "../../../tokens/attack";
import { type Band, bandAt, bandRange, tokenDistance } from "../../../tokens/distance";
import type { TableClient } from "../../table-client";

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
  const request = { ...aiming, target: target.id };
  const aimed = aimAction(known, token, request);
  if (!isRefusal(aimed) && aimed.area) return undefined;

  const { ground, settings, tokens } = known;
  const ranges = new Map<Band | undefined, number>();
  return (at, elevation = token.elevation) => {
    const moved = { ...token, at, elevation };
    // With no action chosen, the attack that would be used depends on the band that the target is in.
    const band = bandAt(ground.grid, tokenDistance(ground, moved, target), settings.options.bandsIn);
    let range = ranges.get(band);
    if (range === undefined) {
      const there = aimAction(known, moved, request);
      range = (!isRefusal(there) && there.range) || bandRange(ground.grid, "long", settings.options.bandsIn);
      ranges.set(band, range);
    }
    return attackLine(ground, moved, target, tokens, range).result;
  };
}
