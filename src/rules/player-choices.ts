import { type Refusal, refuse } from "../refusal";
import type { Choices, Field } from "./fields";
import type { ActionSpec } from "./game";

function only(spec: ActionSpec, choices: Choices, allowed: (field: Field) => boolean | undefined): Choices {
  const keys = new Set(spec.fields.filter(allowed).map((field) => field.key));
  return Object.fromEntries(Object.entries(choices).filter(([key]) => keys.has(key)));
}

/** What counts of a player's choices for an action that nobody called for. */
export function playerChoices(
  spec: ActionSpec,
  choices: Choices,
): { readonly ok: true; readonly choices: Choices } | Refusal {
  if (spec.gmOnly) return refuse("gm-only", `Only the GM can call for this: ${spec.label}.`);
  return { ok: true, choices: only(spec, choices, (field) => !field.gmOnly) };
}

/** A called check's choices: the caller's, and of the roller's only those that are theirs to make. */
export function answeredChoices(spec: ActionSpec, called: Choices, answered: Choices): Choices {
  return { ...called, ...only(spec, answered, (field) => field.rollerChooses) };
}

export function buildIsFixed(what: string): Refusal {
  return refuse("in-encounter", `${what} can't change during an encounter. Wait until it ends, or ask the GM.`);
}
