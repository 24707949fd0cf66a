import { lengthBetween } from "../map/plane";
import { CostQueue } from "../tokens/cost-queue";
import { type Cells, DIRECTIONS } from "./cells";
import type { Likeness } from "./forest";
import { type Line, Skeleton } from "./skeleton";

// Lengths are in cells. A line's weight is the sum of its cells' strengths.

/** A crest is this strong, and has this share of the strength of anything close beside it. */
const STRONG = 0.35;
const CREST = 0.7;
const SHORTEST_SPUR = 6;
const LIGHTEST_SPUR = 7;
/** Lines round no more cells than this are one wall. */
const LARGEST_HOLE = 30;
/** The least weight of what hangs together, before gaps are bridged and after. */
const LIGHTEST_SPECK = 3;
const LIGHTEST_PART = 14;
/** The least mean strength. A line between two joints may be all that closes a room, so it needs less. */
const FAINTEST = { spur: 0.4, joined: 0.2 };
/** A part that stands alone outweighs this share of the usual strength, by this much. */
const ALONE = { share: 0.7, by: 2 };

/** What a cell of a bridge costs: always, where nothing looks like a wall, and there at right angles to the wall. */
const COSTS = { step: 3, unlike: 25, aside: 17.5 };
const DEAREST_BRIDGE = 22 * COSTS.unlike;
const LONGEST_BRIDGE = 90;
/** A bridge can't end on its own wall within this length. */
const OWN_WALL = 24;

/** What the GM has settled, as masks. */
export interface Settled {
  readonly drawn: Uint8Array;
  readonly struck: Uint8Array;
}

/** The crests of the likeness as lines, with their gaps bridged and their litter swept away. */
export function findLines(cells: Cells, likeness: Likeness, { drawn, struck }: Settled): Line[] {
  const strength = likeness.strength.map((value, cell) => (drawn[cell] ? 1 : struck[cell] ? 0 : value));
  const skeleton = crestsOf(cells, strength, likeness.direction);
  const weight = (line: readonly number[]): number => line.reduce((sum, cell) => sum + strength[cell], 0);
  const isDrawn = (line: readonly number[]): boolean => line.some((cell) => drawn[cell]);
  const isShort = (spur: Line): boolean => spur.length < SHORTEST_SPUR;
  const sweep = (least: (part: readonly number[]) => number): void => {
    for (const part of skeleton.parts()) if (weight(part) < least(part) && !isDrawn(part)) skeleton.remove(part);
  };
  const tidy = (isLitter: (spur: Line) => boolean): void => {
    skeleton.fillHoles(LARGEST_HOLE);
    skeleton.thin(strength);
    for (let pass = 0; pass < 2; pass++) {
      trimSpurs(skeleton, isLitter);
      skeleton.thin(strength);
    }
  };

  tidy(isShort);
  sweep(() => LIGHTEST_SPECK);
  bridgeGaps(skeleton, strength, struck);
  tidy((spur) => weight(spur) < LIGHTEST_SPUR && !isDrawn(spur.slice(2, -2)));
  for (const line of skeleton.lines()) {
    const isSpur = skeleton.isLoose(line[0]) || skeleton.isLoose(line[line.length - 1]);
    const isFaint = weight(line) < FAINTEST[isSpur ? "spur" : "joined"] * line.length;
    if (isFaint) skeleton.remove(line.slice(1, -1));
  }
  tidy(isShort);
  sweep(() => LIGHTEST_PART);
  const usual = weight(skeleton.all()) / skeleton.all().length;
  sweep((part) => ALONE.share * usual * part.length + ALONE.by);
  return skeleton.lines();
}

function crestsOf(cells: Cells, strength: Float32Array, direction: Uint8Array): Skeleton {
  const skeleton = new Skeleton(cells);
  const across = Array.from({ length: DIRECTIONS }, (_, each) =>
    [-3, -2, -1, 1, 2, 3].map((by) => cells.offset(each, 0, by)),
  );
  for (let cell = 0; cell < cells.count; cell++) {
    const own = strength[cell];
    if (own >= STRONG && across[direction[cell]].every((step) => own >= CREST * strength[cell + step]))
      skeleton.add(cell);
  }
  return skeleton;
}

