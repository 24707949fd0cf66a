import equal from "fast-deep-equal";
import type { Dice } from "../../rules/dice";
import type { Moment, Outcome } from "../../rules/game";
import { actorOf } from "../game";
import { presetFor } from "../next-roll";
import type { Table } from "../table";
import { type Handling, patchCharacter, patchToken, without } from "./handling";
import { spendNextRoll } from "./next-roll";

/** Puts what a game has resolved onto the table. `flags` are added to its first report. */
export function applyOutcome(handling: Handling, outcome: Outcome, flags: readonly string[] = []): void {
  const { table, log } = handling;
  for (const [id, sheet] of Object.entries(outcome.sheets)) {
    if (!equal(sheet, table.get("characters", id)?.sheet)) patchCharacter(table, id, { sheet });
  }
  for (const [i, report] of outcome.reports.entries()) log.report(report, i === 0 ? flags : []);
  for (const followUp of outcome.followUps) {
    const budget = table.get("tokens", followUp.character)?.budget;
    if (budget) patchToken(table, followUp.character, { budget: { ...budget, actions: budget.actions + 1 } });
  }
}

/** Ends a newcomer's freedom to change its build. */
export function settleIn(table: Table, id: string): void {
  const token = table.get("tokens", id);
  if (token?.newcomer) table.set("tokens", id, without(token, "newcomer"));
}

/** Lets a moment pass for each of these characters. */
export function passMoment(handling: Handling, moment: Moment, characters: Iterable<string>): void {
  const { table, game, context } = handling;
  for (const id of [...characters]) {
    const character = table.get("characters", id);
    if (!character) continue;
    const { overrides } = presetFor(table.get("tokens", id));
    const outcome = game.pass(moment, actorOf(character), table.settings.gameOptions, context.dice, overrides);
    applyOutcome(handling, outcome);
    spendNextRoll(table, id, outcome);
    if (moment === "encounter-end") settleIn(table, id);
  }
}

/** Dice whose first d20 shows a face that someone rolled by hand. */
export function withTypedD20(dice: Dice, face: number | undefined): Dice {
  let typed = face;
  return {
    roll(sides) {
      if (sides !== 20 || typed === undefined) return dice.roll(sides);
      const value = typed;
      typed = undefined;
      return value;
    },
  };
}
