import { type Intent, NO_FOES } from "../../rules/game";
import { actorOf } from "../game";
import type { Character, Prompt, Settings } from "../records/play";
import type { TokenView } from "../view/records";
import { presetFor } from "./next-roll";

interface Source {
  get(collection: "tokens", id: string): Pick<TokenView, "scene" | "nextRoll"> | undefined;
  get(collection: "encounters", id: string): object | undefined;
}

/** A check that the GM has called for, from the table or a view of it. The map has no part in one. */
export function checkIntent(
  source: Source,
  options: Settings["gameOptions"],
  character: Character,
  { action, choices, overrides }: Omit<Prompt, "character">,
): Intent {
  const token = source.get("tokens", character.id);
  return {
    actor: actorOf(character),
    action,
    choices,
    overrides: { ...presetFor(token).overrides, ...overrides },
    foes: NO_FOES,
    inEncounter: source.get("encounters", token?.scene ?? "") !== undefined,
    options,
  };
}
