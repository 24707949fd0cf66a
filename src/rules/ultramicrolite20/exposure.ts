import { rollD20 } from "../d20-roll";
import { APPLIED_BY_GM, NOTHING, outcome } from "../define-game";
import type { Dice } from "../dice/term";
import type { Overrides } from "../fields";
import type { Outcome } from "../game";
import { adjusted, consequence } from "../rolls";
import { type ActionRule, type ActorWithSheet, MOST_COUNT, skilled } from "./sheet";
import { isDead, wound } from "./wounds";

const TITLE = "Extreme heat or cold";
const FIRST_DC = 15;
const TURNS_BETWEEN_SAVES = 3;

export const leaveExposure: ActionRule = {
  id: "exposure-ends",
  label: "Out of the heat or cold",
  kind: "hazard",
  ...APPLIED_BY_GM,
  resolve: ({ actor }) =>
    outcome(actor, { ...actor.sheet, exposed: false, exposedTurns: 0 }, TITLE, [consequence("No longer exposed")]),
};

export const exposure: ActionRule = {
  id: "exposure",
  label: TITLE,
  kind: "hazard",
  ...APPLIED_BY_GM,
  endedBy: leaveExposure.id,
  resolve: ({ actor }) =>
    outcome(actor, { ...actor.sheet, exposed: true }, TITLE, [
      consequence(actor.sheet.sheltered ? "Protected" : "Exposed: a save every third turn"),
    ]),
};

/** One more turn in the heat or cold. */
export function endure(actor: ActorWithSheet, dice: Dice, overrides: Overrides): Outcome {
  if (!actor.sheet.exposed || actor.sheet.sheltered || isDead(actor.sheet)) return NOTHING;
  const sheet = { ...actor.sheet, exposedTurns: Math.min(MOST_COUNT, actor.sheet.exposedTurns + 1) };
  if (sheet.exposedTurns % TURNS_BETWEEN_SAVES !== 0) return outcome(actor, sheet);

  const needs = FIRST_DC + sheet.exposedTurns / TURNS_BETWEEN_SAVES - 1;
  const modifiers = adjusted(skilled(sheet, "physical", "strength"), overrides);
  const { passed, parts } = rollD20({ roller: actor.id, modifiers, needs }, dice);
  const harm = wound({ ...actor, sheet }, passed ? 0 : 1);
  return outcome(actor, harm.sheet, TITLE, [...parts, ...harm.parts]);
}
