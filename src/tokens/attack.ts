import { type Body, isBetterShot, type Shot, standsAcross, traceShot } from "../los/line";
import type { Ground } from "../map/ground";
import { distanceToSegment, lengthBetween, stretchInCircle, stretchInPolygon, TOUCH } from "../map/plane";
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

interface Pair {
  readonly from: Point;
  readonly to: Point;
  readonly distance: number;
}

/** Every line from a space of one token to a space of the other, shortest first. */
function pairsBetween(ground: Ground, attacker: Piece, target: Piece): Pair[] {
  const { grid } = ground;
  if (grid.gridless) {
    const distance = tokenDistance(ground, attacker, target);
    return [{ from: tokenCentre(grid, attacker), to: tokenCentre(grid, target), distance }];
  }
  const rise = Math.abs(trueHeight(ground, attacker) - trueHeight(ground, target));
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
  const solid = { kind: "token", id: piece.id, bottom, top: bottom + 1, blocks } as const;
  if (grid.gridless) {
    const centre = tokenCentre(grid, piece);
    const stretches: Body["stretches"] = (from, to) =>
      [stretchInCircle(from, to, centre, piece.size / 2)].filter((stretch) => stretch !== undefined);
    return { ...solid, stretches };
  }
  const outlines = footprint(grid, piece).map(grid.corners);
  const stretches: Body["stretches"] = (from, to) =>
    outlines.map((corners) => stretchInPolygon(from, to, corners)).filter((stretch) => stretch !== undefined);
  return { ...solid, stretches };
}

/** The standing tokens that block or cover, and are near enough to the line to matter. */
function bodiesBetween(ground: Ground, attacker: Piece, target: Piece, others: Iterable<Piece>): Body[] {
  const { grid, rules } = ground;
  const from = tokenCentre(grid, attacker);
  const to = tokenCentre(grid, target);
  const spread = Math.max(attacker.size, target.size) - 1;
  const bodies: Body[] = [];
  for (const other of others) {
    if (other.id === target.id || other.id === attacker.id || other.down || other.hidden) continue;
    const blocks = rules.linesBlockedBy === "enemies" && isEnemy(attacker, other);
    if (!blocks && !rules.tokensGiveCover) continue;
    if (distanceToSegment(tokenCentre(grid, other), from, to) > spread + other.size) continue;
    bodies.push(bodyOf(ground, other, blocks));
  }
  return bodies;
}

/** The best line from one token to another within `range` spaces. `others` may include them both. */
export function attackLine(
  ground: Ground,
  attacker: Piece,
  target: Piece,
  others: Iterable<Piece>,
  range: number,
): AttackLine {
  const { grid } = ground;
  const pairs = pairsBetween(ground, attacker, target);
  const [shortest] = pairs;
  if (shortest.distance > range + TOUCH) return { ...shortest, result: "out-of-range", cover: 0 };

  const bodies = bodiesBetween(ground, attacker, target, others);
  const shoot = ({ from, to, distance }: Pair): Shot & Omit<Pair, "distance"> => {
    const inTheWay = distance <= bandRange(grid, "melee") + TOUCH ? [] : bodies;
    const start = { at: from, height: trueHeight(ground, attacker) };
    return { from, to, ...traceShot(ground, start, { at: to, height: trueHeight(ground, target) }, inTheWay) };
  };
  let best = shoot(shortest);
  // Between large tokens, the wall that stops one line stops most, and is far quicker to try alone.
  const wall =
    best.result === "blocked" && best.obstacle?.kind !== "token"
      ? ground.walls.get(best.obstacle?.id ?? "")?.wall
      : undefined;
  for (const pair of pairs.slice(1)) {
    if (best.result === "clear" || pair.distance > range + TOUCH) break;
    if (wall && standsAcross(wall, pair.from, pair.to)) continue;
    const shot = shoot(pair);
    if (isBetterShot(shot, best)) best = shot;
  }
  return { ...best, distance: shortest.distance };
}
