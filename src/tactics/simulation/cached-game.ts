import { isRefusal } from "../../refusal";
import { NOTHING } from "../../rules/define-game";
import type { Dice } from "../../rules/dice/term";
import type { Choices, Sheet } from "../../rules/fields";
import type { Actor, Game, Moment, Outcome } from "../../rules/game";
import { isAlike } from "../abilities";

/** So many different sheets are kept at a time. */
const MOST_SHEETS = 5_000;

/** Remembers what a pure question about an actor gave. The options are the same throughout. */
function forEachActor<Answer>(ask: (actor: Actor, options: Choices) => Answer): typeof ask {
  const answers = new WeakMap<Sheet, { actor: Actor; answer: Answer }[]>();
  return (actor, options) => {
    const known = answers.get(actor.sheet) ?? [];
    for (const each of known) if (isAlike(each.actor, actor)) return each.answer;
    const answer = ask(actor, options);
    answers.set(actor.sheet, [...known, { actor, answer }]);
    return answer;
  };
}

function changeBetween(before: Sheet, after: Sheet): string {
  let change = "";
  let count = 0;
  for (const key in after) {
    const value = after[key];
    if (value !== before[key]) change += `${key}:${typeof value === "number" ? value : JSON.stringify(value)},`;
    count++;
  }
  return change + count;
}

/** The same game, in which equal sheets are one object, so that all that follows from a sheet is worked out once. */
export function cachedGame(game: Game): Game {
  const sheets = new Map<string, Sheet>();
  // A change is far shorter to write down than the sheet that it leads to.
  let changes = new WeakMap<Sheet, Map<string, Sheet>>();
  const shared = (sheet: Sheet): Sheet => {
    const text = JSON.stringify(sheet);
    const known = sheets.get(text);
    if (known) return known;
    if (sheets.size >= MOST_SHEETS) {
      sheets.clear();
      changes = new WeakMap();
    }
    sheets.set(text, sheet);
    return sheet;
  };
  const sharing = (outcome: Outcome, actors: readonly Actor[]): Outcome => {
    const result: Record<string, Sheet> = {};
    for (const id in outcome.sheets) {
      const after = outcome.sheets[id];
      const before = actors.find((actor) => actor.id === id)?.sheet ?? after;
      const known = changes.get(before) ?? new Map<string, Sheet>();
      if (known.size === 0) changes.set(before, known);
      const change = changeBetween(before, after);
      result[id] = known.get(change) ?? shared(after);
      known.set(change, result[id]);
    }
    return { sheets: result, reports: outcome.reports, effects: outcome.effects };
  };
  // Most moments roll no die and do nothing.
  const idleMoments = forEachActor(() => new Set<Moment>());
  return {
    ...game,
    status: forEachActor(game.status),
    actions: forEachActor(game.actions),
    pass(moment, actor, options, dice, overrides) {
      const idle = idleMoments(actor, options);
      if (idle.has(moment)) return NOTHING;
      let rolled = false;
      const watched: Dice = {
        roll(sides) {
          rolled = true;
          return dice.roll(sides);
        },
      };
      const outcome = game.pass(moment, actor, options, watched, overrides);
      const { sheets, reports, effects } = outcome;
      if (!rolled && Object.keys(sheets).length + reports.length + effects.length === 0) idle.add(moment);
      return sharing(outcome, [actor]);
    },
    resolve(intent, targets, dice) {
      const outcome = game.resolve(intent, targets, dice);
      return isRefusal(outcome) ? outcome : sharing(outcome, [intent.actor, ...targets]);
    },
  };
}
