import { CELLS_PER_SPACE, Cells } from "../../../los/sight/cells";
import { addStroke, fillPolygons } from "../../../los/sight/raster";
import { stepsWhere } from "../../../los/sight/steps";
import { common, united, without } from "../../../los/sight/stretches";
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
import { lengthBetween, type Stretch, stretchInCircle, TOUCH } from "../../../map/plane";
import { lengthOf, offsetOf, type Segment } from "../../../map/segments";
import type { Point } from "../../../map/units";
import { concealedIn, isConcealed } from "../fog/layers";
import type { SceneSight } from "../sight-index";
import type { FieldOfView, Figure } from "./figures";
import type { Glow } from "./lights";

/** Takes in the centres of the adjacent spaces, and no others, on every grid. */
const ADJACENT = 1.5;
/** This far from a wall, a point is in a cell that is judged on the same side of it. */
const CLEAR_OF_WALL = 0.75 / CELLS_PER_SPACE;

function inCircle({ from, to }: Segment, centre: Point, radius: number): readonly Stretch[] {
  const stretch = stretchInCircle(from, to, centre, radius);
  return stretch ? [stretch] : [];
}

interface SeenGround {
  readonly cells: Cells;
  readonly glimpsed: Cells;
  /** Concealed by the GM, or under darkness. */
  readonly barred?: Cells;
}

/** What one eye sees, as light and darkness allow. It holds until the scene next changes. */
export class Vision {
  readonly token: string;
  /** Holds all that is seen. */
  readonly box: Box;
  private readonly eye: Point;
  /** The eye needs no light within this. */
  private readonly sense: number;
  /** The lights that may matter, on a dark scene. */
  private readonly glows?: Glow[];
  private found?: SeenGround;

  private constructor(
    private readonly sight: SceneSight,
    { traits, glow }: Figure,
    readonly field: FieldOfView,
    private readonly fogged: boolean,
  ) {
    const { eye, box } = field.fan;
    this.token = traits.id;
    this.eye = eye;
    this.sense = Math.max(ADJACENT, traits.darkvision + 0.5);
    this.glows = sight.dark ? [...(glow ? [glow] : []), ...sight.lights.near(box, traits.id)] : undefined;
    const lit = this.glows?.reduce((all, other) => enclosing(all, other.box), boxAround(eye, this.sense + TOUCH));
    this.box = overlap(box, lit ?? box);
  }

  /** A `fogged` vision is one that players get, so it stops at what the GM has concealed. */
  static allOf(sight: SceneSight, observer: Figure, fogged: boolean): Vision[] {
    return observer.fields.map((field) => new Vision(sight, observer, field, fogged));
  }

  /** Whether a light at this point would be seen. */
  hasLineTo(point: Point): boolean {
    const { fan } = this.field;
    if (!holds(fan.box, point) || !fan.sees(point)) return false;
    return !this.fogged || !isConcealed(this.sight.table, this.sight.scene, point);
  }

  sees(point: Point): boolean {
    if (!this.hasLineTo(point)) return false;
    if (lengthBetween(this.eye, point) <= this.sense + TOUCH) return true;
    const { ground } = this.sight;
    if (ground.terrainAt(ground.grid.spaceAt(point)) === "darkness") return false;
    return this.glows?.some((glow) => glow.lights(point)) ?? true;
  }

  /** The ground that is seen, and the darkness that is seen as darkness. It must not be changed. */
  get glimpsed(): Cells {
    return this.seen.glimpsed;
  }

  /** It must not be changed. */
  get cells(): Cells {
    return this.seen.cells;
  }

  /** Whether nothing but walls limits it, so that its polygon gives nothing away. */
  get unhindered(): boolean {
    return !this.glows && !this.seen.barred?.meets(this.field.cells);
  }

