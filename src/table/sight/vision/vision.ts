import { CELLS_PER_SPACE } from "../../../los/sight/cells";
import type { Fan } from "../../../los/sight/fan";
import { BEYOND_ANY_MAP, columnMiddle, rowMiddle } from "../../../los/sight/raster";
import { stepsWhere } from "../../../los/sight/steps";
import { common, united } from "../../../los/sight/stretches";
import {
  type Box,
  boxAround,
  boxBetween,
  clampTo,
  enclosing,
  grown,
  holds,
  mapBox,
  meet,
  overlap,
} from "../../../map/box";
import { lengthBetween, type Stretch, TOUCH } from "../../../map/plane";
import { lengthOf, type Segment, sideOf } from "../../../map/segments";
import type { Point } from "../../../map/units";
import type { PlacedWall } from "../../../map/wall-index";
import { isConcealed } from "../fog/layers";
import type { SceneSight } from "../scene-sight";
import type { Figure } from "./figures";
import { type Glow, inCircle } from "./lights";

/** Takes in the centres of the adjacent spaces, and no others, on every grid. */
const ADJACENT = 1.5;
/** This far from a wall, a point is in a cell that is judged on the same side of it. */
const CLEAR_OF_WALL = 0.75 / CELLS_PER_SPACE;

/** How far an eye has a line, needs no light, and is lit by a torch held there. */
export const RANGES = ["line", "sense", "torch"] as const;
export type Range = (typeof RANGES)[number];

/** What one eye sees, as light and darkness allow. It holds until the scene next changes. */
export class Vision {
  readonly token: string;
  readonly fan: Fan<PlacedWall>;
  /** The eye needs no light within this. */
  private readonly sense: number;
  /** The one that is held at this eye, on a dark scene. */
  private readonly torch?: Glow;
  private readonly dark: boolean;
  private bounds?: Box;

  /** A `fogged` vision is one that players get, so it stops at what the GM has concealed. */
  constructor(
    private readonly sight: SceneSight,
    observer: Figure,
    eye: Point,
    private readonly fogged: boolean,
  ) {
    this.fan = observer.fanFrom(eye);
    this.token = observer.traits.id;
    this.sense = Math.max(ADJACENT, observer.traits.darkvision + 0.5);
    this.dark = sight.dark;
    this.torch = this.dark ? observer.torchAt(eye) : undefined;
  }

  static allOf(sight: SceneSight, observer: Figure, fogged: boolean): Vision[] {
    return observer.eyes(sight.dark).map((eye) => new Vision(sight, observer, eye, fogged));
  }

  /** Holds all that it adds to the party's sight. */
  get box(): Box {
    if (!this.dark) return this.fan.box;
    this.bounds ??= overlap(this.fan.box, this.boxOfLit());
    return this.bounds;
  }

  radius(range: Range): number {
    return { line: BEYOND_ANY_MAP, sense: this.sense, torch: this.torch?.radius ?? 0 }[range];
  }

  /** Whether a light at this point would be seen. */
  hasLineTo(point: Point): boolean {
    const { fan } = this;
    if (!holds(fan.box, point) || !fan.sees(point)) return false;
    return !this.fogged || !isConcealed(this.sight.table, this.sight.scene, point);
  }

  sees(point: Point): boolean {
    if (!this.hasLineTo(point)) return false;
    if (lengthBetween(this.fan.eye, point) <= this.sense + TOUCH) return true;
    const { ground, lights } = this.sight;
    if (ground.terrainAt(ground.grid.spaceAt(point)) === "darkness") return false;
    return !this.dark || this.torch?.lights(point) || lights.lights(point, this.token);
  }

  /** The parts of a wall that the party is shown. Only its near face counts, if it is `opaque`. */
  along(wall: Segment, opaque: boolean): readonly Stretch[] {
    const { barring, ground } = this.sight;
    const stretches = this.litAlong(wall, opaque);
    if (stretches.length === 0 || !barring) return stretches;
    const away = (sideOf(wall, this.fan.eye) * CLEAR_OF_WALL) / lengthOf(wall);
    const [x, y] = [(wall.from[1] - wall.to[1]) * away, (wall.to[0] - wall.from[0]) * away];
    const inside = grown(mapBox(ground.grid), -CLEAR_OF_WALL);
    const clear = (at: Point): boolean => !this.isBarred(clampTo(inside, [at[0] + x + TOUCH, at[1] + y + TOUCH]));
    return common(stretches, stepsWhere(wall, this.box, clear));
  }

  private boxOfLit(): Box {
    const { fan, sense, torch, sight } = this;
    const own = boxAround(fan.eye, Math.max(sense, torch?.radius ?? 0) + TOUCH);
    const others = sight.lights.near(fan.box).filter((glow) => !glow.roving);
    return [...others, ...this.othersTorchesNear(fan.box)].reduce((all, { box }) => enclosing(all, box), own);
  }

  /** Those of the rest of the party, where they may show this eye more than their bearers. */
  private othersTorchesNear(box: Box): Glow[] {
    const { lights, barring } = this.sight;
    return barring ? lights.near(box).filter((glow) => glow.roving && glow !== lights.get(this.token)) : [];
  }

  private isBarred(point: Point): boolean {
    const { table, scene, darkness } = this.sight;
    if (isConcealed(table, scene, point)) return true;
    if (!darkness?.holds(point)) return false;
    const [column, row] = point.map((length) => Math.floor(length * CELLS_PER_SPACE));
    return lengthBetween(this.fan.eye, [columnMiddle(column), rowMiddle(row)]) > this.sense;
  }

  private litAlong(wall: Segment, opaque: boolean): readonly Stretch[] {
    const { eye } = this.fan;
    const stretches = this.fan.along(wall);
    if (!this.dark || stretches.length === 0) return stretches;
    const side = opaque ? sideOf(wall, eye) : 0;
    const lit = [
      ...inCircle(wall, eye, this.sense),
      ...this.sight.lights.along(wall, side),
      ...(this.torch?.along(wall, side) ?? []),
    ];
    for (const torch of this.othersTorchesNear(boxBetween(wall.from, wall.to))) lit.push(...torch.along(wall, side));
    return common(stretches, united(lit));
  }
}

/** Looks that lie together, so that a party spread over a large map doesn't work on all the ground between. */
export function inGroups(visions: readonly Vision[]): Vision[][] {
  const groups: { box: Box; visions: Vision[] }[] = [];
  for (const vision of visions) {
    const { box } = vision;
    const group = groups.find((other) => meet(other.box, box));
    if (group) {
      group.box = enclosing(group.box, box);
      group.visions.push(vision);
    } else groups.push({ box, visions: [vision] });
  }
  return groups.map((group) => group.visions);
}
