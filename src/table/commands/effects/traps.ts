import type { Zone, ZoneEffect } from "../../../map/scene";
import { isRefusal, type Refusal } from "../../../refusal";
import { sameName } from "../../../rules/conditions";
import type { Effect, Outcome } from "../../../rules/game";
import { GM_ALONE } from "../../log";
import type { Wording } from "../../log-writer";
import type { ZoneState } from "../../records/play";
import { audienceOn, partySees } from "../../seats";
import type { Table } from "../../table";
import { callCheck, checkSpec } from "../actions/checks";
import { encounterAround, markRevelation, type RunningCommand } from "../handler";
import { changeHealth } from "./health";
import { applyOutcome } from "./outcome";

export function isArmed(table: Table, id: string): boolean {
  return !(table.get("zones", id)?.once && table.get("zoneStates", id)?.sprung);
}

export function patchZoneState(table: Table, id: string, patch: Partial<Omit<ZoneState, "scene">>): void {
  const zone = table.get("zones", id);
  const state = { sprung: false, shown: false, ...table.get("zoneStates", id), ...patch };
  if (zone) table.set("zoneStates", id, state.sprung || state.shown ? { ...state, scene: zone.scene } : undefined);
}

/** A game tells how a roll went by the tone of its result. What wasn't rolled wasn't passed. */
export function passed({ reports }: Outcome): boolean {
  const results = reports.flatMap(({ parts }) => parts).filter((part) => part.kind === "result");
  return results.find(({ tone }) => tone !== "plain")?.tone === "hit";
}

function carryOut(running: RunningCommand, character: string, zone: Zone, effect: ZoneEffect): Refusal | undefined {
  const apply = (each: Effect): undefined => void applyOutcome(running, { sheets: {}, reports: [], effects: [each] });
  const tell = (news: string): void => {
    const title = `${running.table.get("characters", character)?.name} ${news}`;
    running.log.about(character, { kind: "event", title, parts: [] });
  };
  switch (effect.kind) {
    case "harm":
    case "heal":
      return changeHealth(running, [character], effect);
    case "half":
      return zone.failure
        ?.map((each) => (each.kind === "harm" ? changeHealth(running, [character], each, 0.5) : undefined))
        .find(isRefusal);
    case "add-condition":
      tell(`is ${effect.name}`);
      return apply({ ...effect, character });
    case "remove-condition": {
      const held = running.table.get("characters", character)?.conditions ?? [];
      if (held.some(({ name }) => sameName(name, effect.name))) tell(`is no longer ${effect.name}`);
      return apply({ ...effect, character });
    }
    case "budget":
      if (encounterAround(running.table, character))
        tell(`has no ${effect.budget.replaceAll("_", " ")} left this turn`);
      return apply({ ...effect, character, change: Number.NEGATIVE_INFINITY });
    case "check":
      return apply({ ...effect, character });
  }
}

/** What follows once a zone's roll is made: that result's effects, and then the zone shows itself. */
export function finishZone(running: RunningCommand, id: string, character: string, success: boolean): void {
  const { table, log } = running;
  const zone = table.get("zones", id);
  if (!zone) return;
  for (const effect of (success ? zone.success : zone.failure) ?? []) {
    const refusal = carryOut(running, character, zone, effect);
    if (refusal) log.event(`An effect of ${zone.name} did nothing. ${refusal.message}`, GM_ALONE);
  }
  const watched = table.played.has(character) || partySees(table, character);
  if (!zone.reveals || !watched || table.get("zoneStates", id)?.shown) return;
  patchZoneState(table, id, { shown: true });
  log.event(`${zone.name} is revealed`, audienceOn(table, zone.scene));
}

export function springZone(running: RunningCommand, id: string, character: string): void {
  const { table, log } = running;
  const zone = table.get("zones", id);
  const who = table.get("characters", character);
  if (!zone || !who || !isArmed(table, id)) return;
  const { name, check, choices, text, failure = [] } = zone;
  if (zone.once) patchZoneState(table, id, { sprung: true });

  const line = (news: string): Wording => ({
    kind: "event",
    title: `${who.name} ${news}${text ? ":" : ""}`,
    parts: text ? [{ kind: "text", text }] : [],
    actor: character,
  });
  const noticed = line(check || failure.length > 0 ? "sets something off" : "notices");
  if (text || failure.length > 0) log.about(character, line(`enters ${name}`), noticed);
  else log.event(`${who.name} enters ${name}`, GM_ALONE);

  const rolled = (outcome: Outcome): void => finishZone(running, id, character, passed(outcome));
  const refusal = check ? callCheck(running, { character, action: check, choices, zone: id }, { rolled }) : undefined;
  if (refusal) log.event(`${name} asked for no roll. ${refusal.message}`, GM_ALONE);
  // One who can't make the roll fails it. A check that this game lacks is nobody's fault.
  if (!check || (refusal && checkSpec(running, check))) finishZone(running, id, character, false);
  // A trap that has been sprung isn't escaped by undo.
  if (who.seat !== undefined && (!refusal || text || failure.length > 0)) markRevelation(running);
}
