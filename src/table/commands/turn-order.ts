import { actorOf } from "../game";
import { type Encounter, FRESH_BUDGET } from "../play";
import { audienceOn, isPlayerCharacter, partySees } from "../seats";
import type { Table } from "../table";
import { type Handling, markRevelation, patchToken, without } from "./handling";
import { passMoment } from "./outcome";

type Entry = Encounter["order"][number];

export function saveEncounter({ table }: Handling, encounter: Encounter): void {
  table.set("encounters", encounter.scene, encounter);
}

function isHero(table: Table, token: string): boolean {
  const character = table.get("characters", token);
  return character !== undefined && isPlayerCharacter(character);
}

/** Rolls initiative for the tokens that aren't in the order yet, and slots each in without shuffling the others. */
export function enterOrder(handling: Handling, scene: string, tokens: readonly string[]): void {
  const { table, game, context, log } = handling;
  const encounter = table.get("encounters", scene);
  if (!encounter) return;
  const present = new Set(encounter.order.map(({ token }) => token));
  const newcomers = [...new Set(tokens)].filter((id) => !present.has(id));
  passMoment(handling, "encounter-start", newcomers);

  // The seen roll first, so that no die of theirs depends on how many are unseen.
  const seenFirst = newcomers.toSorted((a, b) => Number(partySees(table, b)) - Number(partySees(table, a)));
  const rolls = seenFirst.flatMap((token) => {
    const character = table.get("characters", token);
    if (!character) return [];
    const { total, bonus, report } = game.initiative(actorOf(character), table.settings.gameOptions, context.dice);
    patchToken(table, token, { budget: FRESH_BUDGET });
    return [{ token, total, bonus, report, hero: isPlayerCharacter(character) }];
  });
  rolls.sort((a, b) => b.total - a.total || Number(b.hero) - Number(a.hero) || b.bonus - a.bonus);

  const order = [...encounter.order];
  for (const { token, total, hero, report } of rolls) {
    log.report(report);
    const yields = (entry: Entry): boolean =>
      entry.initiative < total || (entry.initiative === total && hero && !isHero(table, entry.token));
    const place = order.findIndex(yields);
    order.splice(place < 0 ? order.length : place, 0, { token, initiative: total, lastTurn: 0 });
  }
  saveEncounter(handling, { ...encounter, order });
}

/** Gives a token the turn. Its budget and the game's start-of-turn rules come once a round, however the GM steps. */
export function beginTurn(handling: Handling, encounter: Encounter, token: string): void {
  const { table } = handling;
  const isNew = encounter.order.some((entry) => entry.token === token && entry.lastTurn < encounter.round);
  const order = encounter.order.map((entry) =>
    entry.token === token && isNew ? { ...entry, lastTurn: encounter.round } : entry,
  );
  saveEncounter(handling, { ...encounter, order, turn: token });
  if (!isNew) return;
  patchToken(table, token, { budget: FRESH_BUDGET });
  passMoment(handling, "turn-start", [token]);
}

/** A monster that is down has no turn to take; a player character may have saves to make. */
export function takesTurns({ table, game }: Handling, token: string): boolean {
  const character = table.get("characters", token);
  if (!character) return false;
  const down = character.down || game.status(actorOf(character), table.settings.gameOptions).down;
  return isPlayerCharacter(character) || !down;
}

export function advanceTurn(handling: Handling, encounter: Encounter, skipping?: ReadonlySet<string>): void {
  const { table, log } = handling;
  const plays = ({ token }: Entry): boolean => !skipping?.has(token) && takesTurns(handling, token);
  const current = encounter.order.findIndex(({ token }) => token === encounter.turn);
  if (encounter.turn !== undefined && partySees(table, encounter.turn)) markRevelation(handling);

  const next = encounter.order.slice(current + 1).find(plays);
  const first = encounter.order.find(plays);
  if (next) {
    beginTurn(handling, encounter, next.token);
  } else if (first) {
    const { scene, round, roundsEnded } = encounter;
    if (round > roundsEnded) passMoment(handling, "round-end", table.on("tokens", scene).keys());
    log.event(`Round ${round + 1}`, audienceOn(table, scene));
    beginTurn(handling, { ...encounter, round: round + 1, roundsEnded: Math.max(round, roundsEnded) }, first.token);
  } else {
    saveEncounter(handling, without(encounter, "turn"));
  }
}

/** Moves a token in the order. Those still to act who end up just ahead of the turn take it, so that none is skipped. */
export function reorder(handling: Handling, encounter: Encounter, entry: Entry, index: number): void {
  const order = encounter.order.filter((other) => other !== entry).toSpliced(index, 0, entry);
  const hasTurn = ({ token }: Entry): boolean => token === encounter.turn;
  const waiting = new Set(encounter.order.slice(encounter.order.findIndex(hasTurn) + 1));
  const ahead = order.slice(0, Math.max(0, order.findIndex(hasTurn)));
  const passedOver = ahead.slice(ahead.findLastIndex((other) => !waiting.has(other)) + 1);
  const next = passedOver.find(({ token }) => takesTurns(handling, token));
  if (next) beginTurn(handling, { ...encounter, order }, next.token);
  else saveEncounter(handling, { ...encounter, order });
}

function leave(handling: Handling, before: Encounter, leaves: (token: string) => boolean): void {
  const leaving = new Set(before.order.map(({ token }) => token).filter(leaves));
  if (leaving.size === 0) return;
  if (before.turn !== undefined && leaving.has(before.turn)) advanceTurn(handling, before, leaving);
  const encounter = handling.table.get("encounters", before.scene) ?? before;
  saveEncounter(handling, { ...encounter, order: encounter.order.filter(({ token }) => !leaving.has(token)) });
}

/** Takes tokens out of their scenes' turn orders, passing the turn on if one of them has it. */
export function leaveOrder(handling: Handling, tokens: readonly string[]): void {
  const leaving = new Set(tokens);
  for (const encounter of [...handling.table.all("encounters").values()]) {
    leave(handling, encounter, (token) => leaving.has(token));
  }
}

/** Takes out of each turn order the tokens that aren't on its scene. */
export function dropAbsentees(handling: Handling): void {
  const { table } = handling;
  for (const encounter of [...table.all("encounters").values()]) {
    leave(handling, encounter, (token) => table.get("tokens", token)?.scene !== encounter.scene);
  }
}
