import { isRefusal, refuse } from "../src/map/refusal";
import type { Dice } from "../src/rules/dice";
import type { Part } from "../src/rules/report";
import { checkFormula, TOO_MANY_DICE } from "../src/table/chat/formula-limits";
import { formulasIn, parseChat } from "../src/table/chat/parse";
import type { Command } from "../src/table/commands/schema";
import type { Context } from "../src/table/decision";
import { TABLE_LIMITS } from "../src/table/limits";

type Roller = typeof import("@dice-roller/rpg-dice-roller");

let roller: Roller | undefined;

/** Loads the dice library, which is slow to import, if this command will need it. */
export async function prepareRolls(command: Command): Promise<void> {
  if (roller || command.type !== "chat") return;
  const said = parseChat(command.text);
  if (isRefusal(said) || formulasIn(said).every((formula) => checkFormula(formula))) return;
  roller = await import("@dice-roller/rpg-dice-roller");
}

function partsOf({ Parser, Results }: Roller, roll: InstanceType<Roller["DiceRoll"]>): Part[] {
  const terms: unknown[] = Parser.parse(roll.notation);
  return roll.rolls.flatMap((rolled: unknown, i: number): Part[] => {
    if (!(rolled instanceof Results.RollResults)) return [];
    const { max } = terms[i] as { max: number };
    return rolled.rolls.map(({ value, useInTotal }) => ({
      kind: "die",
      sides: max,
      value,
      ...(!useInTotal && { dropped: true }),
    }));
  });
}

export function rollFormula(formula: string, dice: Dice): ReturnType<Context["rollFormula"]> {
  const refusal = checkFormula(formula);
  if (refusal) return refusal;
  if (!roller) throw new Error("prepareRolls must come before a typed roll");

  let thrown = 0;
  roller.NumberGenerator.generator.integer = (min: number, max: number): number => {
    if (++thrown > TABLE_LIMITS.dice) throw new RangeError(TOO_MANY_DICE.message);
    return min - 1 + dice.roll(max - min + 1);
  };
  try {
    // Other tabletops keep or drop one die when no count is given; the library wants it spelled out.
    const roll = new roller.DiceRoll(
      formula
        .toLowerCase()
        .replace(/([kd][hl])(?!\d)/g, "$11")
        .replaceAll("df", "dF"),
    );
    if (!Number.isFinite(roll.total)) return refuse("bad-formula", `"${formula}" divides by zero.`);
    return { ok: true, total: roll.total, parts: partsOf(roller, roll) };
  } catch {
    if (thrown > TABLE_LIMITS.dice) return TOO_MANY_DICE;
    return refuse("bad-formula", `"${formula}" isn't a roll. Try 2d6+3, 2d20kh or 4d6dl.`);
  }
}
