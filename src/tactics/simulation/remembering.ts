import { patched } from "../../collections";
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
    if (after[key] !== before[key]) change += `${count}${key}${JSON.stringify(after[key])}`;
    count++;
  }
  return `${change} ${count}`;
}

/** The same game, in which equal sheets are one object, so that all that follows from a sheet is worked out once. */
export function remembering(game: Game): Game {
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
    let result = outcome;
    for (const { id, sheet } of actors) {
      const after = outcome.sheets[id];
      if (!after) continue;
      const known = changes.get(sheet) ?? new Map<string, Sheet>();
      if (known.size === 0) changes.set(sheet, known);
      const change = changeBetween(sheet, after);
      if (!known.has(change)) known.set(change, shared(after));
      result = patched(result, { sheets: patched(result.sheets, { [id]: known.get(change) }) });
    }
    return result;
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
