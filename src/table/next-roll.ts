import type { Intent } from "../rules/game";
import { GM_MODIFIER } from "../rules/rolls";
import type { NextRoll } from "./play";
import type { TokenView } from "./view/records";

/** What the GM has set beforehand for this roll. With no `action`, it is one that the game makes by itself. */
export function presetFor(roller: Pick<TokenView, "nextRoll"> | undefined, action?: string): Omit<NextRoll, "action"> {
  const next = roller?.nextRoll;
  if (next && action !== undefined && next.action === action) return next;
  const own = next?.overrides[GM_MODIFIER];
  return { choices: {}, overrides: own === undefined ? {} : { [GM_MODIFIER]: own } };
}

/** The intent, with what the GM has set beforehand for its one target's defence. */
export function withPresetDefence(intent: Intent, target: Pick<TokenView, "nextDefences"> | undefined): Intent {
  const preset = target?.nextDefences?.find(({ by, action }) => by === intent.actor.id && action === intent.action);
  return preset ? { ...intent, overrides: { ...preset.overrides, ...intent.overrides } } : intent;
}
