import { isRefusal, type Refusal, refuse } from "../../../refusal";
import { answeredChoices } from "../../../rules/player-choices";
import { checkValues } from "../../../rules/shape";
import type { Character, Prompt } from "../../records/play";
import { finishZone, passed } from "../effects/traps";
import { GM_ONLY, type Handlers, type RunningCommand } from "../handler";
import { callCheck, checkSpec, diceFor, rollCheck } from "./checks";

const NO_PROMPT = refuse("no-prompt", "That check has already been answered.");

/** A prompt that this seat may answer. */
function ownPrompt(running: RunningCommand, id: string): { prompt: Prompt; character: Character } | Refusal {
  const { table, seat, gm } = running;
  const prompt = table.get("prompts", id);
  const character = prompt && table.get("characters", prompt.character);
  return prompt && character && (gm || character.seat === seat.id) ? { prompt, character } : NO_PROMPT;
}

export const promptHandlers: Handlers<"call-check" | "answer-prompt" | "adjust-prompt" | "dismiss-prompt"> = {
  "call-check": {
    what: "a call for a check",
    handle(running, { characters, action, choices, now }) {
      for (const character of new Set(characters)) {
        const refusal = callCheck(running, { character, action, choices }, { now });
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
      const outcome = rollCheck(running, character, { ...prompt, choices, overrides }, thrown.dice, thrown.flags);
      if (isRefusal(outcome)) return outcome;
      if (prompt.zone) finishZone(running, prompt.zone, character.id, passed(outcome));
      return undefined;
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
