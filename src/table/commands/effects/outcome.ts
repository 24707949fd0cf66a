import { without } from "../../../collections";
import { NOTHING } from "../../../rules/define-game";
import type { Effect, Moment, Outcome } from "../../../rules/game";
import { actorOf } from "../../game";
import { noRoomIn, TABLE_LIMITS } from "../../limits";
import type { Prompt } from "../../records/play";
import type { Table } from "../../table";
import { presetFor } from "../../verdicts/next-roll";
import { granted } from "../../verdicts/turn-budget";
import { tokenView } from "../../view/token-view";
import { spendNextRoll } from "../actions/next-roll";
import { dropPrompts, patchCharacter, patchToken, type RunningCommand } from "../handler";
import { scenesInPlayWith } from "../turns/span";
import { endSourced, giveCondition, takeCondition } from "./conditions";

type Place = NonNullable<Prompt["reaction"]>["place"];

/** Grants a token part of its turn or, with a negative change, spends it. Outside an encounter nothing is counted. */
export function changeBudget(table: Table, id: string, name: string, change: number): void {
  const token = tokenView(table, id, true);
  const grid = token && table.get("encounters", token.scene) && table.ground(token.scene)?.grid;
  if (token && grid) patchToken(table, id, { budget: granted(grid, token, name, change) });
}

function offer({ table, context }: RunningCommand, effect: Extract<Effect, { kind: "reaction" }>, place: Place): void {
  const { character, label, target, actions, choices } = effect;
  withdrawOffers(table, (prompt) => prompt.character === character && prompt.reaction?.target === target);
  if (noRoomIn(table, "prompts")) return;
  const reaction = { label, target, actions: [...actions], ...(place && { place }) };
  table.set("prompts", context.newId(), { character, action: actions[0], choices, reaction });
}

export function withdrawOffers(table: Table, which: (prompt: Prompt) => boolean): void {
  dropPrompts(table, (prompt) => prompt.reaction && which(prompt));
}

/** Play never waits for a reaction. An offer outlasts its turn by one, so that a quick End turn doesn't escape it. */
function ageOffers(table: Table, scene: string | undefined, all: boolean): void {
  const scenes = scenesInPlayWith(table, scene ?? "");
  for (const [id, prompt] of [...table.all("prompts")]) {
    const { character, reaction } = prompt;
    if (!reaction || !scenes.includes(table.get("tokens", character)?.scene ?? "")) continue;
    table.set("prompts", id, all || reaction.late ? undefined : { ...prompt, reaction: { ...reaction, late: true } });
  }
}

/**
 * Puts what a game has resolved onto the table. `flags` are added to its first report.
 * `place` is where the target of any reaction stood, if it has since moved on.
 */
export function applyOutcome(running: RunningCommand, outcome: Outcome, flags: string[] = [], place?: Place): void {
  const { table, log } = running;
  for (const id in outcome.sheets) {
    const sheet = outcome.sheets[id];
    if (sheet !== table.get("characters", id)?.sheet) patchCharacter(table, id, { sheet });
  }
  for (const report of outcome.reports) log.report(report, report === outcome.reports[0] ? flags : []);
  if (outcome.effects.length > 0) applyEffects(running, outcome, place);
}

function applyEffects(running: RunningCommand, outcome: Outcome, place: Place): void {
  const { table } = running;
  // To begin a condition afresh ends all that the old one kept up.
  const begun = outcome.effects.filter((effect) => effect.kind === "add-condition");
  if (begun.length > 0)
    endSourced(running, (_bearer, _condition, source) =>
      begun.some(({ character, name }) => character === source.id && name === source.while),
    );
  for (const effect of outcome.effects) {
    if (effect.kind === "add-condition") {
      const held = table.get("characters", effect.character)?.conditions.length ?? 0;
      if (held < TABLE_LIMITS.conditions) giveCondition(running, effect.character, effect);
    } else if (effect.kind === "remove-condition") takeCondition(running, effect.character, effect.name);
    else if (effect.kind === "budget") changeBudget(table, effect.character, effect.budget, effect.change);
    else if (effect.kind === "reaction") offer(running, effect, place);
    else running.following.push(effect);
  }
}

/** Ends a newcomer's freedom to change its build. */
export function settleIn(table: Table, id: string): void {
  const token = table.get("tokens", id);
  if (token?.newcomer) table.set("tokens", id, without(token, "newcomer"));
}

/** Lets a moment pass for each of these characters. */
export function passMoment(running: RunningCommand, moment: Moment, characters: readonly string[]): void {
  const { table, game, context } = running;
  for (const id of characters) {
    const character = table.get("characters", id);
    if (!character) continue;
    if ((moment === "turn-start" || moment === "encounter-end") && table.all("prompts").size > 0)
      ageOffers(table, table.get("tokens", id)?.scene, moment === "encounter-end");
    const { overrides } = presetFor(table.get("tokens", id));
    const outcome = game.pass(moment, actorOf(character), table.settings.gameOptions, context.dice, overrides);
    if (outcome !== NOTHING) {
      applyOutcome(running, outcome);
      spendNextRoll(table, id, outcome);
    }
    if (moment === "encounter-end") settleIn(table, id);
  }
}
