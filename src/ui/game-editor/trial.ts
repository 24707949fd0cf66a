import { isRefusal, type Refusal } from "../../refusal";
import type { Choices, Sheet } from "../../rules/fields";
import { type Actor, type Expected, type Game, NO_FOES, type Odds, type Preview } from "../../rules/game";

const FEET_A_SPACE = 5;

export interface Fighter extends Actor {
  readonly name: string;
}

/** The file's ready-made characters, or a blank hero or monster where it has none, with what has been typed on them. */
export function fightersOf(game: Game, options: Choices, edits: Readonly<Record<string, Sheet>>): Fighter[] {
  return [true, false]
    .flatMap((hero): Fighter[] => {
      const made = game.readyMade.filter((each) => each.hero === hero);
      const name = hero ? "A new hero" : "A new monster";
      return made.length > 0 ? made : [{ id: name, name, hero, sheet: game.newSheet(hero, options) }];
    })
    .map((member) => {
      const edited = { ...member.sheet, ...edits[member.id] };
      const parsed = game.parseSheet(game.adopt?.(edited) ?? edited);
      return parsed.ok ? { ...member, sheet: parsed.sheet } : member;
    });
}

export interface Attempt {
  readonly actor: Actor;
  readonly target: Actor;
  readonly action: string;
  readonly choices: Choices;
  readonly options: Choices;
  readonly spaces: number;
  readonly cover: number;
}

export interface Tried {
  readonly ok: true;
  readonly preview: Preview;
  readonly odds?: Odds;
  /** Absent for an action with no target. */
  readonly expected?: Expected;
}

/** Asks the game what the table would, for two characters alone on level ground. */
export function tryAction(game: Game, attempt: Attempt): Tried | Refusal {
  const { actor, action, choices, options, spaces, cover } = attempt;
  const ally = actor.hero === attempt.target.hero;
  const foes = spaces <= 1 && !ally ? { count: 1, organized: 0 } : NO_FOES;
  const intent = { actor, action, choices, options, foes, overrides: {}, inEncounter: true };
  const situation = {
    spaces,
    feet: spaces * FEET_A_SPACE,
    cover,
    height: 0,
    ally,
    targetFoes: foes,
    targetHasHadTurn: true,
    targetConditions: game.status(attempt.target, options).conditions,
    targetSize: attempt.target.size ?? 1,
  };
  const preview = game.preview(intent, situation);
  if (isRefusal(preview)) return preview;
  const target = preview.band === undefined && !preview.area ? undefined : { ...attempt.target, situation };
  return { ok: true, preview, odds: game.odds(intent, target), expected: target && game.expected(intent, target) };
}
