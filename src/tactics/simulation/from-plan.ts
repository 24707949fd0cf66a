import { isRefusal, type Refusal } from "../../refusal";
import { decideNewTable } from "../../table/decide";
import type { Context } from "../../table/decision";
import type { ScenePlan } from "../../table/records/scene-plan";
import { Table } from "../../table/table";
import { bareContext, type Setup, seededDice } from "./simulator";

/** The records of a new table that has this one scene, and plays its game. */
export function setupOfPlan(plan: ScenePlan, bundledGame: Context["bundledGame"]): Setup | Refusal {
  const table = new Table();
  let count = 0;
  const context = { ...bareContext(seededDice(0, 0), bundledGame), newId: () => `id${count++}` };
  const made = decideNewTable(table, { name: plan.name, game: plan.game, plan }, context);
  return isRefusal(made) ? made : { scene: table.settings.stage ?? "", writes: [...table.everything()] };
}
