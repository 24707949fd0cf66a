import { isRefusal, type Refusal, refuse } from "../../../refusal";
import type { Dice } from "../../../rules/dice";
import type { ActionSpec } from "../../../rules/game";
import { answeredChoices } from "../../../rules/player-choices";
import { checkValues } from "../../../rules/shape";
import { TABLE_LIMITS } from "../../limits";
import type { Character, Prompt } from "../../records/play";
import { checkIntent } from "../../verdicts/called-check";
import { applyOutcome, withTypedD20 } from "../effects/outcome";
import { finishZone, passed } from "../effects/traps";
import { GM_ONLY, type Handlers, NO_CHARACTER, overLimit, type RunningCommand } from "../handler";
import { spendNextRoll } from "./next-roll";

const NO_PROMPT = refuse("no-prompt", "That check has already been answered.");

/** The dice for a roll whose d20 may have been typed in, and what the log must then say. */
export function diceFor(running: RunningCommand, d20: number | undefined): { dice: Dice; flags: string[] } | Refusal {
  if (d20 !== undefined && !running.gm && !running.table.settings.options.physicalDice) {
    return refuse("no-physical-dice", "This table rolls its dice on the server.");
  }
  return { dice: withTypedD20(running.context.dice, d20), flags: d20 === undefined ? [] : ["Die typed in"] };
}

function rollCheck(
  running: RunningCommand,
  character: Character,
  call: Prompt,
  dice: Dice,
  flags: string[] = [],
): Refusal | undefined {
  const { table, game } = running;
  const outcome = game.resolve(checkIntent(table, table.settings.gameOptions, character, call), [], dice);
  if (isRefusal(outcome)) return outcome;
  const effects = outcome.effects.map((each) =>
    each.kind === "add-condition" ? { source: call.source, ...each } : each,
  );
  applyOutcome(running, { ...outcome, effects }, flags);
  spendNextRoll(table, character.id, outcome);
  if (call.zone) finishZone(running, call.zone, character.id, passed(outcome));
  return undefined;
}

export function checkSpec({ game, table }: RunningCommand, action: string): ActionSpec | undefined {
  return game.checks(table.settings.gameOptions).find(({ id }) => id === action);
}

/** Prompts the character's player; with no player, nothing to roll, or `now`, resolves it at once. */
export function callCheck(running: RunningCommand, prompt: Prompt, now = false): Refusal | undefined {
  const { table, game, context } = running;
  const character = table.get("characters", prompt.character);
  if (!character) return NO_CHARACTER;
  const spec = checkSpec(running, prompt.action);
  if (!spec) return refuse("no-action", `${game.name} has no such check.`);
  const misfit = checkValues(spec.fields, prompt.choices);
  if (misfit) return misfit;

  if (character.seat !== undefined && !now && !spec.automatic) {
    if (table.all("prompts").size >= TABLE_LIMITS.prompts) return overLimit(TABLE_LIMITS.prompts, "unanswered checks");
    table.set("prompts", context.newId(), prompt);
    return undefined;
  }
  return rollCheck(running, character, prompt, context.dice);
}

/** A prompt that this seat may answer. */
function ownPrompt(running: RunningCommand, id: string): { prompt: Prompt; character: Character } | Refusal {
  const { table, seat, gm } = running;
  const prompt = table.get("prompts", id);
  const character = prompt && table.get("characters", prompt.character);
  return prompt && character && (gm || character.seat === seat.id) ? { prompt, character } : NO_PROMPT;
}

export const checkHandlers: Handlers<"call-check" | "answer-prompt" | "adjust-prompt" | "dismiss-prompt"> = {
  "call-check": {
    what: "a call for a check",
    handle(running, { characters, action, choices, now }) {
      for (const character of new Set(characters)) {
        const refusal = callCheck(running, { character, action, choices }, now);
        if (refusal) return refusal;
      }
      return undefined;
    },
  },
  "answer-prompt": {
    players: "anyTime",
    what: "a check",
    handle(running, command) {
      const { table, gm, game } = running;
      const own = ownPrompt(running, command.prompt);
      if (isRefusal(own)) return own;
      const { prompt, character } = own;
      const spec = checkSpec(running, prompt.action);
      if (!spec) return refuse("no-action", `${game.name} no longer has that check.`);
      if (!gm && Object.keys(command.overrides ?? {}).length > 0) return GM_ONLY;
      const thrown = diceFor(running, command.d20);
      if (isRefusal(thrown)) return thrown;

      const choices = gm
        ? { ...prompt.choices, ...command.choices }
        : answeredChoices(spec, prompt.choices, command.choices);
      const overrides = { ...prompt.overrides, ...command.overrides };
      table.set("prompts", command.prompt, undefined);
      return rollCheck(running, character, { ...prompt, choices, overrides }, thrown.dice, thrown.flags);
    },
  },
  "adjust-prompt": {
    what: "a change to a check",
    handle(running, { prompt: id, choices, overrides }) {
      const own = ownPrompt(running, id);
      if (isRefusal(own)) return own;
      const misfit = checkValues(checkSpec(running, own.prompt.action)?.fields ?? [], choices);
      if (!misfit) running.table.set("prompts", id, { ...own.prompt, choices, overrides });
      return misfit;
    },
  },
  "dismiss-prompt": {
    players: "anyTime",
    what: "the dismissal of a check",
    handle(running, command) {
      const own = ownPrompt(running, command.prompt);
      if (isRefusal(own)) return own;
      const { table, seat, log } = running;
      const label = own.prompt.reaction?.label ?? checkSpec(running, own.prompt.action)?.label ?? "a check";
      table.set("prompts", command.prompt, undefined);
      log.event(`${seat.name} dismissed ${label} for ${own.character.name}`, { gm: true, seats: [seat.id] });
      // Only the GM can let someone off a trap.
      if (own.prompt.zone && !running.gm) finishZone(running, own.prompt.zone, own.character.id, false);
      return undefined;
    },
  },
};
