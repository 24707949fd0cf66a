import type { Dice } from "./dice/term";
import type { Odds } from "./game";
import type { Modifier, ReportPart } from "./report";
import { against, chanceOf, rollDice, totalOf, verdict, withModifiers } from "./rolls";

/** A d20 and its modifiers, which must come to `needs` or more. */
export interface D20Roll {
  readonly roller: string;
  readonly modifiers: readonly Modifier[];
  readonly needs: number;
  /** A natural 20 passes, whatever the total. */
  readonly passesOn20?: boolean;
  /** The target's side of an attack. */
  readonly defence?: readonly Modifier[];
  /** What the log shows it against, where that isn't a DC of `needs`. */
  readonly against?: ReportPart;
}

export function oddsOfD20({ modifiers, needs, passesOn20, defence = [] }: D20Roll): Odds {
  const face = needs - totalOf(modifiers);
  return { defence, chance: chanceOf(passesOn20 ? Math.min(20, face) : face) };
}

export function rollD20(
  roll: D20Roll,
  dice: Dice,
  ...words: [passed?: string, failed?: string]
): { face: number; passed: boolean; parts: ReportPart[] } {
  const die = rollDice([20], dice);
  const { total, parts } = withModifiers(die, roll.modifiers, roll.roller);
  const passed = total >= roll.needs || (roll.passesOn20 === true && die.total === 20);
  return {
    face: die.total,
    passed,
    parts: [...parts, roll.against ?? against("DC", roll.needs), verdict(passed, ...words)],
  };
}
