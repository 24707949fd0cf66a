import { onVolley } from "../../client/presence/strikes";
import { stopAll } from "../../client/table-client";
import type { Grid } from "../../map/grid";
import { lengthBetween, pointAlong, samePoint } from "../../map/plane";
import type { Point, Space } from "../../map/units";
import { clamp } from "../../numbers";
import type { Command } from "../../table/commands/schema";
import type { TokenView } from "../../table/view/records";
import { tokenCentre } from "../../tokens/footprint";
import { easeInOut } from "../camera/lens";
import { onSceneChange } from "../follow";
import type { Surface } from "../surface";

const MS_PER_SPACE = 85;
const GLIDE_MS = { least: 160, most: 1_100 };
/** How far a token leans into its blow, in spaces. */
const LUNGE = 0.35;

/** A token on its way along a line. */
export class Glide {
  private readonly length: number;
  private start?: number;

  constructor(private readonly points: readonly Point[]) {
    this.length = points.reduce((sum, point, index) => sum + lengthBetween(points[Math.max(index - 1, 0)], point), 0);
  }

  /** Where it is, or nothing once it has arrived. The first call starts the clock. */
  at(now: number): Point | undefined {
    this.start ??= now;
    const progress = (now - this.start) / clamp(this.length * MS_PER_SPACE, GLIDE_MS.least, GLIDE_MS.most);
    if (progress >= 1) return undefined;
    let left = easeInOut(progress) * this.length;
    for (let index = 1; index < this.points.length; index++) {
      const leg = lengthBetween(this.points[index - 1], this.points[index]);
      if (left < leg) return pointAlong(this.points[index - 1], this.points[index], left / leg);
      left -= leg;
    }
    return undefined;
  }
}

/** Where the commands that the server hasn't answered would put each token. */
export function pendingPlaces(commands: Iterable<Command>): Map<string, Space> {
  const places = new Map<string, Space>();
  for (const command of commands) {
    if (command.type === "move") places.set(command.token, command.path.at(-1) ?? command.from);
    else if (command.type === "place-tokens") for (const { token, at } of command.places) places.set(token, at);
  }
  return places;
}

/** Whether an attack is made at arm's length. */
export function isBlow(grid: Grid, actor: TokenView, target: TokenView): boolean {
  return lengthBetween(tokenCentre(grid, actor), tokenCentre(grid, target)) <= 0.75 * (actor.size + target.size);
}

/** Where each token is drawn, while it glides to where it stands. */
export class Motion {
  private readonly glides = new Map<string, Glide>();

  /** Starts a glide for each move and each blow. Returns a function that stops. */
  follow(board: Surface): () => void {
    return stopAll(this.followMoves(board), this.followBlows(board));
  }

  private followBlows(board: Surface): () => void {
    return onVolley(board.client, ({ strikes: [strike], area }) => {
      const grid = board.client.ground?.grid;
      if (!grid || area || board.reducedMotion || !strike?.actor || this.isGliding(strike.actor)) return;
      const [from, to] = [tokenCentre(grid, strike.actor), tokenCentre(grid, strike.target)];
      if (samePoint(from, to) || !isBlow(grid, strike.actor, strike.target)) return;
      this.glides.set(strike.actor.id, new Glide([from, pointAlong(from, to, LUNGE / lengthBetween(from, to)), from]));
      board.refresh();
    });
  }

  private followMoves(board: Surface): () => void {
    return onSceneChange(board, ({ collection, id, before, after }) => {
      if (collection !== "tokens" || (before && after && samePoint(before.at, after.at))) return;
      this.glides.delete(id);
      const { ground, link } = board.client;
      if (!ground || !before || !after || before.scene !== after.scene || board.reducedMotion) return;
      // One's own move has been shown at its end since it was sent.
      if (pendingPlaces(link.state.getState().pending.values()).has(id)) return;
      const { grid } = ground;
      const last = after.trail?.at(-1);
      const trail = after.trail && last && samePoint(last, after.at) ? after.trail : [after.at];
      // A trail that starts far off was seen only in part: the token comes into view there.
      const way =
        trail.length > 1 && grid.distance(before.at, trail[0]) > 1 && !grid.gridless ? trail : [before.at, ...trail];
      this.glides.set(id, new Glide(way.map((at) => tokenCentre(grid, { at, size: after.size }))));
    });
  }

  isGliding({ id }: TokenView): boolean {
    return this.glides.has(id);
  }

  centreOf(grid: Grid, { id, at, size }: TokenView, pending: Space | undefined, now: number): Point {
    const gliding = this.glides.get(id)?.at(now);
    if (!gliding) this.glides.delete(id);
    return gliding ?? tokenCentre(grid, { at: pending ?? at, size });
  }
}
