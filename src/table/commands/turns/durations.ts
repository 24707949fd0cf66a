import { patched } from "../../../collections";
import type { Badge } from "../../../rules/game";
import { actorOf } from "../../game";
import type { Duration, Encounter } from "../../records/play";
import { tokenView } from "../../view/token-view";
import { isSame } from "../effects/conditions";
import { applyOutcome } from "../effects/outcome";
import { patchCharacter, type RunningCommand, statusOf } from "../handler";
import { tokensInPlay } from "./span";

// Whatever has rounds is counted here: the GM's conditions, and the badges of a game's own status. Its place in the
// order is kept in the encounter, because it may be that of a token which players don't know of.

type Timed = Required<Pick<Badge, "name" | "rounds">>;

function timedOn(running: RunningCommand, id: string): Timed[] {
  const character = running.table.get("characters", id);
  const badges = character ? [...character.conditions, ...statusOf(running, character).conditions] : [];
  return badges.flatMap(({ name, rounds }) => (rounds === undefined ? [] : [{ name, rounds }]));
}

function countDown(running: RunningCommand, id: string, timed: Timed, rounds: number): void {
  const { table, game, log } = running;
  const character = table.get("characters", id);
  if (!character) return;
  const { name, conditions } = character;
  const index = conditions.findIndex((condition) => isSame(condition, timed));
  if (index < 0) {
    const outcome = game.countDown?.(actorOf(character), timed, rounds);
    if (outcome) applyOutcome(running, outcome);
  } else if (timed.rounds > rounds) {
    const shorter = { ...conditions[index], rounds: timed.rounds - rounds };
    patchCharacter(table, id, { conditions: conditions.with(index, shorter) });
  } else {
    patchCharacter(table, id, { conditions: conditions.toSpliced(index, 1) });
    log.about(id, { kind: "event", title: `${name} is no longer ${timed.name}`, parts: [] });
  }
}

/** Outside an encounter: takes rounds off all that these characters are under. */
export function passRounds(running: RunningCommand, characters: readonly string[], rounds: number): void {
  for (const id of characters) for (const timed of timedOn(running, id)) countDown(running, id, timed, rounds);
}

/** Gives the present place in the order to all that has begun during this turn, and forgets all that has gone. */
export function placeDurations(running: RunningCommand, encounter: Encounter): Encounter {
  const { scene, round, turn } = encounter;
  const durations: Duration[] = [];
  for (const token of tokensInPlay(running.table, scene)) {
    if (!tokenView(running.table, token, true)?.conditions.some(({ rounds }) => rounds !== undefined)) continue;
    const unmatched = encounter.durations.filter((duration) => duration.token === token);
    for (const timed of timedOn(running, token)) {
      const index = unmatched.findIndex((duration) => isSame(duration, timed));
      if (index >= 0) durations.push(...unmatched.splice(index, 1));
      else durations.push({ token, ...timed, counted: round, ...(turn !== undefined && { before: turn }) });
    }
  }
  return durations.length + encounter.durations.length === 0 ? encounter : patched(encounter, { durations });
}

/** Counts a round off what began at a token's place; with no token, off all that this round has yet to count. */
export function countDurations(running: RunningCommand, encounter: Encounter, place?: string): Encounter {
  if (encounter.durations.length === 0) return encounter;
  const { round } = encounter;
  const durations = encounter.durations.flatMap((duration) => {
    if (duration.counted >= round || (place !== undefined && duration.before !== place)) return [duration];
    countDown(running, duration.token, duration, 1);
    return duration.rounds > 1 ? [{ ...duration, rounds: duration.rounds - 1, counted: round }] : [];
  });
  return patched(encounter, { durations });
}

/** Tokens are about to move in the order, or leave it. What began at their places passes to whoever comes next. */
export function vacatePlaces(encounter: Encounter, leaving: ReadonlySet<string>): Encounter {
  const tokens = encounter.order.map(({ token }) => token);
  const durations = encounter.durations.map(({ before, ...duration }) => {
    const next = before && tokens.slice(tokens.indexOf(before)).find((token) => !leaving.has(token));
    return next ? { ...duration, before: next } : duration;
  });
  return { ...encounter, durations };
}
