import { isRefusal } from "../../../refusal";
import type { Badge } from "../../../rules/game";
import { TABLE_LIMITS } from "../../limits";
import { type Handling, overLimit, ownCharacter, patchCharacter, type Rules } from "../handling";

/** Two of one name with the same rounds left are interchangeable, so neither needs an id. */
export function isSame(a: Badge, b: Badge): boolean {
  return a.name === b.name && a.rounds === b.rounds;
}

function allBut({ table }: Handling, id: string, name: string): Badge[] {
  return table.get("characters", id)?.conditions.filter((each) => each.name.toLowerCase() !== name.toLowerCase()) ?? [];
}

/** Puts a character under a condition, in place of one of the same name. Its rounds count from this turn. */
export function giveCondition(handling: Handling, id: string, { name, rounds }: Badge): void {
  const { table } = handling;
  const others = allBut(handling, id, name);
  const condition = { name, ...(rounds !== undefined && { rounds }) };
  patchCharacter(table, id, { conditions: [...others, condition] });
  const encounter = table.get("encounters", table.get("tokens", id)?.scene ?? "");
  if (encounter) {
    const durations = encounter.durations.filter((duration) => duration.token !== id || !isSame(duration, condition));
    table.set("encounters", encounter.scene, { ...encounter, durations });
  }
}

export function takeCondition(handling: Handling, id: string, name: string): void {
  patchCharacter(handling.table, id, { conditions: allBut(handling, id, name) });
}

export const conditionRules: Rules<"add-condition" | "remove-condition"> = {
  "add-condition": {
    players: "anyTime",
    what: "the adding of a condition",
    handle(handling, { characters, condition }) {
      for (const id of new Set(characters)) {
        const character = ownCharacter(handling, id);
        if (isRefusal(character)) return character;
        if (allBut(handling, id, condition.name).length >= TABLE_LIMITS.conditions) {
          return overLimit(TABLE_LIMITS.conditions, "conditions at once");
        }
        giveCondition(handling, id, condition);
        handling.log.about(id, { kind: "event", title: `${character.name} is ${condition.name}`, parts: [] });
      }
      return undefined;
    },
  },
  "remove-condition": {
    players: "anyTime",
    what: "the removal of a condition",
    handle(handling, { characters, name }) {
      for (const id of new Set(characters)) {
        const character = ownCharacter(handling, id);
        if (isRefusal(character)) return character;
        if (allBut(handling, id, name).length === character.conditions.length) continue;
        takeCondition(handling, id, name);
        handling.log.about(id, { kind: "event", title: `${character.name} is no longer ${name}`, parts: [] });
      }
      return undefined;
    },
  },
};
