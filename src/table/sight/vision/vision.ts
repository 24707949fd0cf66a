import { CELLS_PER_SPACE, Cells } from "../../../los/sight/cells";
import { addStroke, fillPolygons } from "../../../los/sight/raster";
import { stepsWhere } from "../../../los/sight/steps";
import { common, lengthOf, offsetOf, type Segment, united } from "../../../los/sight/stretches";
import { type Box, boxAround, clampTo, enclosing, grown, holds, mapBox, meet, overlap } from "../../../map/box";
import type { Ground } from "../../../map/ground";
import { lengthBetween, type Stretch, stretchInCircle, TOUCH } from "../../../map/plane";
import type { Light } from "../../../map/scene";
import type { Point } from "../../../map/units";
import type { Table } from "../../table";
import { concealedIn, isConcealed } from "../fog/layers";
import { darknessIn } from "../memory/terrain";
import { type Figure, standpoints, torchOf } from "./figures";
import { Reach, reachFrom } from "./reach";

/** Takes in the centres of the adjacent spaces, and no others, on every grid. */
const ADJACENT = 1.5;
/** This far from a wall, a point is in a cell that is judged on the same side of it. */
const CLEAR_OF_WALL = 0.75 / CELLS_PER_SPACE;

/** One scene at one moment. */
export interface Outlook {
  readonly table: Table;
  readonly scene: string;
  readonly ground: Ground;
  /** All that sheds light on a dark scene; nothing on one that needs none. */
  readonly lights?: readonly Light[];
}

export function outlookOn(table: Table, scene: string, bearers: readonly Figure[]): Outlook | undefined {
  const ground = table.ground(scene);
  if (!ground) return undefined;
  if (table.get("scenes", scene)?.lighting !== "dark") return { table, scene, ground };
  const lights: Light[] = bearers.filter(({ torch }) => torch > 0).map((bearer) => torchOf(ground.grid, bearer));
  for (const light of table.on("lights", scene).values()) if (!light.off) lights.push(light);
  return { table, scene, ground, lights };
}

function inCircle({ from, to }: Segment, centre: Point, radius: number): readonly Stretch[] {
  const stretch = stretchInCircle(from, to, centre, radius);
  return stretch ? [stretch] : [];
}

interface Survey {
  readonly cells: Cells;
  readonly glimpsed: Cells;
  /** Concealed by the GM, or under darkness. */
  readonly barred?: Cells;
}

/** What one eye sees, as light, darkness and the GM's fog allow. */
export class Vision {
  readonly sight: Reach;
  /** Holds all that is seen. */
  readonly box: Box;
  private readonly glows?: Reach[];
  private surveyed?: Survey;

  /** The eye needs no light within `sense`. */
  private constructor(
    readonly outlook: Outlook,
    readonly token: string,
    private readonly eye: Point,
    private readonly sense: number,
    passing: boolean,
  ) {
    const { ground, lights } = outlook;
    this.sight = passing ? new Reach(ground, eye, Number.POSITIVE_INFINITY) : reachFrom(ground, eye);
    const { box } = this.sight.fan;
    this.glows = lights
      ?.filter(({ at, radius }) => meet(box, boxAround(at, radius)))
      .map(({ at, radius }) => reachFrom(ground, at, radius))
      .filter((glow) => meet(box, glow.fan.box) && glow.cells.meets(this.sight.cells));
    const lit = this.glows?.reduce((all, { fan }) => enclosing(all, fan.box), boxAround(eye, sense));
    this.box = overlap(box, lit ?? box);
  }

  /** A vision in `passing` is not cached: few are needed again, and the rest would fill the old heap. */
  static allOf(outlook: Outlook, figure: Figure, passing = false): Vision[] {
    const sense = Math.max(ADJACENT, figure.darkvision + 0.5);
    return standpoints(outlook.ground.grid, figure).map((eye) => new Vision(outlook, figure.id, eye, sense, passing));
  }

  /** Whether a light at this point would be seen. */
  hasLineTo(point: Point): boolean {
    const { fan } = this.sight;
    return holds(fan.box, point) && fan.sees(point) && !isConcealed(this.outlook.table, this.outlook.scene, point);
  }

  sees(point: Point): boolean {
    if (!this.hasLineTo(point)) return false;
    if (lengthBetween(this.eye, point) <= this.sense + TOUCH) return true;
    const { ground } = this.outlook;
    if (ground.terrainAt(ground.grid.spaceAt(point)) === "darkness") return false;
    return (
      this.glows?.some(({ at, radius, fan }) => lengthBetween(at, point) <= radius + TOUCH && fan.sees(point)) ?? true
    );
  }

  /** The ground that is seen, and the darkness that is seen as darkness. It must not be changed. */
  get glimpsed(): Cells {
    return this.survey.glimpsed;
  }

  /** It must not be changed. */
  get cells(): Cells {
    return this.survey.cells;
  }

  /** Whether nothing but walls limits it, so that its polygon gives nothing away. */
  get unhindered(): boolean {
    return !this.glows && !this.survey.barred?.meets(this.sight.cells);
  }

  /** The parts of a wall that are seen. Only its near face counts, if it is `opaque`. */
  along(wall: Segment, opaque: boolean): readonly Stretch[] {
    let stretches = this.sight.fan.along(wall);
    if (stretches.length === 0) return stretches;
    const side = offsetOf(wall, this.eye);
    if (this.glows) stretches = common(stretches, this.litAlong(wall, opaque ? side : 0, this.glows));
    const { barred } = this.survey;
    if (!barred || stretches.length === 0) return stretches;
    const away = (side < -TOUCH ? -CLEAR_OF_WALL : side > TOUCH ? CLEAR_OF_WALL : 0) / lengthOf(wall);
    const [x, y] = [(wall.from[1] - wall.to[1]) * away, (wall.to[0] - wall.from[0]) * away];
    const inside = grown(mapBox(this.outlook.ground.grid), -CLEAR_OF_WALL);
    const clear = (at: Point): boolean => !barred.holds(clampTo(inside, [at[0] + x + TOUCH, at[1] + y + TOUCH]));
    return common(stretches, stepsWhere(wall, this.box, clear));
  }

  private litAlong(wall: Segment, side: number, glows: readonly Reach[]): readonly Stretch[] {
    const lit = [...inCircle(wall, this.eye, this.sense)];
    for (const { at, radius, fan } of glows) {
      const near = inCircle(wall, at, radius);
      // Light on a wall's far face shows nothing.
      if (near.length === 0 || offsetOf(wall, at) * side < -TOUCH) continue;
      lit.push(...common(near, fan.along(wall)));
    }
    return united(lit);
  }

  private get survey(): Survey {
    this.surveyed ??= this.takeSurvey();
    return this.surveyed;
  }

  private takeSurvey(): Survey {
    const { table, scene, ground } = this.outlook;
    const { eye } = this;
    const box = grown(this.box, 2 * CLEAR_OF_WALL);
    const concealed = concealedIn(table, scene, box);
    const darkness = darknessIn(ground, table.on("terrain", scene), box);
    if (!this.glows && !concealed && darkness.length === 0)
      return { cells: this.sight.cells, glimpsed: this.sight.cells };

    const sensed = addStroke(Cells.over(box), eye, eye, this.sense);
    const glimpsed = this.glows?.reduce((lit, glow) => lit.add(glow.cells), sensed.copy()) ?? sensed.blank().fill();
    glimpsed.keep(this.sight.cells);
    if (concealed) glimpsed.remove(concealed);
    if (darkness.length === 0) return { cells: glimpsed, glimpsed, barred: concealed };

    const barred = fillPolygons(
      sensed.blank(),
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
