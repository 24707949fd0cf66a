import { addTo } from "../collections";
import { spacesWithin } from "../map/grid";
import { Ground } from "../map/ground";
import { samePoint, TOUCH } from "../map/plane";
import type { Space } from "../map/units";
import { attackLine, type End } from "../tokens/attack";
import { judgeBudget, type Used } from "../tokens/budget";
import { type RaisedStand, trueHeight } from "../tokens/distance";
import { isOnMap } from "../tokens/footprint";
import { walkPath } from "../tokens/path";
import { Router } from "../tokens/route";
import { freeToStop } from "../tokens/standing";
import { Steps } from "../tokens/steps";
import { Blasts } from "./blasts";
import { isShutDoor, Way } from "./way";

/** Where a token of some size may stand. A map cache has one object for each. */
export interface Spot extends RaisedStand {
  readonly index: number;
  readonly height: number;
  /** To other spots, by their index. A line is the same from both its ends. */
  readonly lines: Line[];
  /** Whether it is a step from here to each neighbour. */
  readonly steps: Map<Spot, boolean>;
  /** By the spots of those who bar the way. */
  readonly reaches: Map<string, Reach[]>;
  readonly ways: Map<number, Way | undefined>;
  doorway?: boolean;
}

/** Some stops, and all of a walker that they follow from. */
interface Reach {
  readonly flying: boolean;
  readonly left: number;
  /** Past 1, there is no free step. */
  readonly steps: number;
  readonly oddDiagonals: number;
  readonly elevation: number;
  readonly stops: readonly Stop[];
}

/** An attack line, as if no other token stood near it. */
export interface Line {
  readonly distance: number;
  readonly blocked: boolean;
  readonly cover: number;
}

/** A spot that the rest of a turn can take a token to. */
export interface Stop {
  readonly spot: Spot;
  readonly cost: number;
  path?: readonly Space[];
}

/** What is left of a token's move, and who it may not pass through. */
export interface Walker {
  readonly from: Spot;
  readonly flying: boolean;
  readonly rate: number;
  readonly used: Used;
  readonly barring: readonly Spot[];
}

/** However fast a token is, no more of the map than this is weighed for one move. */
const FARTHEST = 30;
/** With no way to a foe's own space, one is sought to the places this near that have a line to it. */
const NEAR = 12;
/** A spot takes about as much room as so many answers. */
const SPOT_SIZE = 10;

/** A token that stands on a spot, and is of no side. */
function endOn({ at, size, elevation }: Spot, id: string): End {
  return { id, side: "", at, size, elevation };
}

/** Answers about one map, each worked out once. It holds for as long as the ground, its doors included, is the same. */
export class MapCache {
  /** How many answers it holds. */
  size = 0;
  readonly blasts = new Blasts(this);
  private readonly spots = new Map<number | string, Spot>();
  /** Those of one space on the ground, by its cell. */
  private readonly usualSpots: Spot[] = [];
  /** On a grid there are few that differ, and sharing them keeps them near to hand. */
  private readonly lines = new Map<number, Line>();
  private opened?: Ground;

  constructor(readonly ground: Ground) {}

  spotOf({ at, size, elevation }: RaisedStand): Spot {
    const { grid, lattice } = this.ground;
    const isUsual = size === 1 && elevation === 0 && !grid.gridless;
    if (!isUsual) return this.anySpot(at, size, elevation);
    const cell = lattice.cellOf(at);
    this.usualSpots[cell] ??= this.anySpot(at, size, elevation);
    return this.usualSpots[cell];
  }

  private anySpot(at: Space, size: number, elevation: number): Spot {
    const { ground, spots } = this;
    const key = ground.grid.gridless
      ? `${at} ${size} ${elevation}`
      : (elevation * 16 + size) * ground.lattice.cells + ground.lattice.cellOf(at);
    let spot = spots.get(key);
    if (!spot) {
      const height = trueHeight(ground, { at, size, elevation });
      spot = {
        at,
        size,
        elevation,
        height,
        index: spots.size,
        lines: [],
        steps: new Map(),
        reaches: new Map(),
        ways: new Map(),
        doorway: undefined,
      };
      spots.set(key, spot);
      this.size += SPOT_SIZE;
    }
    return spot;
  }

