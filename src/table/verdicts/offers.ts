import type { Prompt } from "../records/play";
import type { TokenView } from "../view/records";
import type { ActionRequest } from "./aiming";
import type { Knowledge } from "./knowledge";

/** A prompt that offers a reaction. */
export type Offer = Prompt & Required<Pick<Prompt, "reaction">>;

export function isOffer(prompt: Prompt | undefined): prompt is Offer {
  return prompt?.reaction !== undefined;
}

/** What an offered action is aimed with: its target as that stood when the offer was made, and the offer's choices. */
export function asOffered(
  known: Knowledge,
  { reaction, choices }: Offer,
  target: TokenView | undefined,
): { known: Knowledge; request: ActionRequest } {
  const request = { target: target?.id, aim: undefined, given: choices };
  if (!target) return { known, request };
  const tokens = [...known.tokens.filter(({ id }) => id !== target.id), { ...target, ...reaction.place }];
  return { known: { ...known, tokens }, request };
}