  /** The parts of a wall that are seen. Only its near face counts, if it is `opaque`. */
  along(wall: Segment, opaque: boolean): readonly Stretch[] {
    let stretches = this.field.fan.along(wall);
    if (stretches.length === 0) return stretches;
    const side = offsetOf(wall, this.eye);
    if (this.glows) stretches = this.litAlong(wall, stretches, opaque ? side : 0, this.glows);
    const { barred } = this.seen;
    if (!barred || stretches.length === 0) return stretches;
    const away = (side < -TOUCH ? -CLEAR_OF_WALL : side > TOUCH ? CLEAR_OF_WALL : 0) / lengthOf(wall);
    const [x, y] = [(wall.from[1] - wall.to[1]) * away, (wall.to[0] - wall.from[0]) * away];
    const inside = grown(mapBox(this.sight.ground.grid), -CLEAR_OF_WALL);
    const clear = (at: Point): boolean => !barred.holds(clampTo(inside, [at[0] + x + TOUCH, at[1] + y + TOUCH]));
    return common(stretches, stepsWhere(wall, this.box, clear));
  }

  /** Those of these parts of a wall that are lit on one side. */
  private litAlong(
    wall: Segment,
    stretches: readonly Stretch[],
    side: number,
    glows: readonly Glow[],
  ): readonly Stretch[] {
    const box = boxBetween(wall.from, wall.to);
    let lit = inCircle(wall, this.eye, this.sense);
    for (const glow of glows) {
      // Light on a wall's far face shows nothing.
      if (!meet(glow.box, box) || offsetOf(wall, glow.at) * side < -TOUCH) continue;
      const near = inCircle(wall, glow.at, glow.radius);
      const more = near.length > 0 ? common(near, glow.fan.along(wall)) : near;
      if (more.length === 0) continue;
      lit = united([...lit, ...more]);
      if (without(stretches, lit).length === 0) break;
    }
    return common(stretches, lit);
  }

  private get seen(): SeenGround {
    this.found ??= this.findSeen();
    return this.found;
  }

  private findSeen(): SeenGround {
    const { table, scene, ground } = this.sight;
    const { eye } = this;
    const box = grown(this.box, 2 * CLEAR_OF_WALL);
    const concealed = this.fogged ? concealedIn(table, scene, box) : undefined;
    const darkness = this.sight.darknessIn(box);
    if (!this.glows && !concealed && darkness.length === 0)
      return { cells: this.field.cells, glimpsed: this.field.cells };

    const sensed = addStroke(Cells.over(overlap(box, boxAround(eye, this.sense + 1))), eye, eye, this.sense);
    const glimpsed = this.glows ? Cells.over(box).add(sensed) : Cells.over(box).fill();
    if (this.glows?.some(({ roving }) => !roving)) this.sight.lights.addTo(glimpsed, this.field.cells);
    for (const glow of this.glows ?? []) if (glow.roving) glimpsed.add(glow.cells);
    glimpsed.keep(this.field.cells);
    if (concealed) glimpsed.remove(concealed);
    if (darkness.length === 0) return { cells: glimpsed, glimpsed, barred: concealed };

    const barred = fillPolygons(
      glimpsed.blank(),
      darkness.map(({ at }) => ground.grid.corners(at)),
    ).remove(sensed);
    return { cells: glimpsed.copy().remove(barred), glimpsed, barred: concealed ? barred.add(concealed) : barred };
  }
}

/** Looks that lie together, so that a party spread over a large map doesn't work on all the ground between. */
export function inGroups(
  visions: readonly Vision[],
  boxFor = (vision: Vision): Box | undefined => vision.box,
): Vision[][] {
  const groups: { box: Box; visions: Vision[] }[] = [];
  for (const vision of visions) {
    const box = boxFor(vision);
    if (!box) continue;
    const group = groups.find((other) => meet(other.box, box));
    if (group) {
      group.box = enclosing(group.box, box);
      group.visions.push(vision);
    } else groups.push({ box, visions: [vision] });
  }
  return groups.map((group) => group.visions);
}

export function boxOf(visions: readonly Vision[]): Box {
  return visions.map(({ box }) => box).reduce(enclosing);
}

export function cellsSeenBy(visions: readonly Vision[]): Cells {
  return visions.reduce((cells, vision) => cells.add(vision.cells), Cells.over(boxOf(visions)));
}
