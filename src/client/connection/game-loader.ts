import type { compileGame as Compiler } from "../../rules/file/compile";
import type { gameById as Finder } from "../../rules/registry";
import type { GameChoice } from "../../table/game";

// In a browser, this stands for `#game-compiler` and `#game-registry` (see package.json), so that a table fetches
// either the compiler of game files or the games that are code, and not both.

let compiler: typeof Compiler | undefined;
let finder: typeof Finder | undefined;

export const compileGame: typeof Compiler = (data) => {
  if (!compiler) throw new Error("A game file was read before its compiler had loaded");
  return compiler(data);
};

export const gameById: typeof Finder = (id) => {
  if (!finder) throw new Error("A game was asked for before its script had loaded");
  return finder(id);
};

export function isLoaded({ gameFile }: GameChoice): boolean {
  return (gameFile ? compiler : finder) !== undefined;
}

/** Fetches what `compiledGame` needs for this game. A worker must wait for it too. */
export async function loadGame({ gameFile }: GameChoice): Promise<void> {
  if (gameFile) compiler = (await import("../../rules/file/compile")).compileGame;
  else finder = (await import("../../rules/registry")).gameById;
}
