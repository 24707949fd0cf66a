import type { Actor, Game } from "../rules/game";
import { gameById } from "../rules/registry";
import type { Character, Settings } from "./play";
import { isPlayerCharacter } from "./seats";

export function gameOf(settings: Pick<Settings, "game">): Game {
  const game = gameById(settings.game);
  if (!game) throw new Error(`The table's game, "${settings.game}", is unknown`);
  return game;
}

export function actorOf(character: Character): Actor {
  const { id, sheet, conditions, size, flying } = character;
  return { id, sheet, hero: isPlayerCharacter(character), conditions, size, flying };
}