  line(from: Spot, to: Spot): Line {
    return to.lines[from.index] ?? this.trace(from, to);
  }

  /** Whether nothing that stops a walker lies between two neighbours. */
  isStep(from: Spot, to: Spot): boolean {
    let open = from.steps.get(to);
    if (open === undefined) {
      open = !walkPath(this.ground, { at: from.at, size: from.size, flying: false }, [to.at]).barred;
      from.steps.set(to, open);
    }
    return open;
  }

  /** Whether the spaces round a spot have no short way to each other but through it. */
  isDoorway(spot: Spot): boolean {
    spot.doorway ??= spot.size === 1 && this.divides(spot.at);
    return spot.doorway;
  }

  /** The token's own spot comes first. Other tokens may hold the rest. */
  stopsOf(walker: Walker, elevation = walker.from.elevation): readonly Stop[] {
    const { from, flying, rate, used, barring } = walker;
    let key = "";
    for (const { index } of barring) key += ` ${index}`;
    const left = Math.max(0, rate - used.spent);
    const steps = Math.min(1, used.steps);
    const oddDiagonals = (used.diagonals ?? 0) & 1;
    for (const each of from.reaches.get(key) ?? []) {
      const asFar = each.left === left && each.steps === steps && each.oddDiagonals === oddDiagonals;
      if (asFar && each.flying === flying && each.elevation === elevation) return each.stops;
    }
    const stops = this.findStops(walker, elevation);
    addTo(from.reaches, key, { flying, left, steps, oddDiagonals, elevation, stops });
    this.size += stops.length;
    return stops;
  }

  pathTo(walker: Walker, stop: Stop): readonly Space[] {
    const { from, used } = walker;
    const isStep = stop.cost > walker.rate - used.spent && this.ground.grid.distance(from.at, stop.spot.at) === 1;
    // A free step is made straight, even where a way round is cheaper.
    stop.path ??= isStep ? [stop.spot.at] : (this.routerFor(walker).route(from.at, stop.spot.at, used)?.path ?? []);
    return stop.path;
  }

  /** Another path to a stop, which keeps to the spots that are `safe`, if the turn can pay for one. */
  detour(walker: Walker, { spot }: Stop, safe: (spot: Spot) => boolean): readonly Space[] | undefined {
    const { from, rate, used } = walker;
    if (this.ground.grid.gridless) return undefined;
    const near = (at: Space): boolean => this.ground.grid.distance(from.at, at) <= rate - used.spent;
    const through = (at: Space): boolean =>
      near(at) && safe(this.spotOf({ at, size: from.size, elevation: from.elevation }));
    const route = this.routerFor(walker, through).route(from.at, spot.at, used);
    return route && route.cost <= rate - used.spent ? route.path : undefined;
  }

  /** The cheapest way to a goal's own space or, if there is none, to the nearest with a line to it within `range`. */
  wayTo(from: Spot, flying: boolean, goal: Spot, range: number): Way | undefined {
    const key = (goal.index * 2 + Number(flying)) * 1024 + Math.min(range, 1023);
    if (!from.ways.has(key)) from.ways.set(key, this.findWay(from, flying, goal, range));
    return from.ways.get(key);
  }

  private findWay(from: Spot, flying: boolean, goal: Spot, range: number): Way | undefined {
    const ground = this.withDoorsOpen();
    const router = new Router(ground, { size: from.size, flying });
    const [start, end] = [this.wholeSpace(from.at), this.wholeSpace(goal.at)];
    let way = router.route(start, end);
    if (!way) {
      const around = spacesWithin(ground.grid, end, Math.min(range, NEAR) + from.size + goal.size);
      const lines = around.map((at) => ({
        at,
        ...this.line(this.spotOf({ at, size: from.size, elevation: goal.elevation }), goal),
      }));
      for (const { at, blocked, distance } of lines.sort((a, b) => a.distance - b.distance)) {
        way ??= blocked || distance > range + TOUCH ? undefined : router.route(start, at);
      }
    }
    this.size += 1 + (way?.path.length ?? 0);
    return way && new Way(this, from, flying, goal, way);
  }

