import type { TokenView } from "../view/records";

interface Source {
  get(collection: "tokens", id: string): Pick<TokenView, "scene" | "newcomer"> | undefined;
  get(collection: "encounters", id: string): object | undefined;
}

/** Whether a player must leave this character's scores, skills, class and level alone for now. */
export function isBuildFixed(source: Source, character: string): boolean {
  const token = source.get("tokens", character);
  return token !== undefined && !token.newcomer && source.get("encounters", token.scene) !== undefined;
}
