import type { Ground } from "../map/ground";
import { touchAlong } from "../map/plane";
import type { TerrainKind } from "../map/scene";
import type { Point, Space } from "../map/units";
import { footprint, isOnMap } from "./footprint";
import type { Piece } from "./piece";

export type Mover = Pick<Piece, "at" | "size" | "flying">;

// A cell's record has three bytes with a bit for each direction: the step is open; it costs a walker 2; it costs a
// flyer 2. The bit above them tells a record with no way out from one that hasn't been worked out.
const WALKING = 8;
const FLYING = 16;
const KNOWN = 1 << 24;

export function slows(terrain: TerrainKind | undefined, flying: boolean): boolean {
  return flying ? terrain === "darkness" : terrain !== undefined;
}

/** The steps that tokens of one size can make on a ground, worked out when first asked for and kept by the ground. */
export class Steps {
  /** Shift a record right by this much for the directions in which a step costs this token 2. */
  readonly slowShift: number;
  private readonly records: Int32Array;
  private readonly size: number;
  /** For a large token: the steps of each of its spaces, and those spaces as offsets from its anchor's cell. */
  private readonly single: Steps;
  private readonly body: readonly number[];

  constructor(
    readonly ground: Ground,
    { size, flying }: Omit<Mover, "at">,
  ) {
    const { grid, lattice } = ground;
    this.size = size;
    this.slowShift = flying ? FLYING : WALKING;
    this.records = ground.stepCache(size);
    this.single = size === 1 ? this : new Steps(ground, { size: 1, flying });
    this.body = footprint(grid, { at: [0, 0], size }).map((space) => lattice.cellOf(space) - lattice.cellOf([0, 0]));
  }

  /** Bit `d` is set if the step in direction `d` is open. */
  from(cell: number): number {
    return this.records[cell] || this.workOut(cell);
  }

  /** 1 or 2; 0 if the step is barred. */
  cost(cell: number, direction: number): number {
    const record = this.from(cell) >> direction;
    return record & 1 ? 1 + ((record >> this.slowShift) & 1) : 0;
  }

  /** Whether the token can stand here: on the grid, with no wall between two of its own spaces. */
  fits(at: Space): boolean {
    const { grid, lattice } = this.ground;
    if (!isOnMap(grid, { at, size: this.size })) return false;
    const anchor = lattice.cellOf(at);
    const own = new Set(footprint(grid, { at, size: this.size }).map((space) => lattice.cellOf(space)));
    return this.body.every((offset) => {
      const open = this.single.from(anchor + offset);
      return lattice.cellSteps.every((step, direction) => (open >> direction) & 1 || !own.has(anchor + offset + step));
    });
  }

  private workOut(cell: number): number {
    const { lattice } = this.ground;
    const open = this.size === 1 ? this.openToOne(lattice.spaceOf(cell)) : this.openToAll(cell);
    let record = KNOWN | open;
    for (let direction = 0; direction < lattice.cellSteps.length; direction++) {
      if (!((open >> direction) & 1)) continue;
      for (const offset of this.body) {
        const terrain = this.ground.terrainIn(cell + lattice.cellSteps[direction] + offset);
        if (slows(terrain, false)) record |= 1 << (WALKING + direction);
        if (slows(terrain, true)) record |= 1 << (FLYING + direction);
      }
    }
    this.records[cell] = record;
    return record;
  }

  private openToOne(space: Space): number {
    const { grid, walls } = this.ground;
    const from = grid.centre(space);
    const near = walls.inBox(from[0] - 1, from[1] - 1, from[0] + 1, from[1] + 1).filter((wall) => wall.stopsMovement);
    const inland = space[0] > 0 && space[1] > 0 && space[0] < grid.columns - 1 && space[1] < grid.rows - 1;
    let open = 0;
    for (let direction = 0; direction < grid.directions.length; direction++) {
      if (!inland && !grid.contains(grid.step(space, direction))) continue;
      const to: Point = [from[0] + grid.directions[direction][0], from[1] + grid.directions[direction][1]];
      if (near.every(({ wall }) => touchAlong(from, to, wall.from, wall.to) === undefined)) open |= 1 << direction;
    }
    return open;
  }

  private openToAll(cell: number): number {
    const { grid, lattice } = this.ground;
    const at = lattice.spaceOf(cell);
    if (!isOnMap(grid, { at, size: this.size })) return 0;
    let open = this.body.reduce((shared, offset) => shared & this.single.from(cell + offset), 0xff);
    for (let direction = 0; direction < grid.directions.length; direction++) {
      if ((open >> direction) & 1 && !this.fits(grid.step(at, direction))) open &= ~(1 << direction);
    }
    return open;
  }
}
