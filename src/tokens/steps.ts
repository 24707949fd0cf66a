import type { Ground } from "../map/ground";
import { touchAlong } from "../map/plane";
import type { TerrainKind } from "../map/scene";
import type { Point, Space } from "../map/units";
import type { PlacedWall } from "../map/wall-index";
import { footprint, isOnMap, tokenCentre } from "./footprint";
import type { Piece } from "./piece";

export type Mover = Pick<Piece, "at" | "size" | "flying">;

// A cell's record has three bytes with a bit for each direction: the step is open; it slows a walker; it slows a
// flyer. The bit above them tells a record with no way out from one that hasn't been worked out, and the next says
// that some step from it goes up or down.
const OPEN = 0xff;
const WALKING = 8;
const FLYING = 16;
const KNOWN = 1 << 24;
const UNEVEN = 1 << 25;

export function slows(terrain: TerrainKind | undefined, flying: boolean): boolean {
  return flying ? terrain === "darkness" : terrain !== undefined;
}

/** One of a token's spaces: its cell, counted from the anchor's, and the directions in which its own spaces lie. */
interface Part {
  readonly offset: number;
  readonly inward: number;
}

const ONE_PART: readonly Part[] = [{ offset: 0, inward: 0 }];

function partsOf({ grid, lattice }: Ground, size: number): Part[] {
  const spaces = footprint(grid, { at: [0, 0], size });
  const own = new Set(spaces.map(String));
  return spaces.map((space) => ({
    offset: lattice.cellOf(space) - lattice.cellOf([0, 0]),
    inward: grid.directions.reduce((bits, _, way) => bits | (Number(own.has(String(grid.step(space, way)))) << way), 0),
  }));
}

/** The steps that tokens of one size can make on a ground, worked out when first asked for and kept by the ground. */
export class Steps {
  /** Shift a record right by this much for the directions in which a step costs this token double. */
  private readonly slowShift: number;
  private readonly diagonalExtra: number;
  private readonly records: Int32Array;
  private readonly size: number;
  private readonly parts: readonly Part[];
  /** The steps of each part on its own. */
  private readonly single: Steps;

  constructor(
    readonly ground: Ground,
    { size, flying }: Omit<Mover, "at">,
  ) {
    this.size = size;
    this.slowShift = flying ? FLYING : WALKING;
    this.diagonalExtra = ground.grid.diagonalExtra;
    this.records = ground.stepCache(size);
    this.parts = size === 1 ? ONE_PART : partsOf(ground, size);
    this.single = size === 1 ? this : new Steps(ground, { size: 1, flying });
  }

  /** Bit `d` is set if the step in direction `d` is open. */
  from(cell: number): number {
    this.records[cell] ||= KNOWN | (this.size === 1 ? this.recordForOne(cell) : this.recordForAll(cell));
    return this.records[cell];
  }

  /** Of an open step in the cell's `record`. `odd` is 1 after an odd number of diagonal steps that alternate. */
  cost(record: number, cell: number, direction: number, odd: number): number {
    const length = 1 + (direction & ((this.diagonalExtra + odd) >> 1));
    const level = length << ((record >> (this.slowShift + direction)) & 1);
    return record & UNEVEN ? Math.max(level, this.climb(cell, direction)) : level;
  }

  /** How far a step goes up or down. */
  climb(cell: number, direction: number): number {
    return Math.abs(this.heightUnder(cell + this.ground.lattice.cellSteps[direction]) - this.heightUnder(cell));
  }

  /** Whether the token can stand here: on the grid, with no wall between two of its own spaces. */
  fits(at: Space): boolean {
    return this.isOnGrid(at) && this.isWhole(this.ground.lattice.cellOf(at));
  }

  private heightUnder(cell: number): number {
    let highest = -Infinity;
    for (const { offset } of this.parts) highest = Math.max(highest, this.ground.heightIn(cell + offset));
    return highest;
  }

  private isOnGrid(at: Space): boolean {
    const { size } = this;
    const { grid } = this.ground;
    const margin = Math.min(at[0], at[1], grid.columns - 1 - at[0], grid.rows - 1 - at[1]);
    return grid.contains(at) && (margin >= size - 1 || isOnMap(grid, { at, size }));
  }

  private isWhole(cell: number, single: Pick<Steps, "from"> = this.single): boolean {
    for (const { offset, inward } of this.parts) {
      if (inward && (single.from(cell + offset) & inward) !== inward) return false;
    }
    return true;
  }

  private recordForOne(cell: number, ignores?: (wall: PlacedWall) => boolean): number {
    const { grid, lattice, obstacles } = this.ground;
    const space = lattice.spaceOf(cell);
    const from = grid.centre(space);
    const near = obstacles
      .inBox(from[0] - 1, from[1] - 1, from[0] + 1, from[1] + 1)
      .filter((wall) => this.ground.stopsStep(wall, from) && !ignores?.(wall));
    const inland = space[0] > 0 && space[1] > 0 && space[0] < grid.columns - 1 && space[1] < grid.rows - 1;
    let record = 0;
    for (let direction = 0; direction < grid.directions.length; direction++) {
      if (!inland && !grid.contains(grid.step(space, direction))) continue;
      const to: Point = [from[0] + grid.directions[direction][0], from[1] + grid.directions[direction][1]];
      if (near.some(({ wall }) => touchAlong(from, to, wall.from, wall.to) !== undefined)) continue;
      const terrain = this.ground.terrainIn(cell + lattice.cellSteps[direction]);
      record |=
        (1 | (Number(slows(terrain, false)) << WALKING) | (Number(slows(terrain, true)) << FLYING)) << direction;
      if (this.climb(cell, direction) > 0) record |= UNEVEN;
    }
    return record;
  }

  /** The steps of each part, without the props that have been put on the token here: it may walk out of those. */
  private partStepsFrom(cell: number): Pick<Steps, "from"> {
    const { ground } = this;
    const stand = { at: ground.lattice.spaceOf(cell), size: this.size };
    if (this.isWhole(cell) && !ground.isBlockedAt(ground.grid.centre(stand.at))) return this.single;
    const middle = tokenCentre(ground.grid, stand);
    const across = footprint(ground.grid, stand)
      .flatMap((space) => ground.crossings(middle, ground.grid.centre(space), ({ prop }) => prop !== undefined))
      .map(({ wall }) => wall.prop);
    const isUnder = (wall: PlacedWall): boolean => across.includes(wall.prop) || !ground.stopsStep(wall, middle);
    return { from: (part) => this.recordForOne(part, isUnder) };
  }

  /** A step is open if it is open to every part and leaves the token whole, and slow if it is slow for any part. */
  private recordForAll(cell: number): number {
    const { lattice } = this.ground;
    if (!this.isOnGrid(lattice.spaceOf(cell))) return 0;
    const single = this.partStepsFrom(cell);
    let open = OPEN;
    let slow = 0;
    for (const { offset } of this.parts) {
      const record = single.from(cell + offset);
      open &= record;
      slow |= record & ~OPEN;
    }
    for (let direction = 0; direction < lattice.cellSteps.length; direction++) {
      if ((open >> direction) & 1 && !this.isWhole(cell + lattice.cellSteps[direction], single))
        open &= ~(1 << direction);
    }
    return open | slow;
  }
}
