import { TOUCH } from "../../../map/plane";
import { isRefusal } from "../../../refusal";
import { means, sameName } from "../../../rules/conditions";
import type { Badge, Source } from "../../../rules/game";
import { bandRange, tokenDistance } from "../../../tokens/distance";
import { TABLE_LIMITS } from "../../limits";
import type { Wording } from "../../log-writer";
import { partySees } from "../../seats";
import type { Table } from "../../table";
import { tokenView } from "../../view/token-view";
import {
  encounterAround,
  type Handlers,
  overLimit,
  ownCharacter,
  patchCharacter,
  type RunningCommand,
  statusOf,
} from "../handler";
import { saveEncounter } from "../turns/span";

/** Two of one name with the same rounds left are interchangeable, so neither needs an id. */
export function isSame(a: Badge, b: Badge): boolean {
  return a.name === b.name && a.rounds === b.rounds;
}

function allBut({ table }: RunningCommand, id: string, name: string): Badge[] {
  return table.get("characters", id)?.conditions.filter((each) => !sameName(each.name, name)) ?? [];
}

/** Players are sent it, so a source that they can't see is left out. */
export function keptSource(table: Table, source: Source | undefined): { source?: Source } {
  return source && partySees(table, source.id) ? { source } : {};
}

/** Puts a character under a condition, in place of one of the same name. Its rounds count from this turn. */
export function giveCondition(running: RunningCommand, id: string, { name, rounds, source }: Badge): void {
  const { table } = running;
  const others = allBut(running, id, name);
  const condition = { name, ...(rounds !== undefined && { rounds }), ...keptSource(table, source) };
  patchCharacter(table, id, { conditions: [...others, condition] });
  const encounter = encounterAround(table, id);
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

/** Takes off each condition whose source no longer keeps it up. */
export function endSourced(
  running: RunningCommand,
  ends: (bearer: string, condition: Badge, source: Source) => boolean,
): void {
  for (const { id, conditions } of running.table.all("characters").values()) {
    for (const condition of conditions) {
      if (!condition.source || !ends(id, condition, condition.source)) continue;
      takeCondition(running, id, condition.name);
      tell(running, [id], `no longer ${condition.name}`);
    }
  }
}

/** Whether a hold has been broken, or the condition that kept another up has gone. */
export function hasLapsed(running: RunningCommand, bearer: string, condition: Badge, source: Source): boolean {
  const { table, game } = running;
  const holds = means(game, condition, "holds");
  if (!holds && source.while === undefined) return false;
  const character = table.get("characters", source.id);
  if (!character) return true;
  const { down, hindered, conditions, reach = 0 } = statusOf(running, character);
  if (down || hindered || character.down) return true;
  const upkeep = source.while;
  if (upkeep && ![...conditions, ...character.conditions].some(({ name }) => sameName(name, upkeep))) return true;
  if (!holds) return false;
  const [held, holder] = [tokenView(table, bearer, true), tokenView(table, source.id, true)];
  const ground = held && table.ground(held.scene);
  if (!ground || holder?.scene !== held.scene) return true;
  const farthest = Math.max(bandRange(ground.grid, "melee"), Math.max(reach, source.feet) / ground.grid.feet);
  return tokenDistance(ground, holder, held) > farthest + TOUCH;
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
