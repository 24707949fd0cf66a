import { z } from "zod";
import type { Ground } from "../map/ground";
import { spaceSchema } from "../map/units";
import { type Refusal, refuse } from "../refusal";
import { type AttackLine, attackLine } from "./attack";
import { type BudgetVerdict, judgeBudget, rateOf, UNMOVED } from "./budget";
import { BANDS, bandRange } from "./distance";
import { walkPath } from "./path";
import { type Piece, pieceFields } from "./piece";
import { cheapestRoute, isFreeStep } from "./route";
import { occupant } from "./standing";

export const questionSchema = z.discriminatedUnion("ask", [
  z.object({ ask: z.literal("rate"), token: z.string() }),
  z.object({ ask: z.literal("move"), token: z.string(), to: spaceSchema, elevation: pieceFields.elevation.optional() }),
  z.object({ ask: z.literal("attack"), token: z.string(), target: z.string(), band: z.enum(BANDS) }),
]);
export type Question = z.infer<typeof questionSchema>;

export type Answer =
  | { readonly rate: number }
  | { readonly cost: number | null; readonly result: "no-path" | "occupied" | BudgetVerdict["result"] }
  | Pick<AttackLine, "distance" | "result" | "cover">;

/** Drops the rounding noise from a length taken by ruler. */
function tidy(spaces: number): number {
  return Number(spaces.toFixed(6));
}

/** Answers as one who knows everything, at the start of the token's turn. */
export function answerQuestion(ground: Ground, pieces: readonly Piece[], question: Question): Answer | Refusal {
  const { grid } = ground;
  const unknown = (id: string): Refusal => refuse("no-token", `No token has the id ${JSON.stringify(id)}`);
  const piece = pieces.find(({ id }) => id === question.token);
  if (!piece) return unknown(question.token);
  if (question.ask === "rate") return { rate: rateOf(grid, piece) };

  if (question.ask === "attack") {
    const target = pieces.find(({ id }) => id === question.target);
    if (!target) return unknown(question.target);
    const { distance, result, cover } = attackLine(ground, piece, target, pieces, bandRange(grid, question.band));
    return { distance: tidy(distance), result, cover };
  }

  const { to, elevation = piece.elevation } = question;
  const route = cheapestRoute(ground, piece, to);
  if (!route) return { cost: null, result: "no-path" };
  const rise = elevation - piece.elevation;
  const { cost, ...verdict } = judgeBudget(rateOf(grid, piece), UNMOVED, walkPath(ground, piece, route.path), rise);
  const result = route.path.length > 1 && isFreeStep(ground, piece, to, UNMOVED, rise) ? "free-step" : verdict.result;
  return { cost: tidy(cost), result: occupant(grid, { ...piece, at: to, elevation }, pieces) ? "occupied" : result };
}
