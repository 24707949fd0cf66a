import { isRefusal } from "../../refusal";
import { NOTHING } from "../../rules/define-game";
import type { Choices, Sheet } from "../../rules/fields";
import type { Actor, Game, Moment, Outcome } from "../../rules/game";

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

function isAlike(a: Actor, b: Actor): boolean {
  if (a.hero !== b.hero || a.size !== b.size || a.flying !== b.flying) return false;
  const [mine = [], theirs = []] = [a.conditions, b.conditions];
  return (
    mine.length === theirs.length &&
    mine.every(({ name, rounds }, i) => name === theirs[i].name && rounds === theirs[i].rounds)
  );
}

/** The same game, in which equal sheets are one object, so that all that follows from a sheet is worked out once. */
export function remembering(game: Game): Game {
  const sheets = new Map<string, Sheet>();
  const shared = (sheet: Sheet): Sheet => {
    const text = JSON.stringify(sheet);
    const known = sheets.get(text);
    if (known) return known;
    if (sheets.size >= MOST_SHEETS) sheets.clear();
    sheets.set(text, sheet);
    return sheet;
  };
  const sharing = (outcome: Outcome): Outcome => {
    let result = outcome;
    for (const id in outcome.sheets)
      result = { ...result, sheets: { ...result.sheets, [id]: shared(outcome.sheets[id]) } };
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
      const roll = (sides: number): number => {
        rolled = true;
        return dice.roll(sides);
      };
      const outcome = game.pass(moment, actor, options, { roll }, overrides);
      const { sheets, reports, effects } = outcome;
      if (!rolled && Object.keys(sheets).length + reports.length + effects.length === 0) idle.add(moment);
      return sharing(outcome);
    },
    resolve(intent, targets, dice) {
      const outcome = game.resolve(intent, targets, dice);
      return isRefusal(outcome) ? outcome : sharing(outcome);
    },
  };
}
