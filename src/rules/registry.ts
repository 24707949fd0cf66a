import type { Game } from "./game";
import { icosahedron } from "./icosahedron/game";
import { rank20 } from "./rank20/game";
import { ultramicrolite20 } from "./ultramicrolite20/game";

export const GAMES: readonly Game[] = [ultramicrolite20, rank20, icosahedron];

export const DEFAULT_GAME: Game = ultramicrolite20;

export function gameById(id: string): Game | undefined {
  return GAMES.find((game) => game.id === id);
}
