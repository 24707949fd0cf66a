import { type Refusal, refuse } from "../../refusal";
import { FREE, outcome } from "../define-game";
import { consequence } from "../rolls";
import { number } from "../shape";
import { withHits } from "./hits";
import { type ActionRule, type Options, reserveLeft, type Sheet } from "./sheet";

const EXTRA_ACTION_COST = 2;

export const RESERVE_DICE = number("Reserve d6s", 0, 0, 2, { rollerChooses: true });

/** The fields that a table without Reserve doesn't offer. */
export function reserveOnly(options: Options): string[] {
  return options.reserve ? [] : ["reserveDice"];
}

export function cannotAfford(sheet: Sheet, cost: number): Refusal | undefined {
  const left = reserveLeft(sheet);
  return cost > left ? refuse("no-reserve", `Needs ${cost} Reserve, you have ${left}.`) : undefined;
}

export function spend(sheet: Sheet, cost: number): Sheet {
  return { ...sheet, reserveSpent: sheet.reserveSpent + cost };
}

const shrugOff: ActionRule = {
  id: "remove-hit",
  label: "Remove a hit (1 Reserve)",
  kind: "other",
  preview: ({ actor: { sheet } }) =>
    sheet.hits === 0 ? refuse("unhurt", "There is no hit to remove.") : (cannotAfford(sheet, 1) ?? FREE),
  resolve: ({ actor }) =>
    outcome(actor, withHits(spend(actor.sheet, 1), -1), "Reserve", [consequence("1 hit removed")]),
};

const extraAction: ActionRule = {
  id: "extra-action",
  label: `Extra action (${EXTRA_ACTION_COST} Reserve)`,
  kind: "other",
  preview: ({ actor, inEncounter }) =>
    inEncounter
      ? (cannotAfford(actor.sheet, EXTRA_ACTION_COST) ?? { ...FREE, onTurn: true })
      : refuse("no-encounter", "Actions are counted only in an encounter."),
  resolve: ({ actor }) => ({
    ...outcome(actor, spend(actor.sheet, EXTRA_ACTION_COST), "Reserve", [consequence("An extra action")]),
    effects: [{ kind: "budget", character: actor.id, budget: "action", change: 1 }],
  }),
};

const GUARD = { dice: number("Reserve d6s", 1, 0, 2, { hint: "Paid when you next defend." }) };

const guard: ActionRule<typeof GUARD> = {
  id: "guard",
  label: "Declare defence dice",
  kind: "other",
  shape: GUARD,
  preview: ({ actor, choices }) => cannotAfford(actor.sheet, choices.dice) ?? FREE,
  resolve: ({ actor, choices: { dice } }) =>
    outcome(actor, { ...actor.sheet, guardDice: dice }, "Reserve", [
      consequence(`${dice > 0 ? `+${dice}d6` : "No dice"} on the next defence`, actor.id),
    ]),
};

export const RESERVE_RULES: readonly ActionRule[] = [shrugOff, extraAction, guard];
