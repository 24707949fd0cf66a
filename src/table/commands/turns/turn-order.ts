import equal from "fast-deep-equal";
import { patched, without } from "../../../collections";
import type { Report } from "../../../rules/report";
import { isPlayerCharacter } from "../../../tokens/sides";
import { actorOf } from "../../game";
import { type Encounter, FRESH_BUDGET } from "../../records/play";
import { partySees, watchCharacter } from "../../seats";
import type { Table } from "../../table";
import { passMoment } from "../effects/outcome";
import { markRevelation, patchToken, type RunningCommand, statusOf } from "../handler";
import { countDurations, placeDurations, vacatePlaces } from "./durations";
import { announce, saveEncounter, scenesInPlayWith, tokensInPlay } from "./span";

type Entry = Encounter["order"][number];

function isHero(table: Table, token: string): boolean {
  const character = table.get("characters", token);
  return character !== undefined && isPlayerCharacter(character);
}

type Rolled = Pick<Entry, "token" | "initiative" | "bonus">;

function entryOf({ token, initiative, bonus }: Rolled, lastTurn: number, waiting: boolean): Entry {
  return bonus === undefined
    ? { token, initiative, lastTurn, waiting }
    : { token, initiative, bonus, lastTurn, waiting };
}

function rank(table: Table, a: Rolled, b: Rolled): number {
  return (
    b.initiative - a.initiative ||
    Number(isHero(table, b.token)) - Number(isHero(table, a.token)) ||
    (b.bonus ?? 0) - (a.bonus ?? 0)
  );
}

function slotIn(running: RunningCommand, encounter: Encounter, entries: readonly Omit<Entry, "waiting">[]): void {
  const order = [...encounter.order];
  for (const entry of entries) {
    const later = order.findIndex((other) => rank(running.table, entry, other) < 0);
    const place = later < 0 ? order.length : later;
    const toCome = place > order.findIndex(({ token }) => token === encounter.turn);
    order.splice(place, 0, entryOf(entry, entry.lastTurn, toCome && entry.lastTurn < encounter.round));
  }
  const entered = patched(encounter, { order });
  if (encounter.turn !== undefined || !beginNextTurn(running, entered).begun) saveEncounter(running, entered);
}

/**
 * Rolls initiative for the tokens that aren't in the order yet, and slots each in without shuffling the others.
 * If nobody has the turn, the first who can takes it.
 */
export function enterOrder(running: RunningCommand, scene: string, tokens: readonly string[]): void {
  const { table, game, context, log } = running;
  const { gameOptions } = table.settings;
  const encounter = table.get("encounters", scene);
  if (!encounter) return;
  const included = new Set(encounter.order.map(({ token }) => token));
  const newcomers = [...new Set(tokens)].filter((id) => !included.has(id));
  const returning = new Map(encounter.left?.map(({ token, lastTurn }) => [token, lastTurn]));
  const fresh = newcomers.filter((id) => !returning.has(id));
  passMoment(running, "encounter-start", fresh);

  // The seen roll first, so that no die of theirs depends on how many are unseen.
  const seenFirst = newcomers.toSorted((a, b) => Number(partySees(table, b)) - Number(partySees(table, a)));
  const sides = new Map(
    encounter.order.map(({ token, initiative }) => [table.get("characters", token)?.side, initiative]),
  );
  const rolls = seenFirst.flatMap((token): (Rolled & { report?: Report })[] => {
    const character = table.get("characters", token);
    if (!character) return [];
    if (!returning.has(token)) patchToken(table, token, { budget: FRESH_BUDGET });
    const { total, bonus, report, bySide } = game.initiative(actorOf(character), gameOptions, context.dice);
    const shared = bySide ? sides.get(character.side) : undefined;
    if (shared !== undefined) return [{ token, initiative: shared, bonus }];
    sides.set(character.side, total);
    return [{ token, initiative: total, bonus, report }];
  });
  rolls.sort((a, b) => rank(table, a, b));
  const told = rolls.map(({ token, initiative, report }) => ({ token, total: initiative, parts: report?.parts ?? [] }));
  if (told.length > 0) log.initiative(told);
  const entries = rolls.map((roll) => entryOf(roll, returning.get(roll.token) ?? 0, false));
  slotIn(running, encounter, entries);
}

