import type { Overrides } from "../../rules/fields";
import type { Intent } from "../../rules/game";
import { GM_MODIFIER } from "../../rules/rolls";
import type { NextRoll, TargetOverrides } from "../records/play";
import type { TokenView } from "../view/records";

/** What the GM has set beforehand for this roll. With no `action`, it is one that the game makes by itself. */
export function presetFor(roller: Pick<TokenView, "nextRoll"> | undefined, action?: string): Omit<NextRoll, "action"> {
  const next = roller?.nextRoll;
  if (next && action !== undefined && next.action === action) return next;
  const own = next?.overrides[GM_MODIFIER];
  return { choices: {}, overrides: own === undefined ? {} : { [GM_MODIFIER]: own } };
}

/** The GM's changes that count against one target: those set beforehand, and then those made now. */
export function overridesAgainst(
  target: Pick<TokenView, "id" | "nextDefences">,
  intent: Intent,
  perTarget: readonly TargetOverrides[] = [],
): Overrides {
  const preset = target.nextDefences?.find(({ by, action }) => by === intent.actor.id && action === intent.action);
  return { ...preset?.overrides, ...perTarget.find((each) => each.target === target.id)?.overrides };
}
