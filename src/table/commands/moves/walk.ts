import type { Ground } from "../../../map/ground";
import type { Space } from "../../../map/units";
import { judgeBudget, rateOf, UNMOVED } from "../../../tokens/budget";
import { mayBeWithin } from "../../../tokens/distance";
import { type Stride, splitLegs, walkPath } from "../../../tokens/path";
import { pieceFields } from "../../../tokens/piece";
import { isEnemy } from "../../../tokens/sides";
import { occupant } from "../../../tokens/standing";
import type { Table } from "../../table";
import type { TokenView } from "../../view/records";
import { tokenView } from "../../view/token-view";
import type { RunningCommand } from "../handler";
import type { ZoneWatch } from "./zones";

export interface Walked {
  readonly strides: readonly Stride[];
  readonly elevation: number;
  /** Why it ended short of the path's end. */
  readonly stopped?: "obstacle" | "budget" | "sighting" | "zone";
}

const LARGEST_TOKEN = pieceFields.size.maxValue ?? Number.POSITIVE_INFINITY;

function isFree(table: Table, ground: Ground, token: TokenView, at: Space, elevation: number): boolean {
  const stand = { id: token.id, size: token.size, at, elevation };
  const near: TokenView[] = [];
  for (const other of table.on("tokens", token.scene).values()) {
    const piece = mayBeWithin(stand, { at: other.at, size: LARGEST_TOKEN }, 0) && tokenView(table, other.id, true);
    if (piece) near.push(piece);
  }
  return !occupant(ground.grid, stand, near);
}

/** As much of a player's path as the real ground, the turn and the tokens that they can't see allow. */
function feasible(table: Table, ground: Ground, token: TokenView, path: readonly Space[], elevation: number): Walked {
  const walk = walkPath(ground, token, path, token.budget);
  const limited = table.get("encounters", token.scene) && table.settings.options.enforcement === "enforce";
  const rate = rateOf(ground.grid, token);
  const lastPaid = walk.strides.findLastIndex(
    (stride) => !limited || judgeBudget(rate, token.budget ?? UNMOVED, stride).result !== "too-far",
  );
  const paid = walk.strides.slice(0, lastPaid + 1);
  if (paid.length === path.length && isFree(table, ground, token, path.at(-1) ?? token.at, elevation)) {
    return { strides: paid, elevation };
  }
  const lastFree = paid.findLastIndex(({ at }) => isFree(table, ground, token, at, token.elevation));
  const stopped = paid.length < walk.strides.length ? "budget" : "obstacle";
  return { strides: paid.slice(0, lastFree + 1), elevation: token.elevation, stopped };
}

/** A GM's token goes to the path's end whatever lies between; past a wall, a step costs what open ground would. */
function forced(ground: Ground, token: TokenView, path: readonly Space[], elevation: number): Walked {
  const strides = [...walkPath(ground, token, path, token.budget).strides];
  for (const at of path.slice(strides.length)) {
    const last = strides.at(-1) ?? { at: token.at, cost: 0, steps: 0 };
    const length = ground.grid.distance(last.at, at);
    strides.push({ at, cost: last.cost + length, steps: last.steps + length });
  }
  return { strides, elevation };
}

function isThreat(table: Table, to: TokenView, id: string): boolean {
  const other = tokenView(table, id, true);
  return other !== undefined && !other.down && isEnemy(to, other);
}

/** Takes a token along its path a space at a time, looking round and noting zones as it goes. */
export function walk(
  running: RunningCommand,
  ground: Ground,
  token: TokenView,
  route: readonly Space[],
  elevation: number,
  zones: ZoneWatch,
  byForce: boolean,
): Walked {
  const { table, gm } = running;
  const path = ground.grid.gridless ? splitLegs(token.at, route) : route;
  const planned = byForce ? forced(ground, token, path, elevation) : feasible(table, ground, token, path, elevation);
  const glanceFrom = running.scout.glancer(token);
  let stopped: Walked["stopped"];
  for (let i = 0; i < planned.strides.length; i++) {
    const { at } = planned.strides[i];
    if (zones.pass(at, Math.max(planned.elevation, i < planned.strides.length - 1 ? token.elevation : 0), !gm))
      stopped = "zone";
    // From the last space, sight is refreshed anyway.
    if (i === planned.strides.length - 1) break;
    if (glanceFrom(at).some((id) => isThreat(table, token, id)) && table.settings.options.stopOnSighting) {
      stopped ??= "sighting";
    }
    if (stopped && (!gm || stopped === "zone") && isFree(table, ground, token, at, token.elevation)) {
      return { strides: planned.strides.slice(0, i + 1), elevation: token.elevation, stopped };
    }
  }
  return planned;
}
