import type { Game } from "./game";
import { icosahedron } from "./icosahedron/game";
import { rank20 } from "./rank20/game";
import { ultramicrolite20 } from "./ultramicrolite20/game";

/** The games that are code. */
export const GAMES: readonly Game[] = [ultramicrolite20, rank20, icosahedron];

export type GameTitle = Pick<Game, "id" | "name" | "blurb">;

/** The files in `games/`. A table that plays one keeps its own copy, so a browser needs only their titles. */
export const BUNDLED_FILES: readonly GameTitle[] = [
  { id: "d20", name: "d20", blurb: "Fifth edition and old-school games. Type the numbers, or paste a stat block." },
  {
    id: "usr",
    name: "USR",
    blurb: "Three stats that are dice, and opposed rolls. The game that the map rules were written for.",
  },
  {
    id: "free",
    name: "Free play",
    blurb: "No rules, for any game. Name your own bars and rolls; the map measures, and refuses nothing.",
  },
];

/** Every game that comes with Sightline. */
export const GAME_TITLES: readonly GameTitle[] = [...GAMES, ...BUNDLED_FILES];

export const DEFAULT_GAME: Game = ultramicrolite20;

export function gameById(id: string): Game | undefined {
  return GAMES.find((game) => game.id === id);
}

export function titleOf(id: string): GameTitle | undefined {
  return GAME_TITLES.find((title) => title.id === id);
}
