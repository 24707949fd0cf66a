import type { Ground } from "../map/ground";
import { distanceToSegment } from "../map/plane";
import type { Wall } from "../map/scene";
import type { Space } from "../map/units";
import type { PlacedWall } from "../map/wall-index";
import { canReachDoor } from "../table/verdicts/door-reach";
import { tokenCentre } from "../tokens/footprint";
import { walkPath } from "../tokens/path";
import type { MapCache, Spot, Stop } from "./map-cache";

/** How far along a way a stop is. */
export interface Progress {
  readonly stop: Stop;
  readonly along: number;
  /** Whether the way's door can be opened from there. */
  readonly opens: boolean;
}

export function isShutDoor({ kind, open, locked }: Wall): boolean {
  return kind === "door" && !open && !locked;
}

/** The shut door that bars a step. */
function doorAcross(ground: Ground, from: Spot, to: Space): PlacedWall | undefined {
  const { size } = from;
  const [start, end] = [from.at, to].map((at) => tokenCentre(ground.grid, { at, size }));
  const span = size + 1;
  const away = ({ wall }: PlacedWall): number =>
    distanceToSegment(start, wall.from, wall.to) + distanceToSegment(end, wall.from, wall.to);
  return ground.walls
    .inBox(start[0] - span, start[1] - span, start[0] + span, start[1] + span)
    .filter(({ wall }) => isShutDoor(wall) && canReachDoor(ground, from, wall))
    .sort((a, b) => away(a) - away(b) || (a.id < b.id ? -1 : 1))[0];
}

/** A way to a goal, through any doors that can be opened. */
export class Way {
  readonly cost: number;
  /** From its start, as far as the first shut door. */
  readonly open: readonly Spot[];
  readonly door: PlacedWall | undefined;
  /** By the stops, and then by how many of the way's spots count. */
  private readonly ranked = new Map<readonly Stop[], Progress[][]>();

  constructor(
    private readonly map: MapCache,
    from: Spot,
    private readonly flying: boolean,
    private readonly goal: Spot,
    { path, cost }: { readonly path: readonly Space[]; readonly cost: number },
  ) {
    const { size, elevation } = from;
    const open = [from];
    for (const { at } of walkPath(map.ground, { at: from.at, size, flying }, path).strides) {
      open.push(map.spotOf({ at, size, elevation }));
    }
    const beyond = path.at(open.length - 1);
    this.cost = cost;
    this.open = open;
    this.door = beyond && doorAcross(map.ground, open[open.length - 1], beyond);
  }

  /** Those of the stops that are on the way's first `count` spots or next to them, the farthest along first. */
  progressOf(stops: readonly Stop[], count: number): readonly Progress[] {
    return this.ranked.get(stops)?.[count] ?? this.rank(stops, count);
  }

  private rank(stops: readonly Stop[], count: number): readonly Progress[] {
    const known = this.ranked.get(stops) ?? [];
    const found: Progress[] = [];
    for (const stop of stops) {
      const opens =
        count === this.open.length && !!this.door && canReachDoor(this.map.ground, stop.spot, this.door.wall);
      const along = opens ? count : this.along(stop.spot, count);
      if (along !== undefined) found.push({ stop, along, opens });
    }
    known[count] = found.sort((a, b) => b.along - a.along);
    this.ranked.set(stops, known);
    this.map.size += found.length;
    return found;
  }

  private along(spot: Spot, count: number): number | undefined {
    const { open, goal, map } = this;
    const climb = this.flying ? Math.abs(spot.height - goal.height) : 0;
    for (let i = count - 1; i >= 0; i--) {
      const off = Math.max(Math.abs(spot.at[0] - open[i].at[0]), Math.abs(spot.at[1] - open[i].at[1]));
      if (off === 0) return i - climb;
      if (off <= 1 && map.isStep(spot, open[i])) return i - 1.25 - climb;
    }
    return undefined;
  }
}
