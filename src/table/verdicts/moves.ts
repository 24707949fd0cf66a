import { TOUCH } from "../../map/plane";
import { formatSpaces, formatSpacesLeft } from "../../map/scale";
import type { Space } from "../../map/units";
import { type Refusal, refuse } from "../../refusal";
import { means } from "../../rules/conditions";
import { type Badge, REACTION } from "../../rules/game";
import { type BudgetVerdict, judgeBudget, rateOf, UNMOVED, type Used } from "../../tokens/budget";
import { tokenDistance } from "../../tokens/distance";
import { splitLegs, type Walk, walkPath } from "../../tokens/path";
import { barringTheWay, occupant } from "../../tokens/standing";
import type { TokenView } from "../view/records";
import { type Knowledge, outOfTurn, type Verdict, verdictOn } from "./knowledge";
import { leftOf } from "./turn-budget";

export interface MoveVerdict extends Verdict {
  readonly walk: Walk;
  readonly rate: number;
  /** Outside an encounter this measures the move against a fresh turn, and holds nothing against it. */
  readonly budget: BudgetVerdict;
}

const BARRED: Record<NonNullable<Walk["barred"]>, Refusal> = {
  wall: refuse("no-path", "A wall is in the way."),
  "off-map": refuse("no-path", "That is off the map."),
  "not-a-step": refuse("no-path", "A path goes from each space to its neighbour."),
};

function firmObjection(known: Knowledge, token: TokenView, walk: Walk, elevation: number): Refusal | undefined {
  if (walk.barred) return BARRED[walk.barred];
  const path = walk.strides.map(({ at }) => at);
  if (elevation > 0 && elevation !== token.elevation && !token.flying) {
    return refuse("cannot-fly", `${token.name} can't fly, so can't stop in mid-air.`);
  }
  if (elevation < Math.min(0, token.elevation)) return refuse("underground", `${token.name} is already on the ground.`);
  const { ground, tokens } = known;
  const at = path.at(-1) ?? token.at;
  const holder = occupant(ground.grid, { ...token, at, elevation }, tokens);
  if (holder) return refuse("occupied", `${holder.name} is standing there.`);
  const barring = barringTheWay(ground, token, tokens);
  if (barring.length === 0) return undefined;
  const passed = ground.grid.gridless ? splitLegs(token.at, path) : path;
  const metAt = (height: number): TokenView | undefined =>
    passed.map((at) => occupant(ground.grid, { ...token, at, elevation: height }, barring)).find(Boolean);
  // A flier may change height before it sets out, or once it is there.
  const met = metAt(token.elevation) && metAt(elevation);
  return met && refuse("no-path", `${met.name} is in the way.`);
}

/** What counts against a token's next move. Outside its turn, that is nothing. */
export function usedBy({ encounter }: Pick<Knowledge, "encounter">, token: TokenView): Used {
  return (encounter?.turn === token.id && token.budget) || UNMOVED;
}

/** The condition that lets a token spend its reaction on a move now, in another's turn. */
export function readinessOf(known: Knowledge, token: TokenView): Badge | undefined {
  const condition = token.conditions.find((each) => means(known.game, each, "readies"));
  return condition && outOfTurn(known, token) && leftOf(known.ground.grid, token)[REACTION] > 0 ? condition : undefined;
}

function towardsFear({ game, ground, tokens }: Knowledge, token: TokenView, { strides }: Walk): Refusal | undefined {
  for (const condition of token.conditions) {
    const source = condition.source && tokens.find(({ id }) => id === condition.source?.id);
    if (!source || source.down || !means(game, condition, "repels")) continue;
    const apart = tokenDistance(ground, token, source);
    if (strides.some(({ at }) => tokenDistance(ground, { ...token, at }, source) < apart - TOUCH))
      return refuse(
        "repelled",
        `${token.name} is ${condition.name.toLowerCase()}, and can't move nearer to its cause.`,
      );
  }
  return undefined;
}

/** Whether a token may go along a path, on what this seat knows. */
export function judgeMove(
  known: Knowledge,
  token: TokenView,
  path: readonly Space[],
  elevation = token.elevation,
): MoveVerdict {
  const { ground, encounter } = known;
  const used = usedBy(known, token);
  const walk = walkPath(ground, token, path, used);
  const rate = rateOf(ground.grid, token);
  const judged = judgeBudget(rate, used, walk, elevation - token.elevation);
  // A sheet's speed of 0 holds its token fast, with no free step.
  const budget = token.speed === 0 && judged.cost > rate ? { ...judged, result: "too-far" as const } : judged;
  const tooFar =
    encounter && budget.result === "too-far"
      ? refuse("too-far", `Needs ${formatSpaces(budget.cost)}, you have ${formatSpacesLeft(budget.had)}.`)
      : undefined;
  const down = token.down ? refuse("down", `${token.name} is down.`) : undefined;
  const turn = readinessOf(known, token) ? undefined : outOfTurn(known, token);
  const loose = down ?? turn ?? tooFar ?? towardsFear(known, token, walk);
  return { walk, rate, budget, ...verdictOn(known, firmObjection(known, token, walk, elevation), loose) };
}
