import { isRefusal, type Refusal } from "../../refusal";
import { decideNewTable } from "../../table/decide";
import type { Context } from "../../table/decision";
import type { ScenePlan } from "../../table/records/scene-plan";
import { Table } from "../../table/table";
import { bareContext, type Setup, seededDice } from "./arena";

/** The records of a new table that has this one scene, and plays its game. */
export function setupOfPlan(plan: ScenePlan, bundledGame: Context["bundledGame"]): Setup | Refusal {
  const table = new Table();
  const context = bareContext(seededDice(0, 0), bundledGame);
  let count = 0;
  const made = decideNewTable(
    table,
    { name: plan.name, game: plan.game, plan },
    { ...context, newId: () => `id${count++}` },
  );
  return isRefusal(made) ? made : { scene: table.settings.stage ?? "", writes: [...table.everything()] };
}
