import { isRefusal, type Refusal, refuse } from "../../../refusal";
import type { Dice } from "../../../rules/dice";
import { readRoll } from "../../../rules/dice/formula";
import { rollFormula } from "../../../rules/dice/roll";
import type { ActionSpec } from "../../../rules/game";
import { answeredChoices } from "../../../rules/player-choices";
import { checkValues } from "../../../rules/shape";
import { TABLE_LIMITS } from "../../limits";
import type { Character, Prompt } from "../../records/play";
import { checkIntent } from "../../verdicts/called-check";
import { applyOutcome, withTypedD20 } from "../effects/outcome";
import { GM_ONLY, type Handling, NO_CHARACTER, overLimit, ownCharacter, type Rules } from "../handling";
import { spendNextRoll } from "./next-roll";

const NO_PROMPT = refuse("no-prompt", "That check has already been answered.");

/** The dice for a roll whose d20 may have been typed in, and what the log must then say. */
export function diceFor(handling: Handling, d20: number | undefined): { dice: Dice; flags: string[] } | Refusal {
  if (d20 !== undefined && !handling.gm && !handling.table.settings.options.physicalDice) {
    return refuse("no-physical-dice", "This table rolls its dice on the server.");
  }
  return { dice: withTypedD20(handling.context.dice, d20), flags: d20 === undefined ? [] : ["Die typed in"] };
}

function rollCheck(
  handling: Handling,
  character: Character,
  call: Prompt,
  dice: Dice,
  flags: string[] = [],
): Refusal | undefined {
  const { table, game } = handling;
  const outcome = game.resolve(checkIntent(table, table.settings.gameOptions, character, call), [], dice);
  if (isRefusal(outcome)) return outcome;
  applyOutcome(handling, outcome, flags);
  spendNextRoll(table, character.id, outcome);
  return undefined;
}

export function checkSpec({ game, table }: Handling, action: string): ActionSpec | undefined {
  return game.checks(table.settings.gameOptions).find(({ id }) => id === action);
}

/** Prompts the character's player; with no player, nothing to roll, or `now`, resolves it at once. */
export function callCheck(handling: Handling, prompt: Prompt, now = false): Refusal | undefined {
  const { table, game, context } = handling;
  const character = table.get("characters", prompt.character);
  if (!character) return NO_CHARACTER;
  const spec = checkSpec(handling, prompt.action);
  if (!spec) return refuse("no-action", `${game.name} has no such check.`);
  const misfit = checkValues(spec.fields, prompt.choices);
  if (misfit) return misfit;

  if (character.seat !== undefined && !now && !spec.automatic) {
    if (table.all("prompts").size >= TABLE_LIMITS.prompts) return overLimit(TABLE_LIMITS.prompts, "unanswered checks");
    table.set("prompts", context.newId(), prompt);
    return undefined;
  }
  return rollCheck(handling, character, prompt, context.dice);
}

/** A prompt that this seat may answer. */
function ownPrompt(handling: Handling, id: string): { prompt: Prompt; character: Character } | Refusal {
  const { table, seat, gm } = handling;
  const prompt = table.get("prompts", id);
  const character = prompt && table.get("characters", prompt.character);
  return prompt && character && (gm || character.seat === seat.id) ? { prompt, character } : NO_PROMPT;
}

export const checkRules: Rules<"call-check" | "change-health" | "answer-prompt" | "adjust-prompt" | "dismiss-prompt"> =
  {
    "call-check": {
      what: "a call for a check",
      handle(handling, { characters, action, choices, now }) {
        for (const character of new Set(characters)) {
          const refusal = callCheck(handling, { character, action, choices }, now);
          if (refusal) return refusal;
        }
        return undefined;
      },
    },
    "change-health": {
      players: "inPlay",
      what: "harm or healing",
      handle(handling, { characters, kind, amount, choices = {} }) {
        const { gm, game, context } = handling;
        const spec = checkSpec(handling, kind);
        const [field] = spec?.fields ?? [];
        if (!spec || field?.kind !== "number") return refuse("no-action", `${game.name} has no way to ${kind}.`);
        if (spec.gmOnly && !gm) return GM_ONLY;
        const typed = readRoll(amount);
        const rolled = isRefusal(typed) ? typed : rollFormula(typed, context.dice);
        if (isRefusal(rolled)) return rolled;
        const total = Math.max(0, Math.min(field.max, Math.floor(rolled.total)));
        const thrown = rolled.parts.some((part) => part.kind === "die");
        for (const id of new Set(characters)) {
          const character = ownCharacter(handling, id);
          if (isRefusal(character)) return character;
          if (thrown) handling.log.report({ actor: id, title: amount, parts: rolled.parts });
          if (total < field.min) continue;
          const refusal = callCheck(handling, {
            character: id,
            action: kind,
            choices: { ...choices, [field.key]: total },
          });
          if (refusal) return refusal;
        }
        return undefined;
      },
    },
    "answer-prompt": {
      players: "anyTime",
      what: "a check",
      handle(handling, command) {
        const { table, gm, game } = handling;
        const own = ownPrompt(handling, command.prompt);
        if (isRefusal(own)) return own;
        const { prompt, character } = own;
        const spec = checkSpec(handling, prompt.action);
        if (!spec) return refuse("no-action", `${game.name} no longer has that check.`);
        if (!gm && Object.keys(command.overrides ?? {}).length > 0) return GM_ONLY;
        const thrown = diceFor(handling, command.d20);
        if (isRefusal(thrown)) return thrown;

        const choices = gm
          ? { ...prompt.choices, ...command.choices }
          : answeredChoices(spec, prompt.choices, command.choices);
        const overrides = { ...prompt.overrides, ...command.overrides };
        table.set("prompts", command.prompt, undefined);
        return rollCheck(handling, character, { ...prompt, choices, overrides }, thrown.dice, thrown.flags);
      },
    },
    "adjust-prompt": {
      what: "a change to a check",
      handle(handling, { prompt: id, choices, overrides }) {
        const own = ownPrompt(handling, id);
        if (isRefusal(own)) return own;
        const misfit = checkValues(checkSpec(handling, own.prompt.action)?.fields ?? [], choices);
        if (!misfit) handling.table.set("prompts", id, { ...own.prompt, choices, overrides });
        return misfit;
      },
    },
    "dismiss-prompt": {
      players: "anyTime",
      what: "the dismissal of a check",
      handle(handling, command) {
        const own = ownPrompt(handling, command.prompt);
        if (isRefusal(own)) return own;
        const { table, seat, log } = handling;
        const label = own.prompt.reaction?.label ?? checkSpec(handling, own.prompt.action)?.label ?? "a check";
        table.set("prompts", command.prompt, undefined);
        log.event(`${seat.name} dismissed ${label} for ${own.character.name}`, { gm: true, seats: [seat.id] });
        return undefined;
      },
    },
  };
