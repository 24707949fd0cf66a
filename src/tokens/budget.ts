import { TOUCH } from "../map/plane";
import type { GridSpec } from "../map/scene";
import type { Piece } from "./piece";

const USUAL_RATE = 6;

export function rateOf(grid: GridSpec, piece: Pick<Piece, "small" | "heavyArmor" | "rateBonus" | "speed">): number {
  if (piece.speed !== undefined) return Math.max(0, Math.floor(piece.speed / grid.feet + TOUCH) + piece.rateBonus);
  const rate = Math.max(0, USUAL_RATE - Number(piece.small) - Number(piece.heavyArmor) + piece.rateBonus);
  return grid.feet === 10 ? Math.floor(rate / 2) : rate;
}

/** What a move takes: `steps` counts spaces (or length), up and down too, without their terrain. */
export interface Effort {
  readonly cost: number;
  readonly steps: number;
  /** How many of them were diagonal, where diagonals alternate. */
  readonly diagonals?: number;
}

/** What a token has used of its turn. A free step is counted here too, in case the token moves on. */
export interface Used {
  readonly spent: number;
  readonly steps: number;
  readonly diagonals?: number;
}

export const UNMOVED: Used = { spent: 0, steps: 0 };

export interface BudgetVerdict {
  readonly result: "free-step" | "allowed" | "too-far";
  /** With the change of height. */
  readonly cost: number;
  /** What was left of the rate before the move, and what is left after it. Neither is under 0. */
  readonly had: number;
  readonly left: number;
  readonly used: Used;
}

/** Whether a move along the ground that also climbs `rise` above it fits in the turn. */
export function judgeBudget(rate: number, before: Used, level: Effort, rise = 0): BudgetVerdict {
  const cost = Math.max(level.cost, Math.abs(rise));
  const steps = Math.max(level.steps, Math.abs(rise));
  const diagonals = (before.diagonals ?? 0) + (level.diagonals ?? 0);
  const spent = before.spent + cost;
  const used =
    diagonals > 0 ? { spent, steps: before.steps + steps, diagonals } : { spent, steps: before.steps + steps };
  const free = steps > 0 && used.steps <= 1 + TOUCH;
  const fits = cost === 0 || used.spent <= rate + TOUCH;
  return {
    result: free ? "free-step" : fits ? "allowed" : "too-far",
    cost,
    had: Math.max(0, rate - before.spent),
    left: Math.max(0, rate - used.spent),
    used,
  };
}
