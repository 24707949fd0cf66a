import { compileGame } from "#game-compiler";
import type { Actor, Game } from "../rules/game";
import { gameById } from "../rules/registry";
import { isPlayerCharacter } from "../tokens/sides";
import type { Character, GameFile, Settings } from "./records/play";

const compiled = new WeakMap<GameFile, Game>();

function gameIn(file: GameFile): Game {
  let game = compiled.get(file);
  if (!game) {
    game = compileGame({ ...JSON.parse(file.rules), monsters: JSON.parse(file.monsters ?? "{}") }).game;
    compiled.set(file, game);
  }
  return game;
}

export function gameOf({ game: id, gameFile }: Pick<Settings, "game" | "gameFile">): Game {
  const game = gameFile ? gameIn(gameFile) : gameById(id);
  if (!game) throw new Error(`The table's game, "${id}", is unknown`);
  return game;
}

export function actorOf(character: Character): Actor {
  const { id, sheet, conditions, size, flying } = character;
  return { id, sheet, hero: isPlayerCharacter(character), conditions, size, flying };
}
