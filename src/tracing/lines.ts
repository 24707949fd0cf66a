import { lengthBetween } from "../map/plane";
import { CostQueue } from "../tokens/cost-queue";
import type { Cells } from "./cells";
import type { Likeness } from "./forest";
import { type Line, Skeleton } from "./skeleton";

const STRONG = 0.35;
const CREST = 0.8;
const SPUR = 5;
const SPECK = 3;
/** What a step over ground with no likeness to a wall costs is 1; a bridge may cost this much. */
const BRIDGE_COST = 14;
const STEP_COST = 0.12;
const LONGEST_BRIDGE = 90;
const SMALLEST_PART = 14;
const WEAK_SPUR = 7;
const ROOT = 1;
const FAINT_SPUR = 0.4;
const FAINT = 0.2;
const PART_SHARE = 0.7;
const PART_EXCESS = 2;

/** What the GM has settled, as masks. */
export interface Settled {
  readonly drawn: Uint8Array;
  readonly struck: Uint8Array;
}

/** The crests of the likeness as lines, with their gaps bridged and their litter swept away. */
export function findLines(cells: Cells, likeness: Likeness, settled: Settled): Skeleton {
  const strength = likeness.strength.map((value, cell) => (settled.drawn[cell] ? 1 : settled.struck[cell] ? 0 : value));
  const skeleton = new Skeleton(cells);
  const across = Array.from({ length: 8 }, (_, direction) =>
    [-3, -2, -1, 1, 2, 3].map((by) => cells.offset(direction, 0, by)),
  );
  for (let cell = 0; cell < cells.count; cell++) {
    if (strength[cell] < STRONG) continue;
    if (across[likeness.direction[cell]].every((step) => strength[cell] >= CREST * strength[cell + step]))
      skeleton.add(cell);
  }
  const weight = (line: readonly number[]): number => line.reduce((sum, cell) => sum + strength[cell], 0);
  const isDrawn = (line: readonly number[]): boolean => line.some((cell) => settled.drawn[cell]);
  const sweep = (least: number): void => {
    for (const part of skeleton.parts()) {
      if (weight(part) < least && !isDrawn(part)) for (const cell of part) skeleton.remove(cell);
    }
  };
  const tidy = (isLitter: (spur: Line) => boolean): void => {
    skeleton.thin(strength);
    openLoops(skeleton, weight);
    for (let pass = 0; pass < 2; pass++) {
      trimSpurs(skeleton, isLitter);
      skeleton.thin(strength);
    }
  };
  tidy((spur) => spur.length <= SPUR);
  sweep(SPECK);
  const ends = skeleton.all().filter((cell) => skeleton.isLoose(cell));
  const bridges = ends.flatMap((end) => bridgeFrom(end, skeleton, strength, settled.struck) ?? []);
  // The cheapest first, each sought again, since one bridge may make another needless.
  for (const { path } of bridges.sort((a, b) => a.cost - b.cost)) {
    const bridge = skeleton.isLoose(path[0]) ? bridgeFrom(path[0], skeleton, strength, settled.struck) : undefined;
    for (const cell of bridge?.path ?? []) skeleton.add(cell);
  }
  tidy((spur) => weight(spur) < WEAK_SPUR && !isDrawn(spur.slice(2, -2)));
  // A faint line between two joints may be all that closes a room, so only the faintest of those go.
  for (const line of skeleton.lines()) {
    const isSpur = skeleton.isLoose(line[0]) || skeleton.isLoose(line[line.length - 1]);
    if (weight(line) < (isSpur ? FAINT_SPUR : FAINT) * line.length)
      for (const cell of line.slice(1, -1)) skeleton.remove(cell);
  }
  tidy((spur) => spur.length <= SPUR);
  sweep(SMALLEST_PART);
  const parts = skeleton.parts();
  const usual = weight(skeleton.all()) / skeleton.all().length;
  for (const part of parts) {
    if (weight(part) - PART_SHARE * usual * part.length < PART_EXCESS && !isDrawn(part))
      for (const cell of part) skeleton.remove(cell);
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
    for (const cell of spur.slice(0, -1)) skeleton.remove(cell);
  }
}

const SMALLEST_LOOP = 14;

/** Where two short lines join the same two joints, they are one wall, and the weaker goes. */
function openLoops(skeleton: Skeleton, weight: (line: Line) => number): void {
  const between = new Map<string, Line>();
  for (const line of skeleton.lines()) {
    if (line.length > SMALLEST_LOOP) continue;
    const [first, last] = [line[0], line[line.length - 1]];
    const key = String([Math.min(first, last), Math.max(first, last)]);
    const twin = between.get(key);
    const weaker =
      first === last ? line : twin && (weight(twin) / twin.length < weight(line) / line.length ? twin : line);
    if (weaker !== line) between.set(key, line);
    for (const cell of weaker?.slice(1, -1) ?? []) skeleton.remove(cell);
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
  const own = skeleton.reachedFrom(end, 24);
  const isOwn = new Set(own);
  const [tip, behind] = [end, own[Math.min(6, own.length - 1)]].map((cell) => cells.place(cell));
  const heading = [0, 1].map((axis) => (tip[axis] - behind[axis]) / lengthBetween(tip, behind));
  const reached = new Map([[end, { cost: 0, from: end, steps: 0 }]]);
  const queue = new CostQueue();
  queue.restart(end, 0);
  for (let cell = queue.take(); cell !== 0; cell = queue.take()) {
    const { cost, steps } = reached.get(cell) ?? { cost: 0, steps: 0 };
    if (cost < queue.cost) continue;
    if (cell !== end && (skeleton.has[cell] || cells.inset(cell) === 0)) {
      const path = [cell];
      while (path[0] !== end) path.unshift(reached.get(path[0])?.from ?? end);
      return { path, cost };
    }
    if (steps === LONGEST_BRIDGE) continue;
    for (let side = 0; side < 8; side++) {
      const next = cell + cells.around[side];
      if (barred[next] || isOwn.has(next)) continue;
      const [x, y] = [(next % cells.width) - tip[0], Math.floor(next / cells.width) - tip[1]];
      const ahead = (x * heading[0] + y * heading[1]) / Math.sqrt(x * x + y * y);
      if (ahead < -0.3) continue;
      const unlike = Math.max(0, 1 - strength[next] / STRONG) ** ROOT;
      const total =
        cost + Math.round(GRAIN * (side % 2 ? Math.SQRT2 : 1) * (STEP_COST + unlike * (1 + (1 - ahead) * ASIDE)));
      if (total > GRAIN * BRIDGE_COST || total >= (reached.get(next)?.cost ?? Infinity)) continue;
      reached.set(next, { cost: total, from: cell, steps: steps + 1 });
      queue.add(next, total);
    }
  }
  return undefined;
}
const ASIDE = 0.7;
const GRAIN = 25;