/** Carries an encounter onto another scene. One that is going on there becomes part of it, with the initiative it rolled. */
export function spanEncounter(running: RunningCommand, from: string, to: string): void {
  const { table } = running;
  const [encounter, other] = [table.get("encounters", from), table.get("encounters", to)];
  if (!encounter || other?.id === encounter.id) return;
  if (other?.turn !== undefined) passMoment(running, "turn-end", [other.turn]);
  for (const scene of scenesInPlayWith(table, to)) table.set("encounters", scene, { ...encounter, scene });
  const joining = other?.order.map((entry) => ({ ...entry, lastTurn: Math.min(entry.lastTurn, encounter.round - 1) }));
  if (joining) slotIn(running, encounter, joining);
}

/** The dead have no turn, nor has a monster that is down. A player character who is down may have saves to make. */
function takesTurns(running: RunningCommand, token: string): boolean {
  const character = running.table.get("characters", token);
  if (!character) return false;
  const { down, dead } = statusOf(running, character);
  return !dead && (isPlayerCharacter(character) || !(down || character.down));
}

/** Goes down the places still to come in this round, and gives the turn to the first token that can take it. */
function beginNextTurn(running: RunningCommand, from: Encounter): { begun: boolean; encounter: Encounter } {
  const { round } = from;
  const order = from.order.slice();
  let encounter = from;
  for (let place = 0; place < order.length; place++) {
    const { token, waiting, lastTurn } = order[place];
    if (!waiting) continue;
    // What ends here may wake the token, or fell it.
    encounter = countDurations(running, encounter, token);
    const plays = takesTurns(running, token);
    order[place] = entryOf(order[place], plays ? round : lastTurn, false);
    if (!plays) continue;
    encounter = patched(encounter, { order, turn: token });
    saveEncounter(running, encounter);
    watchCharacter(running.table, token);
    // One who has delayed goes on with the turn that it began.
    if (lastTurn < round) {
      if (running.table.get("tokens", token)?.budget !== FRESH_BUDGET)
        patchToken(running.table, token, { budget: FRESH_BUDGET });
      passMoment(running, "turn-start", [token]);
    }
    return { begun: true, encounter };
  }
  return { begun: false, encounter: patched(encounter, { order }) };
}

function withAllWaiting(encounter: Encounter, round = encounter.round): Encounter {
  return patched(encounter, { round, order: encounter.order.map((entry) => entryOf(entry, entry.lastTurn, true)) });
}

/** Gives the turn to whoever is next, ending the round if need be. With nobody able, the new round waits for someone. */
function passTurn(running: RunningCommand, from: Encounter): void {
  const { table } = running;
  const { scene, round, turn } = from;
  if (turn !== undefined && partySees(table, turn)) markRevelation(running);
  const rest = beginNextTurn(running, from);
  if (rest.begun) return;

  const ended = countDurations(running, rest.encounter);
  passMoment(running, "round-end", tokensInPlay(table, scene));
  announce(running, scene, `Round ${round + 1}`);
  const next = beginNextTurn(running, withAllWaiting(ended, round + 1));
  if (!next.begun) saveEncounter(running, without(withAllWaiting(next.encounter), "turn"));
}

export function endTurn(running: RunningCommand, encounter: Encounter): void {
  if (encounter.turn !== undefined) passMoment(running, "turn-end", [encounter.turn]);
  passTurn(running, placeDurations(running, encounter));
}

function moved(running: RunningCommand, before: Encounter, entry: Entry, index: number): Encounter {
  const encounter = vacatePlaces(placeDurations(running, before), new Set([entry.token]));
  const others = encounter.order.filter(({ token }) => token !== entry.token);
  return { ...encounter, order: others.toSpliced(index, 0, entry) };
}

