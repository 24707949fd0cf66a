import type { Ground } from "../../../map/ground";
import { lengthBetween, pointAlong } from "../../../map/plane";
import { feetToSpaces } from "../../../map/scale";
import type { Point, Space } from "../../../map/units";
import { tokenCentre } from "../../../tokens/footprint";
import { walkPath } from "../../../tokens/path";
import { freeToStop } from "../../../tokens/standing";
import type { TokenView } from "../../view/records";
import { tokensOn, tokenView } from "../../view/token-view";
import { type RunningCommand, without } from "../handler";
import { ZoneWatch } from "../moves/zones";

const FARTHEST = 200;

/** The steps that keep closest to the straight line from a token through a far point. */
function straightPath({ grid }: Ground, token: TokenView, far: Point, spaces: number): Space[] {
  const start = tokenCentre(grid, token);
  const length = lengthBetween(start, far);
  const path: Space[] = [];
  for (let at = token.at; path.length < spaces; path.push(at)) {
    const from = at;
    const gone = lengthBetween(start, tokenCentre(grid, { ...token, at }));
    const ahead = pointAlong(start, far, (gone + (grid.gridless ? 1 : Math.SQRT2)) / length);
    const off = (space: Space): number => lengthBetween(tokenCentre(grid, { ...token, at: space }), ahead);
    at = grid.gridless
      ? [token.at[0] + ahead[0] - start[0], token.at[1] + ahead[1] - start[1]]
      : grid.directions.map((_, way) => grid.step(from, way)).reduce((a, b) => (off(b) < off(a) ? b : a));
  }
  return path;
}

/** Moves a token straight away from another, or towards it, as far as walls and other tokens let it go. */
export function push(running: RunningCommand, id: string, fromId: string, feet: number): void {
  const { table, log } = running;
  const [stored, token, from] = [table.get("tokens", id), tokenView(table, id, true), tokenView(table, fromId, true)];
  const ground = token && table.ground(token.scene);
  if (!stored || !token || !ground || from?.scene !== token.scene) return;
  const { grid } = ground;
  const [here, there] = [tokenCentre(grid, token), tokenCentre(grid, from)];
  if (lengthBetween(here, there) === 0) return;

  const spaces = Math.min(FARTHEST, feetToSpaces(grid, Math.abs(feet)));
  const { strides } = walkPath(
    ground,
    token,
    straightPath(ground, token, feet > 0 ? pointAlong(there, here, 2) : there, spaces),
  );
  const isFree = freeToStop(grid, token, tokensOn(table, token.scene));
  const barred = strides.findIndex(({ at }) => !isFree(at));
  const way = strides.slice(0, barred < 0 ? undefined : barred).map(({ at }) => at);
  if (way.length === 0) return;
  const zones = new ZoneWatch(running, grid, token, token.at);
  const at = way.find((space) => zones.pass(space)) ?? way[way.length - 1];
  table.set("tokens", id, { ...without(stored, "trail"), at });
  log.about(id, { kind: "move", title: `${token.name} is ${feet > 0 ? "pushed" : "pulled"}`, parts: [], actor: id });
  zones.spring();
}
