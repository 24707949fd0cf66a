import { clamp } from "../../../numbers";
import { isRefusal, type Refusal, refuse } from "../../../refusal";
import { readRoll } from "../../../rules/dice/formula";
import { rollFormula } from "../../../rules/dice/roll";
import type { Choices } from "../../../rules/fields";
import { consequence, countOf } from "../../../rules/rolls";
import { callCheck, checkSpec } from "../actions/checks";
import { GM_ONLY, type Handlers, ownCharacter, patchCharacter, type RunningCommand, statusOf } from "../handler";

/** Rolls an amount once, and has the game harm or heal each character by a `share` of it, rounded down. */
export function changeHealth(
  running: RunningCommand,
  characters: readonly string[],
  { kind, amount, choices }: { kind: "harm" | "heal"; amount: string; choices?: Choices },
  share = 1,
): Refusal | undefined {
  const { game, context, log } = running;
  const [field] = checkSpec(running, kind)?.fields ?? [];
  if (field?.kind !== "number") return refuse("no-action", `${game.name} has no way to ${kind}.`);
  const typed = readRoll(amount);
  const rolled = isRefusal(typed) ? typed : rollFormula(typed, context.dice);
  if (isRefusal(rolled)) return rolled;
  const [ids, parts] = [[...new Set(characters)], [...rolled.parts]];
  if (parts.some((part) => part.kind === "die")) {
    const title = share === 1 ? amount : `${amount}, halved`;
    if (ids.length === 1) log.report({ actor: ids[0], title, parts });
    else log.aboutAll(ids, (names) => ({ kind: "action", title: `${names}: ${title}`, parts }));
  }
  const total = clamp(Math.floor(rolled.total * share), 0, field.max);
  for (const character of total < field.min ? [] : ids) {
    const refusal = callCheck(running, { character, action: kind, choices: { ...choices, [field.key]: total } });
    if (refusal) return refusal;
  }
  return undefined;
}

export const healthHandlers: Handlers<"change-health" | "change-track"> = {
  "change-health": {
    players: "inPlay",
    what: "harm or healing",
    handle(running, { characters, ...change }) {
      if (checkSpec(running, change.kind)?.gmOnly && !running.gm) return GM_ONLY;
      const refusal = characters.map((id) => ownCharacter(running, id)).find(isRefusal);
      return refusal ?? changeHealth(running, characters, change);
    },
  },
  "change-track": {
    players: "anyTime",
    what: "a change to a bar",
    handle(running, { character: id, track: key, value, relative }) {
      const { table, gm, game, log } = running;
      const character = ownCharacter(running, id);
      if (isRefusal(character)) return character;
      const { tracks } = statusOf(running, character);
      const track = tracks.find(({ field }) => field?.key === key);
      if (track?.of === undefined) return refuse("no-track", `${character.name} has no such bar.`);
      if (track.field?.gmOnly && !gm) return GM_ONLY;
      const before = countOf(track);
      const after = clamp(relative ? before + value : value, 0, track.of);
      if (after === before) return undefined;
      const parsed = game.parseSheet({ ...character.sheet, [key]: after });
      if (!parsed.ok) return parsed;
      patchCharacter(table, id, { sheet: parsed.sheet });
      const parts = [consequence(`${before} → ${after}`, id)];
      log.report({ actor: id, title: track.label, parts, secret: true });
      return undefined;
    },
  },
};
