import type { compileGame as Compiler } from "../../rules/file/compile";

// In a browser, this stands for `#game-compiler` (see package.json), so that only a table with a game file fetches it.

let compiler: typeof Compiler | undefined;

export const compileGame: typeof Compiler = (data) => {
  if (!compiler) throw new Error("A game file was read before its compiler had loaded");
  return compiler(data);
};

export function hasCompiler(): boolean {
  return compiler !== undefined;
}

/** A worker that reads a game file must wait for this too. */
export async function loadCompiler(): Promise<void> {
  compiler = (await import("../../rules/file/compile")).compileGame;
}
