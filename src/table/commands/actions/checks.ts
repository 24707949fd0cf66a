import { isRefusal, type Refusal, refuse } from "../../../refusal";
import type { Dice } from "../../../rules/dice/term";
import type { ActionSpec, Outcome } from "../../../rules/game";
import { checkValues } from "../../../rules/shape";
import { noRoomIn } from "../../limits";
import type { Character, Prompt } from "../../records/play";
import { checkIntent } from "../../verdicts/called-check";
import { applyOutcome } from "../effects/outcome";
import { NO_CHARACTER, type RunningCommand } from "../handler";
import { spendNextRoll } from "./next-roll";

/** The dice for a roll whose d20 may have been typed in, and what the log must then say. */
export function diceFor(running: RunningCommand, d20: number | undefined): { dice: Dice; flags: string[] } | Refusal {
  const { gm, table, context } = running;
  if (d20 === undefined) return { dice: context.dice, flags: [] };
  if (!gm && !table.settings.options.physicalDice)
    return refuse("no-physical-dice", "This table rolls its dice on the server.");
  // Only the first d20 is the typed one.
  const typed = [d20];
  const roll = (sides: number): number => (sides === 20 && typed.pop()) || context.dice.roll(sides);
  return { dice: { roll }, flags: ["Die typed in"] };
}

export function rollCheck(
  running: RunningCommand,
  character: Character,
  call: Prompt,
  dice: Dice,
  flags: string[] = [],
): Outcome | Refusal {
  const { table, game } = running;
  const outcome = game.resolve(checkIntent(table, table.settings.gameOptions, character, call), [], dice);
  if (isRefusal(outcome)) return outcome;
  const effects = outcome.effects.map((each) =>
    each.kind === "add-condition" ? { source: call.source, ...each } : each,
  );
  applyOutcome(running, { ...outcome, effects }, flags);
  spendNextRoll(table, character.id, outcome);
  return outcome;
}

export function checkSpec({ game, table }: RunningCommand, action: string): ActionSpec | undefined {
  return game.checks(table.settings.gameOptions).find(({ id }) => id === action);
}

/** Prompts the character's player; with no player, nothing to roll, or `now`, resolves it at once and tells `rolled`. */
export function callCheck(
  running: RunningCommand,
  prompt: Prompt,
  { now, rolled }: { now?: boolean; rolled?(outcome: Outcome): void } = {},
): Refusal | undefined {
  const { table, game, context } = running;
  const character = table.get("characters", prompt.character);
  if (!character) return NO_CHARACTER;
  const spec = checkSpec(running, prompt.action);
  if (!spec) return refuse("no-action", `${game.name} has no such check.`);
  const misfit = checkValues(spec.fields, prompt.choices);
  if (misfit) return misfit;

  if (character.seat !== undefined && !now && !spec.automatic) {
    const full = noRoomIn(table, "prompts");
    if (full) return full;
    table.set("prompts", context.newId(), prompt);
    return undefined;
  }
  const outcome = rollCheck(running, character, prompt, context.dice);
  if (isRefusal(outcome)) return outcome;
  rolled?.(outcome);
  return undefined;
}