  private trace(from: Spot, to: Spot): Line {
    const { distance, result, cover } = attackLine(this.ground, endOn(from, "a"), endOn(to, "b"), [], Infinity);
    const blocked = result === "blocked";
    const key = blocked ? -1 - distance : distance * 64 + cover;
    const line = this.lines.get(key) ?? { distance, blocked, cover };
    if (!this.ground.grid.gridless) this.lines.set(key, line);
    to.lines[from.index] = line;
    from.lines[to.index] = line;
    this.size++;
    return line;
  }

  private divides(at: Space): boolean {
    const { lattice } = this.ground;
    const steps = new Steps(this.withDoorsOpen(), { size: 1, flying: false });
    const around = this.nextTo(steps, lattice.cellOf(this.wholeSpace(at)));
    const joined = around.slice(0, 1);
    for (let i = 0; i < joined.length && joined.length < around.length; i++) {
      for (const other of this.nextTo(steps, joined[i])) {
        if (around.includes(other) && !joined.includes(other)) joined.push(other);
      }
    }
    return joined.length < around.length;
  }

  private nextTo(steps: Steps, cell: number): number[] {
    const { cellSteps } = this.ground.lattice;
    const cells: number[] = [];
    for (let direction = 0; direction < cellSteps.length; direction++) {
      if ((steps.from(cell) >> direction) & 1) cells.push(cell + cellSteps[direction]);
    }
    return cells;
  }

  private wholeSpace(at: Space): Space {
    return [Math.round(at[0]), Math.round(at[1])];
  }

  private routerFor({ from, flying, barring }: Walker, through?: (at: Space) => boolean): Router {
    const isOpen = barring.length > 0 ? freeToStop(this.ground.grid, from, barring) : undefined;
    const both = isOpen && through && ((at: Space): boolean => isOpen(at) && through(at));
    return new Router(this.ground, { size: from.size, flying }, both ?? isOpen ?? through);
  }

  private findStops(walker: Walker, elevation: number): Stop[] {
    const { from, rate, used } = walker;
    const rise = Math.abs(elevation - from.elevation);
    const most = Math.min(rate, used.spent + FARTHEST);
    const reached = this.ground.grid.gridless
      ? this.straightReach(walker, most)
      : this.routerFor(walker).reach(from.at, most, used);
    const stops: Stop[] = [];
    for (const { at, cost } of reached) {
      if (rise > 0 && Math.max(cost, rise) > most - used.spent) continue;
      const spot = this.spotOf({ at, size: from.size, elevation });
      stops.push({ spot, cost: Math.max(cost, rise), path: undefined });
    }
    return stops;
  }

  /** With no grid, a move is one straight leg, to a whole square. */
  private straightReach({ from, flying, used }: Walker, rate: number): { at: Space; cost: number }[] {
    const { ground } = this;
    const reached = [{ at: from.at, cost: 0 }];
    for (const at of spacesWithin(ground.grid, from.at, Math.max(1, rate - used.spent))) {
      if (samePoint(at, from.at) || !isOnMap(ground.grid, { at, size: from.size })) continue;
      const walk = walkPath(ground, { at: from.at, size: from.size, flying }, [at]);
      if (!walk.barred && judgeBudget(rate, used, walk).result !== "too-far") reached.push({ at, cost: walk.cost });
    }
    return reached;
  }

  /** The ground on which ways are found: it has a grid, and no door that anyone can open. */
  private withDoorsOpen(): Ground {
    if (this.opened) return this.opened;
    const { ground } = this;
    const { grid, lattice } = ground;
    const walls = [...ground.obstacles.all()].filter(({ wall, stopsMovement }) => stopsMovement && !isShutDoor(wall));
    const rules = grid.gridless ? { ...ground.rules, diagonals: "alternating" as const } : ground.rules;
    this.opened = new Ground({ ...grid, kind: grid.gridless ? "square" : grid.kind }, rules);
    for (const { id, wall } of walls) this.opened.setWall(id, wall);
    for (let row = 0; row < grid.rows; row++) {
      for (let column = 0; column < grid.columns; column++) {
        const cell = lattice.cellAt(column, row);
        const [kind, height] = [ground.terrainIn(cell), ground.heightIn(cell)];
        if (kind || height) this.opened.paint({ at: [column, row], kind, height });
      }
    }
    return this.opened;
  }
}
