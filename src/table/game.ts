import { compileGame } from "#game-compiler";
import { gameById } from "#game-registry";
import { type Refusal, refuse } from "../refusal";
import type { Choices, Overrides } from "../rules/fields";
import { STEPS } from "../rules/file/limits";
import { TooMuchInAll } from "../rules/formula/work";
import type { Actor, Game, Situation, Target } from "../rules/game";
import { checkValues } from "../rules/shape";
import { isPlayerCharacter } from "../tokens/sides";
import { type Character, ONLY, type Settings } from "./records/play";
import type { Records } from "./records/records";

/** A game as a table's settings hold it. */
export type GameChoice = Pick<Settings, "game" | "gameFile">;

/** Compiles a file afresh each time. For the game in play, use `gameOf`. */
export function compiledGame({ game: id, gameFile: file }: GameChoice): Game {
  const game = file
    ? compileGame({ ...JSON.parse(file.rules), monsters: JSON.parse(file.monsters ?? "{}") }).game
    : gameById(id);
  if (!game) throw new Error(`The table's game, "${id}", is unknown`);
  return game;
}

/** The game that a table, or a view of one, plays. */
export function gameOf<Shape extends { settings: GameChoice }>(records: Records<Shape>): Game {
  const game = records.derived("settings", ONLY, compiledGame, ({ gameFile }) => gameFile);
  if (!game) throw new Error("The table has no settings");
  return game;
}

/** Runs one command, which is refused if all that it asks of the game in play comes to too many steps. */
export function withinSteps<Result>(inPlay: () => Game, command: (game: () => Game) => Result): Result | Refusal {
  const asked: Game[] = [];
  try {
    return command(() => {
      const game = inPlay();
      if (game.limitSteps && !asked.includes(game)) {
        game.limitSteps(STEPS.command);
        asked.push(game);
      }
      return game;
    });
  } catch (error) {
    if (!(error instanceof TooMuchInAll)) throw error;
    return refuse("too-much", "This game's formulas take too many steps to do this for so many characters at once.");
  } finally {
    for (const game of asked) game.limitSteps?.(Number.POSITIVE_INFINITY);
  }
}

/** Those of the options that this game has. */
export function fittingOptions(game: Game, options: Choices): Choices {
  return Object.fromEntries(
    Object.entries(options).filter(([key, value]) => !checkValues(game.optionFields, { [key]: value })),
  );
}

export function actorOf(character: Character): Actor {
  const { id, sheet, conditions, size, flying } = character;
  return { id, sheet, hero: isPlayerCharacter(character), conditions, size, flying };
}

export function targetOf(character: Character, situation: Situation, overrides?: Overrides): Target {
  const { id, sheet, conditions, size, flying } = character;
  return { id, sheet, hero: isPlayerCharacter(character), conditions, size, flying, situation, overrides };
}
