import { type Body, isBetterShot, type Shot, standsAcross, traceShot, WIDEST_SPACE } from "../los/line";
import type { Ground } from "../map/ground";
import { distanceToSegment, lengthBetween, TOUCH } from "../map/plane";
import type { MapRules } from "../map/rules";
import type { Point } from "../map/units";
import { bandRange, tokenDistance, trueHeight } from "./distance";
import { footprint, tokenCentre } from "./footprint";
import type { Piece } from "./piece";
import { isEnemy } from "./sides";

export interface AttackLine extends Omit<Shot, "result"> {
  readonly result: Shot["result"] | "out-of-range";
  readonly distance: number;
  /** The ends of the best line; out of range, of the shortest. */
  readonly from: Point;
  readonly to: Point;
}

/** All that a line needs of the token at one of its ends. */
export type End = Pick<Piece, "id" | "side" | "at" | "size" | "elevation">;

interface Pair {
  readonly from: Point;
  readonly to: Point;
  readonly distance: number;
}

/** Every line from a space of one token to a space of the other, shortest first. */
function pairsBetween(ground: Ground, attacker: End, target: End): Pair[] {
  const { grid } = ground;
  if (grid.gridless) {
    const distance = tokenDistance(ground, attacker, target);
    return [{ from: tokenCentre(grid, attacker), to: tokenCentre(grid, target), distance }];
  }
  const rise = Math.abs(trueHeight(ground, attacker) - trueHeight(ground, target));
  if (attacker.size === 1 && target.size === 1) {
    const distance = Math.max(grid.distance(attacker.at, target.at), rise);
    return [{ from: grid.centre(attacker.at), to: grid.centre(target.at), distance }];
  }
  const theirs = footprint(grid, target);
  return footprint(grid, attacker)
    .flatMap((mine) =>
      theirs.map((space) => ({
        from: grid.centre(mine),
        to: grid.centre(space),
        distance: Math.max(grid.distance(mine, space), rise),
      })),
    )
    .sort((a, b) => a.distance - b.distance || lengthBetween(a.from, a.to) - lengthBetween(b.from, b.to));
}

function bodyOf(ground: Ground, piece: Piece, blocks: boolean): Body {
  const { grid } = ground;
  const bottom = trueHeight(ground, piece);
  const outlines = grid.gridless ? [] : footprint(grid, piece).map(grid.corners);
  const circle = grid.gridless ? { centre: tokenCentre(grid, piece), radius: piece.size / 2 } : undefined;
  return { kind: "token", id: piece.id, bottom, top: bottom + 1, blocks, outlines, circle };
}

/** The standing tokens that block or cover, and are near enough to the line to matter. */
export function standingBetween<Other extends Piece>(
  { grid, rules }: Ground,
  attacker: End,
  target: End,
  others: Iterable<Other>,
): Other[] {
  const from = tokenCentre(grid, attacker);
  const to = tokenCentre(grid, target);
  const spread = Math.max(attacker.size, target.size) - 1;
  const between: Other[] = [];
  for (const other of others) {
    if (other.id === target.id || other.id === attacker.id || other.down || other.hidden) continue;
    if (!rules.tokensGiveCover && !blocksLines(rules, attacker, other)) continue;
    const width = other.size === 1 ? WIDEST_SPACE : other.size;
    if (distanceToSegment(tokenCentre(grid, other), from, to) <= spread + width) between.push(other);
  }
  return between;
}

function blocksLines({ linesBlockedBy }: MapRules, attacker: End, other: Piece): boolean {
  return linesBlockedBy === "enemies" && isEnemy(attacker, other);
}

/** The best line from one token to another within `range` spaces. `others` may include them both. */
export function attackLine(
  ground: Ground,
  attacker: End,
  target: End,
  others: Iterable<Piece>,
  range: number,
): AttackLine {
  const pairs = pairsBetween(ground, attacker, target);
  const { distance } = pairs[0];
  if (distance > range + TOUCH) {
    return { result: "out-of-range", cover: 0, obstacle: undefined, distance, from: pairs[0].from, to: pairs[0].to };
  }

  const bodies: Body[] = [];
  for (const other of standingBetween(ground, attacker, target, others)) {
    bodies.push(bodyOf(ground, other, blocksLines(ground.rules, attacker, other)));
  }
  const near = trueHeight(ground, attacker);
  const far = trueHeight(ground, target);
  let along = pairs[0];
  let best = shotAlong(ground, along, near, far, bodies);
  // Between large tokens, the wall that stops one line stops most, and is far quicker to try alone.
  const wall =
    pairs.length > 1 && best.result === "blocked" && best.obstacle?.kind !== "token"
      ? ground.walls.get(best.obstacle?.id ?? "")?.wall
      : undefined;
  for (let i = 1; i < pairs.length; i++) {
    const pair = pairs[i];
    if (best.result === "clear" || pair.distance > range + TOUCH) break;
    if (wall && standsAcross(wall, pair.from, pair.to)) continue;
    const shot = shotAlong(ground, pair, near, far, bodies);
    if (!isBetterShot(shot, best)) continue;
    best = shot;
    along = pair;
  }
  return { result: best.result, cover: best.cover, obstacle: best.obstacle, distance, from: along.from, to: along.to };
}

/** From one height to another. Nobody stands between neighbours. */
function shotAlong(
  ground: Ground,
  { from, to, distance }: Pair,
  near: number,
  far: number,
  bodies: readonly Body[],
): Shot {
  const inTheWay = distance <= bandRange(ground.grid, "melee") + TOUCH ? [] : bodies;
  return traceShot(ground, { at: from, height: near }, { at: to, height: far }, inTheWay);
}
