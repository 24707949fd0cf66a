import type { Ground } from "../map/ground";
import { lengthBetween, pointAlong } from "../map/plane";
import type { Point, Space } from "../map/units";
import { type Effort, UNMOVED, type Used } from "./budget";
import { heightUnder, isOnMap, tokenCentre } from "./footprint";
import { type Mover, Steps, slows } from "./steps";

/** One legal step (on a gridless scene, one leg), with what the move has taken by its end. */
export interface Stride extends Effort {
  readonly at: Space;
}

export interface Walk extends Effort {
  /** The path as far as it is legal. `cost` and `steps` are those of this part. */
  readonly strides: readonly Stride[];
  /** Why the next step can't be made, if the path goes on. */
  readonly barred?: "off-map" | "not-a-step" | "wall";
}

type Taken = Effort | NonNullable<Walk["barred"]>;

/** The shares of a leg's length at which it crosses from one unit square to the next, with both of its ends. */
function squareEdges(from: Point, to: Point): number[] {
  const shares = [0, 1];
  for (const axis of [0, 1]) {
    const far = Math.max(from[axis], to[axis]);
    for (let edge = Math.floor(Math.min(from[axis], to[axis])) + 1; edge < far; edge++) {
      shares.push((edge - from[axis]) / (to[axis] - from[axis]));
    }
  }
  return shares.sort((a, b) => a - b);
}

function takeLeg(ground: Ground, { size, flying }: Mover, start: Space, end: Space): Taken {
  const { grid } = ground;
  if (!isOnMap(grid, { at: end, size })) return "off-map";
  const from = tokenCentre(grid, { at: start, size });
  const to = tokenCentre(grid, { at: end, size });
  if (ground.crossings(from, to, (wall) => ground.stopsStep(wall, from)).length) return "wall";
  const edges = squareEdges(from, to);
  let slowed = 0;
  let climbed = 0;
  let height = heightUnder(ground, { at: start, size });
  const stepOnto = (at: Space): void => {
    const before = height;
    height = heightUnder(ground, { at, size });
    // The first space of a climb is paid for by the length that goes with it, as on a grid.
    climbed += Math.max(0, Math.abs(height - before) - 1);
  };
  for (let index = 1; index < edges.length; index++) {
    const share = (edges[index - 1] + edges[index]) / 2;
    const terrain = ground.terrainAt(grid.spaceAt(pointAlong(from, to, share)));
    if (slows(terrain, flying)) slowed += edges[index] - edges[index - 1];
    if (edges[index] > edges[index - 1]) stepOnto(pointAlong(start, end, share));
  }
  stepOnto(end);
  const length = lengthBetween(from, to);
  return { cost: length * (1 + slowed) + climbed, steps: length + climbed };
}

function takeStep(steps: Steps, { size }: Mover, from: Space, to: Space, diagonals: number): Taken {
  const { grid, lattice } = steps.ground;
  if (!grid.contains(from) || !isOnMap(grid, { at: to, size })) return "off-map";
  if (grid.distance(from, to) !== 1) return "not-a-step";
  const cell = lattice.cellOf(from);
  const direction = lattice.cellSteps.indexOf(lattice.cellOf(to) - cell);
  const record = steps.from(cell);
  if (!((record >> direction) & 1)) return "wall";
  const alternate = grid.diagonalExtra & 1;
  return {
    cost: steps.cost(record, cell, direction, diagonals & alternate),
    steps: Math.max(1, steps.climb(cell, direction)),
    diagonals: direction & alternate,
  };
}

/** Checks and costs a path: every space after the token's own, or every waypoint on a gridless scene. */
export function walkPath(ground: Ground, mover: Mover, path: readonly Space[], used: Used = UNMOVED): Walk {
  const steps = ground.grid.gridless ? undefined : new Steps(ground, mover);
  const strides: Stride[] = [];
  let cost = 0;
  let count = 0;
  let diagonals = 0;
  let from = mover.at;
  let barred: Walk["barred"];
  for (const at of path) {
    const taken = steps
      ? takeStep(steps, mover, from, at, (used.diagonals ?? 0) + diagonals)
      : takeLeg(ground, mover, from, at);
    if (typeof taken === "string") {
      barred = taken;
      break;
    }
    cost += taken.cost;
    count += taken.steps;
    diagonals += taken.diagonals ?? 0;
    strides.push({ at, cost, steps: count, diagonals: diagonals || undefined });
    from = at;
  }
  return { strides, cost, steps: count, diagonals: diagonals || undefined, barred };
}

/** In spaces, whatever lies in the way. */
export function lengthOfPath({ grid }: Ground, from: Space, path: readonly Space[]): number {
  let length = 0;
  for (let i = 0; i < path.length; i++) length += grid.distance(i === 0 ? from : path[i - 1], path[i]);
  return length;
}

/** Cuts a gridless path's legs into pieces no longer than a space, so that a walk can stop part of the way along. */
export function splitLegs(from: Space, path: readonly Space[]): Space[] {
  return path.flatMap((end, index) => {
    const start = index ? path[index - 1] : from;
    const pieces = Math.max(1, Math.ceil(lengthBetween(start, end)));
    return [...Array.from({ length: pieces - 1 }, (_, piece) => pointAlong(start, end, (piece + 1) / pieces)), end];
  });
}
