import { type Grid, spacesWithin } from "../../../map/grid";
import type { Ground } from "../../../map/ground";
import { lengthBetween, pointAlong } from "../../../map/plane";
import type { Point, Space } from "../../../map/units";

/** Spaces in the order in which they were added, each once. */
export class SpaceSet {
  private readonly spaces = new Map<string, Space>();

  constructor(spaces: Iterable<Space> = []) {
    this.addAll(spaces);
  }

  get size(): number {
    return this.spaces.size;
  }

  addAll(spaces: Iterable<Space>): void {
    for (const space of spaces) this.spaces.set(String(space), space);
  }

  has(space: Space): boolean {
    return this.spaces.has(String(space));
  }

  /** Takes in what is added meanwhile. */
  [Symbol.iterator](): Iterator<Space> {
    return this.spaces.values();
  }
}

/** Fine enough that a quick stroke skips no space. */
const STROKE_STEP = 0.25;

/** What a brush covers on its way from one point to another. `size` is its width in spaces. */
export function brushed(grid: Grid, from: Point, to: Point, size: number): Space[] {
  const steps = Math.ceil(lengthBetween(from, to) / STROKE_STEP);
  const path = new SpaceSet(
    Array.from({ length: steps + 1 }, (_, i) => grid.spaceAt(pointAlong(from, to, i / (steps || 1)))),
  );
  // A gridless scene measures by ruler, where half a space more rounds the brush out.
  const radius = (size - 1) / 2 + (grid.gridless ? 0.5 : 0);
  return [...path].flatMap((space) => spacesWithin(grid, space, radius));
}

/**
 * The spaces joined to `start` that are `alike`, as far as the walls of any kind, open doors included.
 * Undefined if there are more than `most`.
 */
export function filled(
  ground: Ground,
  start: Space,
  alike: (space: Space) => boolean,
  most: number,
): Space[] | undefined {
  const { grid } = ground;
  const region = new SpaceSet(grid.contains(start) ? [start] : []);
  for (const space of region) {
    if (region.size > most) return undefined;
    const joins = (next: Space): boolean =>
      (grid.hex || next[0] === space[0] || next[1] === space[1]) &&
      !region.has(next) &&
      alike(next) &&
      ground.crossings(grid.centre(space), grid.centre(next), ({ prop }) => prop === undefined).length === 0;
    region.addAll(grid.neighbours(space).filter(joins));
  }
  return [...region];
}
