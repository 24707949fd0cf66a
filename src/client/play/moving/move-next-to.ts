import { spacesWithin } from "../../../map/grid";
import { lengthBetween } from "../../../map/plane";
import type { Space } from "../../../map/units";
import { clamp } from "../../../numbers";
import type { Knowledge } from "../../../table/verdicts/knowledge";
import type { TokenView } from "../../../table/view/records";
import { attackLine } from "../../../tokens/attack";
import { areAdjacent } from "../../../tokens/distance";
import { anchorAt, isOnMap, tokenCentre } from "../../../tokens/footprint";
import { freeToStop } from "../../../tokens/standing";
import type { TableClient } from "../../table-client";
import { knownTo } from "../known";
import { type MovePreview, previewMove, sendMove } from "./move-preview";
import { Planner } from "./planner";

const PLACES_ROUND_A_CIRCLE = 24;

/** Places from which a token might touch a target. By ruler they lie just inside melee reach. */
function placesAround({ ground: { grid } }: Knowledge, token: TokenView, target: TokenView): Space[] {
  if (!grid.gridless) return spacesWithin(grid, target.at, token.size + target.size);
  const [centre, from] = [tokenCentre(grid, target), tokenCentre(grid, token)];
  const radius = (token.size + target.size) / 2 + 0.45;
  const heading = Math.atan2(from[1] - centre[1], from[0] - centre[0]);
  return Array.from({ length: PLACES_ROUND_A_CIRCLE }, (_, index) => {
    const angle = heading + (2 * Math.PI * index) / PLACES_ROUND_A_CIRCLE;
    return anchorAt(grid, token.size, [centre[0] + radius * Math.cos(angle), centre[1] + radius * Math.sin(angle)]);
  });
}

/** Moves a token by the cheapest known route to a free place next to a target, or says why it can't. */
export function moveNextTo(client: TableClient, tokenId: string, targetId: string): void {
  const known = knownTo(client);
  const [token, target] = [tokenId, targetId].map((id) => known?.tokens.find((each) => each.id === id));
  if (!known || !token || !target) return;
  const { ground } = known;
  const { grid } = ground;
  const isNextTo = (place: TokenView): boolean =>
    areAdjacent(ground, place, target) && attackLine(ground, place, target, [], 2).result !== "blocked";
  if (isNextTo(token)) {
    client.toast(`${token.name} is already next to ${target.name}.`);
    return;
  }

  const nearestHeight = clamp(token.elevation, target.elevation - 1, target.elevation + 1);
  const elevation = token.flying ? nearestHeight : token.elevation;
  const isFree = freeToStop(grid, { ...token, elevation }, known.tokens);
  const planner = new Planner(client, known, token);
  const cost = ({ judged }: MovePreview): number => judged?.budget.cost ?? Infinity;
  const away = ({ plan }: MovePreview): number => lengthBetween(grid.centre(plan.to), grid.centre(token.at));
  const [best] = placesAround(known, token, target)
    .filter((at) => isOnMap(grid, { ...token, at }) && isFree(at) && isNextTo({ ...token, at, elevation }))
    .map((to) => previewMove(known, planner, token, { token: token.id, waypoints: [], to, elevation }))
    .filter(({ judged }) => judged)
    .sort((a, b) => cost(a) - cost(b) || away(a) - away(b));
  if (best) sendMove(client, best);
  else client.toast(`${token.name} has no way to a free space next to ${target.name}.`, "bad");
}
