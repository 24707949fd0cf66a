import { isRefusal } from "../../../refusal";
import type { Badge } from "../../../rules/game";
import { TABLE_LIMITS } from "../../limits";
import { type Handlers, overLimit, ownCharacter, patchCharacter, type RunningCommand } from "../handler";
import { saveEncounter } from "../turns/span";

/** Two of one name with the same rounds left are interchangeable, so neither needs an id. */
export function isSame(a: Badge, b: Badge): boolean {
  return a.name === b.name && a.rounds === b.rounds;
}

function allBut({ table }: RunningCommand, id: string, name: string): Badge[] {
  return table.get("characters", id)?.conditions.filter((each) => each.name.toLowerCase() !== name.toLowerCase()) ?? [];
}

/** Puts a character under a condition, in place of one of the same name. Its rounds count from this turn. */
export function giveCondition(running: RunningCommand, id: string, { name, rounds }: Badge): void {
  const { table } = running;
  const others = allBut(running, id, name);
  const condition = { name, ...(rounds !== undefined && { rounds }) };
  patchCharacter(table, id, { conditions: [...others, condition] });
  const encounter = table.get("encounters", table.get("tokens", id)?.scene ?? "");
  if (encounter) {
    const durations = encounter.durations.filter((duration) => duration.token !== id || !isSame(duration, condition));
    saveEncounter(running, { ...encounter, durations });
  }
}

export function takeCondition(running: RunningCommand, id: string, name: string): void {
  patchCharacter(running.table, id, { conditions: allBut(running, id, name) });
}

export const conditionHandlers: Handlers<"add-condition" | "remove-condition"> = {
  "add-condition": {
    players: "anyTime",
    what: "the adding of a condition",
    handle(running, { characters, condition }) {
      for (const id of new Set(characters)) {
        const character = ownCharacter(running, id);
        if (isRefusal(character)) return character;
        if (allBut(running, id, condition.name).length >= TABLE_LIMITS.conditions) {
          return overLimit(TABLE_LIMITS.conditions, "conditions at once");
        }
        giveCondition(running, id, condition);
        running.log.about(id, { kind: "event", title: `${character.name} is ${condition.name}`, parts: [] });
      }
      return undefined;
    },
  },
  "remove-condition": {
    players: "anyTime",
    what: "the removal of a condition",
    handle(running, { characters, name }) {
      for (const id of new Set(characters)) {
        const character = ownCharacter(running, id);
        if (isRefusal(character)) return character;
        if (allBut(running, id, name).length === character.conditions.length) continue;
        takeCondition(running, id, name);
        running.log.about(id, { kind: "event", title: `${character.name} is no longer ${name}`, parts: [] });
      }
      return undefined;
    },
  },
};
