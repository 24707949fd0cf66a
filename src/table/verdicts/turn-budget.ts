import { patched } from "../../collections";
import { TOUCH } from "../../map/plane";
import type { GridSpec } from "../../map/scene";
import { type Refusal, refuse } from "../../refusal";
import { type Budgets, ONE_ACTION } from "../../rules/game";
import { rateOf } from "../../tokens/budget";
import { type Budget, FRESH_BUDGET } from "../records/play";
import type { TokenView } from "../view/records";

/** What a token has left of each part of its turn, the move included. */
export function leftOf(grid: GridSpec, token: TokenView): Budgets {
  const { spent, actions, used = {} } = token.budget ?? FRESH_BUDGET;
  const rate = rateOf(grid, token);
  const full = token.budgets ?? ONE_ACTION;
  const left: Record<string, number> = {
    action: Math.max(0, (full.action ?? 0) - (FRESH_BUDGET.actions - actions)),
    move: rate > 0 ? Math.max(0, 1 - spent / rate) : 0,
  };
  for (const name in full) if (name !== "action") left[name] = Math.max(0, full[name] - (used[name] ?? 0));
  return left;
}

/** A token's budget with so much more of one part, or less. It spends no more than is left. */
export function granted(grid: GridSpec, token: TokenView, name: string, wanted: number): Budget {
  const budget = token.budget ?? FRESH_BUDGET;
  const change = Math.max(wanted, -(leftOf(grid, token)[name] ?? 0));
  if (change === 0) return budget;
  if (name === "move") return patched(budget, { spent: budget.spent - Math.trunc(change * rateOf(grid, token)) });
  if (name === "action") return patched(budget, { actions: budget.actions + Math.trunc(change) });
  return patched(budget, {
    used: patched(budget.used ?? {}, { [name]: (budget.used?.[name] ?? 0) - Math.trunc(change) }),
  });
}

/** The first part of a turn of which too little is left. */
export function lacking(cost: Budgets, left: Budgets): string | undefined {
  for (const name in cost) if (cost[name] > (left[name] ?? 0) + TOUCH) return name;
  return undefined;
}

export function cannotPay(token: TokenView, cost: Budgets, left: Budgets): Refusal | undefined {
  const name = lacking(cost, left);
  if (name === undefined) return undefined;
  if (name === "action" && left.action === 0)
    return refuse("no-action-left", `${token.name} has already acted this turn.`);
  const lack = left[name] > 0 ? "too little" : "no";
  return refuse("no-action-left", `${token.name} has ${lack} ${name.replaceAll("_", " ")} left this turn.`);
}