/** Takes out the lines that are litter, among those that have one loose end. */
function trimSpurs(skeleton: Skeleton, isLitter: (spur: Line) => boolean): void {
  const spurs = skeleton.lines().flatMap((line) => {
    const [first, last] = [line[0], line[line.length - 1]].map((end) => skeleton.isLoose(end));
    const spur = first ? line : line.toReversed();
    return first !== last && skeleton.cells.inset(spur[0]) > 0 && isLitter(spur) ? [spur] : [];
  });
  for (const spur of spurs.sort((a, b) => a.length - b.length)) {
    // Of a fork at a line's end, one prong stays.
    if (skeleton.neighbours(spur[spur.length - 1]).length < 3) continue;
    skeleton.remove(spur.slice(0, -1));
  }
}

/** The cheapest first, each sought again, since one bridge may make another needless. */
function bridgeGaps(skeleton: Skeleton, strength: Float32Array, barred: Uint8Array): void {
  const ends = skeleton.all().filter((cell) => skeleton.isLoose(cell));
  const bridges = ends.flatMap((end) => bridgeFrom(end, skeleton, strength, barred) ?? []);
  for (const { path } of bridges.sort((a, b) => a.cost - b.cost)) {
    const bridge = skeleton.isLoose(path[0]) ? bridgeFrom(path[0], skeleton, strength, barred) : undefined;
    for (const cell of bridge?.path ?? []) skeleton.add(cell);
  }
}

/** The cheapest way on from a loose end to another line, or to the picture's edge. */
function bridgeFrom(
  end: number,
  skeleton: Skeleton,
  strength: Float32Array,
  barred: Uint8Array,
): { path: Line; cost: number } | undefined {
  const { cells } = skeleton;
  if (cells.inset(end) === 0) return undefined;
  const own = skeleton.reachedFrom(end, OWN_WALL);
  const isOwn = new Set(own);
  const [tip, behind] = [end, own[Math.min(6, own.length - 1)]].map((cell) => cells.place(cell));
  const heading = [0, 1].map((axis) => (tip[axis] - behind[axis]) / lengthBetween(tip, behind));
  const reached = new Map([[end, { cost: 0, from: end, steps: 0 }]]);
  const queue = new CostQueue();
  queue.restart(end, 0);
  for (let cell = queue.take(); cell !== 0; cell = queue.take()) {
    const { cost, steps } = reached.get(cell) ?? { cost: 0, steps: 0 };
    if (cost < queue.cost) continue;
    if (cell !== end && (skeleton.has[cell] || (cells.inset(cell) === 0 && cost <= DEAREST_BRIDGE / 2))) {
      const path = [cell];
      while (path[0] !== end) path.unshift(reached.get(path[0])?.from ?? end);
      return { path, cost };
    }
    if (steps === LONGEST_BRIDGE) continue;
    for (let side = 0; side < 8; side++) {
      const next = cell + cells.around[side];
      if (barred[next] || cells.inset(next) < 0 || isOwn.has(next)) continue;
      const [x, y] = [(next % cells.width) - tip[0], Math.floor(next / cells.width) - tip[1]];
      const ahead = (x * heading[0] + y * heading[1]) / Math.sqrt(x * x + y * y);
      if (ahead < -0.3) continue;
      const unlike = Math.max(0, 1 - strength[next] / STRONG);
      const total =
        cost +
        Math.round((side % 2 ? Math.SQRT2 : 1) * (COSTS.step + unlike * (COSTS.unlike + (1 - ahead) * COSTS.aside)));
      if (total > DEAREST_BRIDGE || total >= (reached.get(next)?.cost ?? Infinity)) continue;
      reached.set(next, { cost: total, from: cell, steps: steps + 1 });
      queue.add(next, total);
    }
  }
  return undefined;
}
