import { type Refusal, refuse } from "../../map/refusal";
import { TABLE_LIMITS } from "../limits";

export const TOO_MANY_DICE = refuse(
  "too-many-dice",
  `One roll throws at most ${TABLE_LIMITS.dice} dice, exploded ones included.`,
);

/** The refusals that need no dice thrown, and so no dice library loaded. */
export function checkFormula(formula: string): Refusal | undefined {
  if (formula.length > TABLE_LIMITS.formulaLength) {
    return refuse("long-formula", `A roll is at most ${TABLE_LIMITS.formulaLength} characters long.`);
  }
  // The library's own grammar goes further, into functions and powers, and slows badly on nested brackets.
  if (!/^[\d\s()+*/.!<>=%dfkhlro-]+$/i.test(formula) || formula.includes("**") || formula.split("(").length > 4) {
    return refuse("bad-formula", `"${formula}" isn't a roll. Try 2d6+3, 2d20kh or 4d6dl.`);
  }
  const dice = [...formula.matchAll(/(\d*)d[\d%f]/gi)].reduce((sum, [, count]) => sum + Number(count || 1), 0);
  return dice > TABLE_LIMITS.dice ? TOO_MANY_DICE : undefined;
}