/** The turn stays where it is. Whoever was still to act in this round still is, and nobody else. */
export function reorder(running: RunningCommand, encounter: Encounter, entry: Entry, index: number): void {
  if (encounter.order[index] !== entry) saveEncounter(running, moved(running, encounter, entry, index));
}

/** Nobody has yet moved, acted or ended a turn. */
function isUntouched(running: RunningCommand, { round, turn, order }: Encounter): boolean {
  const isFresh = equal(running.table.get("tokens", turn ?? "")?.budget, FRESH_BUDGET);
  return round === 1 && isFresh && order.every(({ token, lastTurn }) => token === turn || lastTurn === 0);
}

/** Slots tokens in by new numbers. Before anyone has acted, the first turn goes to whoever is then at the top. */
export function setInitiative(running: RunningCommand, before: Encounter, numbers: ReadonlyMap<string, number>): void {
  const encounter = vacatePlaces(placeDurations(running, before), new Set(numbers.keys()));
  const order = encounter.order.filter(({ token }) => !numbers.has(token));
  for (const entry of encounter.order) {
    const initiative = numbers.get(entry.token);
    if (initiative === undefined) continue;
    // With no bonus to break their ties, those who share a number stand together.
    const typed = { ...without(entry, "bonus"), initiative };
    const later = order.findIndex((other) => rank(running.table, typed, other) < 0);
    order.splice(later < 0 ? order.length : later, 0, typed);
  }
  const first = order.find(({ token }) => takesTurns(running, token));
  if (first && first.token !== before.turn && isUntouched(running, before)) {
    beginNextTurn(running, withAllWaiting({ ...encounter, order: order.map((entry) => ({ ...entry, lastTurn: 0 })) }));
  } else saveEncounter(running, { ...encounter, order });
}

/** Lets the next token go first. Returns whether there is one in this round. */
export function delayTurn(running: RunningCommand, encounter: Encounter): boolean {
  const entry = encounter.order.find(({ token }) => token === encounter.turn);
  const others = encounter.order.filter((other) => other !== entry);
  const next = others.findIndex(({ token, waiting }) => waiting && takesTurns(running, token));
  if (!entry || next < 0) return false;
  passTurn(running, moved(running, encounter, { ...entry, waiting: true }, next + 1));
  return true;
}

function leave(running: RunningCommand, before: Encounter, leaves: (token: string) => boolean): void {
  const leaving = new Set(before.order.map(({ token }) => token).filter(leaves));
  if (leaving.size === 0) return;
  const vacated = vacatePlaces(placeDurations(running, before), leaving);
  const left = [
    ...(before.left ?? []).filter(({ token }) => !leaving.has(token) && running.table.get("characters", token)),
    ...before.order.flatMap(({ token, lastTurn }) => (leaving.has(token) ? [{ token, lastTurn }] : [])),
  ];
  const encounter = { ...vacated, left, order: vacated.order.filter(({ token }) => !leaving.has(token)) };
  if (encounter.turn === undefined || !leaving.has(encounter.turn)) saveEncounter(running, encounter);
  else if (encounter.order.length === 0) saveEncounter(running, without(encounter, "turn"));
  else passTurn(running, encounter);
}

/** Each encounter once, however many scenes it spans. */
function allEncounters(table: Table): Encounter[] {
  return [...new Map([...table.all("encounters").values()].map((encounter) => [encounter.id, encounter])).values()];
}

/** Takes tokens out of their scenes' turn orders, passing the turn on if one of them has it. */
export function leaveOrder(running: RunningCommand, tokens: readonly string[]): void {
  const leaving = new Set(tokens);
  for (const encounter of allEncounters(running.table)) {
    leave(running, encounter, (token) => leaving.has(token));
  }
}

/** Takes out of each turn order the tokens that aren't on its scenes. */
export function dropAbsentees(running: RunningCommand): void {
  const { table } = running;
  for (const encounter of allEncounters(table)) {
    const included = new Set(tokensInPlay(table, encounter.scene));
    leave(running, encounter, (token) => !included.has(token));
  }
}
