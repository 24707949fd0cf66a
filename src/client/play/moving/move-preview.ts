import { formatSpaces, formatSpacesLeft } from "../../../map/scale";
import type { Space } from "../../../map/units";
import { refuse } from "../../../refusal";
import { TABLE_LIMITS } from "../../../table/limits";
import type { Knowledge, Verdict } from "../../../table/verdicts/knowledge";
import { judgeMove, type MoveVerdict } from "../../../table/verdicts/moves";
import type { TokenView } from "../../../table/view/records";
import type { TableClient } from "../../table-client";
import type { Planner } from "./planner";

/** Where someone means a token to go. */
export interface MovePlan {
  readonly token: string;
  readonly waypoints: readonly Space[];
  readonly to: Space;
  readonly elevation: number;
}

export interface MovePreview extends Verdict {
  readonly token: TokenView;
  readonly plan: MovePlan;
  /** Absent where there is no way through. */
  readonly judged?: MoveVerdict;
  readonly path: readonly Space[];
  /** What it costs and leaves, and anything that the rules hold against it. */
  readonly summary: readonly string[];
}

const NO_WAY = refuse("no-path", "There is no way through.");
const NO_STRAIGHT_WAY = refuse("no-path", "A wall is in the way. Add a waypoint to go round.");
const TOO_LONG = refuse("too-far", `One move is at most ${TABLE_LIMITS.pathLength} steps.`);

function costLine({ encounter }: Knowledge, { budget }: MoveVerdict): string {
  const cost = `Costs ${formatSpaces(budget.cost)}`;
  if (!encounter || budget.result === "too-far") return cost;
  const left = `${formatSpacesLeft(budget.left)} left`;
  return `${budget.result === "free-step" ? "Free step" : cost}, ${left}`;
}

export function previewMove(known: Knowledge, planner: Planner, token: TokenView, plan: MovePlan): MovePreview {
  const path = planner.path([...plan.waypoints, plan.to]);
  if (!path || path.length > TABLE_LIMITS.pathLength) {
    const objection = path ? TOO_LONG : known.ground.grid.gridless ? NO_STRAIGHT_WAY : NO_WAY;
    const summary = known.gm ? [objection.message, "You may place it there anyway."] : [objection.message];
    return { token, plan, path: [], summary, objection, refusal: known.gm ? undefined : objection };
  }
  const judged = judgeMove(known, token, path, plan.elevation);
  const { objection, refusal } = judged;
  const summary = [
    objection?.code === "too-far" ? undefined : costLine(known, judged),
    plan.elevation === token.elevation ? undefined : `Height ${plan.elevation}`,
    objection?.message,
  ].filter((line) => line !== undefined);
  return { token, plan, judged, path, summary, objection, refusal };
}

/** Sends a move, or says why not. Returns whether it is dealt with: false for one that is refused. */
export function sendMove(client: TableClient, { token, plan, path, judged, refusal }: MovePreview): boolean {
  const { to, elevation } = plan;
  if (judged && path.length === 0 && elevation === token.elevation) return true;
  if (refusal) {
    client.toast(refusal.message, "bad");
    return false;
  }
  if (!judged) void client.run({ type: "place-tokens", places: [{ token: token.id, at: to, elevation }] });
  else void client.run({ type: "move", token: token.id, from: token.at, path: [...path], elevation });
  return true;
}
