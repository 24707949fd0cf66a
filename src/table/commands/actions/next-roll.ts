import { without } from "../../../collections";
import { isRefusal, refuse } from "../../../refusal";
import type { Outcome } from "../../../rules/game";
import { checkValues } from "../../../rules/shape";
import { actorOf } from "../../game";
import { isKnownHero } from "../../seats";
import type { Table } from "../../table";
import { type Handlers, NO_TOKEN, ownToken, patchToken } from "../handler";

function clearNextRoll(table: Table, id: string): void {
  const roller = table.get("tokens", id);
  if (!roller) return;
  if (roller.nextRoll) table.set("tokens", id, without(roller, "nextRoll"));
  for (const token of table.on("tokens", roller.scene).values()) {
    if (!token.nextDefences?.some(({ by }) => by === id)) continue;
    const nextDefences = token.nextDefences.filter(({ by }) => by !== id);
    const rest = without(token, "nextDefences");
    table.set("tokens", token.id, nextDefences.length > 0 ? { ...rest, nextDefences } : rest);
  }
}

/** Uses up what the GM set for this character's next roll, if the outcome holds a roll. */
export function spendNextRoll(table: Table, id: string, { reports }: Outcome): void {
  if (reports.some(({ parts }) => parts.some(({ kind }) => kind === "total"))) clearNextRoll(table, id);
}

function isEmpty(record: object): boolean {
  return Object.keys(record).length === 0;
}

export const nextRollHandlers: Handlers<"set-next-roll"> = {
  "set-next-roll": {
    what: "a change to a roll",
    handle(running, { token: id, action, choices, overrides, perTarget = [] }) {
      const { table, game } = running;
      const own = ownToken(running, id);
      if (isRefusal(own)) return own;
      const spec = game.actions(actorOf(own.character), table.settings.gameOptions).find((each) => each.id === action);
      if (action !== undefined && !spec) return refuse("no-action", `${own.character.name} can't do that.`);
      const misfit = checkValues(spec?.fields ?? [], choices);
      if (misfit) return misfit;

      clearNextRoll(table, id);
      if (!isEmpty(overrides) || !isEmpty(choices)) {
        patchToken(table, id, { nextRoll: { ...(spec && { action }), choices, overrides } });
      }
      const changed = new Map(perTarget.map(({ target, overrides }) => [target, overrides]));
      for (const [target, theirs] of changed) {
        if (isEmpty(theirs)) continue;
        const defender = table.get("tokens", target);
        if (!spec || defender?.scene !== own.token.scene) return NO_TOKEN;
        // The target's record names the attacker, and players may be shown that record.
        if (!isKnownHero(table, own.character)) {
          return refuse("no-player", "A defence is set beforehand only for a hero that the players know of.");
        }
        const nextDefences = [...(defender.nextDefences ?? []), { by: id, action: spec.id, overrides: theirs }];
        patchToken(table, target, { nextDefences });
      }
      return undefined;
    },
  },
};
