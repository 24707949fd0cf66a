import { CELLS_PER_SPACE, Cells } from "../../../los/sight/cells";
import { addFan, columnMiddle, rowMiddle } from "../../../los/sight/raster";
import { stepsWhere } from "../../../los/sight/steps";
import { common } from "../../../los/sight/stretches";
import { type Box, clampTo, enclosing, grown, mapBox, overlap } from "../../../map/box";
import { lengthBetween, type Stretch, TOUCH } from "../../../map/plane";
import { lengthOf, type Segment, sideOf } from "../../../map/segments";
import type { Point } from "../../../map/units";
import { concealedIn } from "../fog/layers";
import type { SceneSight } from "../sight-index";
import type { Vision } from "./vision";

/** This far from a wall, a point is in a cell that is judged on the same side of it. */
const CLEAR_OF_WALL = 0.75 / CELLS_PER_SPACE;

function litByTorches({ box, fan, torches }: Vision): Cells {
  const lit = Cells.over(overlap(box, torches.map((torch) => torch.box).reduce(enclosing)));
  for (const torch of torches) lit.add(torch.cells);
  return addFan(lit.blank(), fan).keep(lit);
}

/** The ground that some of the party's visions show between them. They share its bitmaps, so each costs only its outline. */
export class SeenGround {
  readonly box: Box;
  private readonly frame: Box;
  private readonly concealed?: Cells;
  private readonly darkness?: Cells;
  private found?: Record<"lines" | "glimpsed" | "cells", Cells>;

  constructor(
    private readonly sight: SceneSight,
    readonly visions: readonly Vision[],
  ) {
    this.box = visions.map(({ box }) => box).reduce(enclosing);
    this.frame = grown(this.box, 2 * CLEAR_OF_WALL);
    this.concealed = concealedIn(sight.table, sight.scene, this.frame);
    this.darkness = sight.darknessIn(this.frame);
  }

  get cells(): Cells {
    return this.seen.cells;
  }

  /** With the darkness that is seen as darkness. */
  get glimpsed(): Cells {
    return this.seen.glimpsed;
  }

  /** Whether nothing but walls limits it, so that its polygons give nothing away. */
  get unhindered(): boolean {
    return !this.sight.dark && (!this.barring || this.cells.covers(this.seen.lines));
  }

  /** The parts of a wall that one of the visions shows. Only its near face counts, if it is `opaque`. */
  along(vision: Vision, wall: Segment, opaque: boolean): readonly Stretch[] {
    const stretches = vision.litAlong(wall, opaque);
    if (!this.barring || stretches.length === 0) return stretches;
    const away = (sideOf(wall, vision.fan.eye) * CLEAR_OF_WALL) / lengthOf(wall);
    const [x, y] = [(wall.from[1] - wall.to[1]) * away, (wall.to[0] - wall.from[0]) * away];
    const inside = grown(mapBox(this.sight.ground.grid), -CLEAR_OF_WALL);
    const clear = (at: Point): boolean => !this.bars(vision, clampTo(inside, [at[0] + x + TOUCH, at[1] + y + TOUCH]));
    return common(stretches, stepsWhere(wall, vision.box, clear));
  }

  private get barring(): boolean {
    return this.concealed !== undefined || this.darkness !== undefined;
  }

  private bars({ fan, sense }: Vision, point: Point): boolean {
    if (this.concealed?.holds(point)) return true;
    if (!this.darkness?.holds(point)) return false;
    const [column, row] = point.map((length) => Math.floor(length * CELLS_PER_SPACE));
    return lengthBetween(fan.eye, [columnMiddle(column), rowMiddle(row)]) > sense;
  }

  private get seen(): NonNullable<SeenGround["found"]> {
    this.found ??= this.find();
    return this.found;
  }

  private find(): NonNullable<SeenGround["found"]> {
    const { sight, visions, concealed, darkness } = this;
    const lines = visions.reduce((cells, { fan }) => addFan(cells, fan), Cells.over(this.frame));
    if (!sight.dark && !this.barring) return { lines, glimpsed: lines, cells: lines };

    const sensed = lines.blank();
    const glimpsed = sight.dark ? sight.lights.among(lines) : lines.copy();
    for (const vision of sight.dark || darkness ? visions : []) {
      addFan(sensed, vision.fan, vision.sense);
      if (vision.torches.length > 0) glimpsed.add(litByTorches(vision));
    }
    glimpsed.add(sensed);
    if (concealed) glimpsed.remove(concealed);
    return { lines, glimpsed, cells: darkness ? glimpsed.copy().remove(darkness.copy().remove(sensed)) : glimpsed };
  }
}
