import { isRefusal } from "../../../refusal";
import { sameName } from "../../../rules/conditions";
import type { Badge } from "../../../rules/game";
import { TABLE_LIMITS } from "../../limits";
import type { Wording } from "../../log-writer";
import { type Handlers, overLimit, ownCharacter, patchCharacter, type RunningCommand } from "../handler";
import { saveEncounter } from "../turns/span";

/** Two of one name with the same rounds left are interchangeable, so neither needs an id. */
export function isSame(a: Badge, b: Badge): boolean {
  return a.name === b.name && a.rounds === b.rounds;
}

function allBut({ table }: RunningCommand, id: string, name: string): Badge[] {
  return table.get("characters", id)?.conditions.filter((each) => !sameName(each.name, name)) ?? [];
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

function tell({ table, log }: RunningCommand, ids: readonly string[], state: string): void {
  const wording = (names: string, count: number): Wording => ({
    kind: "event",
    title: `${names} ${count === 1 ? "is" : "are"} ${state}`,
    parts: [],
  });
  // One alone may be off the map, or a hidden hero.
  if (ids.length === 1) log.about(ids[0], wording(table.get("characters", ids[0])?.name ?? "", 1));
  else log.aboutAll(ids, wording);
}

export const conditionHandlers: Handlers<"add-condition" | "remove-condition"> = {
  "add-condition": {
    players: "anyTime",
    what: "the adding of a condition",
    handle(running, { characters, condition }) {
      const ids = [...new Set(characters)];
      for (const id of ids) {
        const character = ownCharacter(running, id);
        if (isRefusal(character)) return character;
        if (allBut(running, id, condition.name).length >= TABLE_LIMITS.conditions) {
          return overLimit(TABLE_LIMITS.conditions, "conditions at once");
        }
        giveCondition(running, id, condition);
      }
      tell(running, ids, condition.name);
      return undefined;
    },
  },
  "remove-condition": {
    players: "anyTime",
    what: "the removal of a condition",
    handle(running, { characters, name }) {
      const freed: string[] = [];
      for (const id of new Set(characters)) {
        const character = ownCharacter(running, id);
        if (isRefusal(character)) return character;
        if (allBut(running, id, name).length === character.conditions.length) continue;
        takeCondition(running, id, name);
        freed.push(id);
      }
      if (freed.length > 0) tell(running, freed, `no longer ${name}`);
      return undefined;
    },
  },
};
