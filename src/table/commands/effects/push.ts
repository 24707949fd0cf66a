import type { Ground } from "../../../map/ground";
import { lengthBetween, pointAlong } from "../../../map/plane";
import { feetToSpaces, formatLength } from "../../../map/scale";
import type { Point, Space } from "../../../map/units";
import { heightUnder, tokenCentre } from "../../../tokens/footprint";
import { walkPath } from "../../../tokens/path";
import { freeToStop } from "../../../tokens/standing";
import type { TokenView } from "../../view/records";
import { tokensOn, tokenView } from "../../view/token-view";
import type { RunningCommand } from "../handler";
import { putToken } from "../handler";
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

/** Moves a token straight away from another, or towards it, as far as walls, rising ground and tokens let it go. Off a ledge, it falls. */
export function push(running: RunningCommand, id: string, fromId: string, feet: number): void {
  const { table, log } = running;
  const [token, from] = [tokenView(table, id, true), tokenView(table, fromId, true)];
  const ground = token && table.ground(token.scene);
  if (!token || !ground || from?.scene !== token.scene) return;
  const { grid } = ground;
  const [here, there] = [tokenCentre(grid, token), tokenCentre(grid, from)];
  if (lengthBetween(here, there) === 0) return;

  const spaces = Math.min(FARTHEST, feetToSpaces(grid, Math.abs(feet)));
  const far = feet > 0 ? pointAlong(there, here, 2) : there;
  const { strides } = walkPath(ground, token, straightPath(ground, token, far, spaces));
  const isFree = freeToStop(grid, token, tokensOn(table, token.scene));
  const dropTo = (at: Space): number => heightUnder(ground, token) - heightUnder(ground, { ...token, at });
  const falls = (at: Space): boolean => !token.flying && dropTo(at) > 0;
  const way: Space[] = [];
  for (const { at } of strides) {
    if (!isFree(at) || dropTo(at) + Math.max(0, token.elevation) < 0) break;
    way.push(at);
    if (falls(at)) break;
  }
  if (way.length === 0) return;
  const zones = new ZoneWatch(running, grid, token, token.at);
  const at = way.find((space) => zones.pass(space)) ?? way[way.length - 1];
  putToken(table, id, { at });
  const fall = falls(at) ? dropTo(at) * grid.feet : 0;
  const title = `${token.name} is ${feet > 0 ? "pushed" : "pulled"}${fall ? ` and falls ${formatLength(grid, fall)}` : ""}`;
  log.about(id, { kind: "move", title, parts: [], actor: id });
  const check = fall > 0 && running.game.fall?.(fall);
  if (check) running.following.push({ kind: "check", character: id, ...check });
  zones.spring();
}
