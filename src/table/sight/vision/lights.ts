import { setIfUndefined } from "lib0/map";
import { CELLS_PER_SPACE, Cells, type Frame } from "../../../los/sight/cells";
import type { Fan } from "../../../los/sight/fan";
import { addFan } from "../../../los/sight/raster";
import { common, united, WHOLE, without } from "../../../los/sight/stretches";
import { sightFrom } from "../../../los/sight/sweep";
import { type Box, boxAround, boxBetween, clampTo, enclosing, holds, mapBox, meet } from "../../../map/box";
import { bucketAt } from "../../../map/buckets";
import type { Ground } from "../../../map/ground";
import { lengthBetween, type Stretch, stretchInCircle, TOUCH } from "../../../map/plane";
import type { GivenLight } from "../../../map/props/prop";
import { type Segment, type Side, sideOf } from "../../../map/segments";
import type { Point } from "../../../map/units";

export function inCircle({ from, to }: Segment, centre: Point, radius: number): readonly Stretch[] {
  const stretch = stretchInCircle(from, to, centre, radius);
  return stretch ? [stretch] : [];
}

/** The ground that one light reaches. It is swept when first asked for, so an unseen light costs nothing. */
export class Glow {
  readonly at: Point;
  readonly radius: number;
  /** Holds all that it lights, and shrinks once it is swept. */
  box: Box;
  private swept?: Fan;

  /** A `roving` light is a torch that the party carries in the open, which moves at every step. */
  constructor(
    private readonly ground: Ground,
    private readonly light: GivenLight,
    readonly roving = false,
  ) {
    this.at = light.at;
    this.radius = light.radius;
    this.box = boxAround(light.at, light.radius + TOUCH);
  }

  get fan(): Fan {
    if (!this.swept) {
      this.swept = sightFrom(this.ground.obstaclesTo(this.light), this.at, mapBox(this.ground.grid), this.radius);
      this.box = this.swept.box;
    }
    return this.swept;
  }

  /** Whether it would, but for walls. */
  mayReach(box: Box): boolean {
    return lengthBetween(this.at, clampTo(box, this.at)) <= this.radius + TOUCH;
  }

  /** False only if it lights none of the box. */
  reaches(box: Box): boolean {
    return this.mayReach(box) && this.fan.reaches(box);
  }

  lights(point: Point): boolean {
    return holds(this.box, point) && lengthBetween(this.at, point) <= this.radius + TOUCH && this.fan.sees(point);
  }

  /** The parts of a wall that it lights on one side, or with 0 on either. */
  along(wall: Segment, side: Side): readonly Stretch[] {
    if (sideOf(wall, this.at) * side < 0) return [];
    const near = inCircle(wall, this.at, this.radius);
    return near.length > 0 ? common(near, this.fan.along(wall)) : near;
  }

  /** A wall has changed within this box. Returns whether it must be swept again. */
  forget(box: Box): boolean {
    if (!this.swept?.reaches(box)) return false;
    [this.swept, this.box] = [undefined, boxAround(this.at, this.radius + TOUCH)];
    return true;
  }
}

/** In spaces. */
const TILE = 16;
/** The lights near a box of up to this many spaces across are listed by the tile of its corner. */
const SMALL = 4;

function keyOf({ firstWord, firstRow }: Frame): string {
  return `${firstWord} ${firstRow}`;
}

/** A scene's lights. Those that stand still are merged into tiles, so that an eye's cost doesn't grow with their number. */
export class LightMap {
  private readonly glows = new Map<string, Glow>();
  private readonly tiles = new Map<string, Cells>();
  private readonly neighbours = new Map<number, { readonly box: Box; readonly glows: readonly Glow[] }>();
  /** By wall, and then by one more than its side. */
  private litParts = new WeakMap<Segment, (readonly Stretch[])[]>();

  /** `onChange` is told where the still light may have changed. */
  constructor(private readonly onChange: (box: Box) => void) {}

  set(id: string, glow: Glow | undefined): void {
    for (const changed of [this.glows.get(id), glow]) {
      if (!changed) continue;
      this.forgetLit(changed);
      for (const [tile, { box }] of this.neighbours) if (changed.mayReach(box)) this.neighbours.delete(tile);
    }
    if (glow) this.glows.set(id, glow);
    else this.glows.delete(id);
  }

  /** A wall has changed within this box. */
  forget(box: Box): void {
    for (const glow of this.glows.values()) {
      if (glow.forget(box)) this.forgetLit(glow);
    }
  }

  get(id: string): Glow | undefined {
    return this.glows.get(id);
  }

  near(box: Box): Glow[] {
    return this.round(box).filter((glow) => meet(glow.box, box));
  }

  lights(point: Point, except: string): boolean {
    const skipped = this.glows.get(except);
    return this.round(boxAround(point, 0)).some((glow) => glow !== skipped && glow.lights(point));
  }

  /** The parts of a wall that still lights reach on one side, or with 0 on either. */
  along(wall: Segment, side: Side): readonly Stretch[] {
    const sides = this.litParts.get(wall) ?? [];
    this.litParts.set(wall, sides);
    sides[side + 1] ??= this.findAlong(wall, side);
    return sides[side + 1];
  }

  /** Those of the `wanted` cells that still lights reach. */
  among(wanted: Cells): Cells {
    const lit = wanted.blank();
    const { left, top, right, bottom } = wanted.box;
    const side = TILE * CELLS_PER_SPACE;
    for (let row = Math.floor(top / TILE); row * TILE < bottom; row++) {
      const missing: Cells[] = [];
      for (let column = Math.floor(left / TILE); column * TILE < right; column++) {
        const frame = { firstWord: (column * side) / 32, firstRow: row * side, wordsAcross: side / 32, rows: side };
        if (!wanted.anyIn(frame)) continue;
        const known = this.tiles.get(keyOf(frame));
        if (known) lit.add(known);
        else missing.push(new Cells(frame.firstWord, frame.firstRow, frame.wordsAcross, frame.rows));
      }
      if (missing.length > 0) lit.add(this.fillTiles(missing));
    }
    return lit.keep(wanted);
  }

  /** At least those that may reach the box. */
  private round({ left, top, right, bottom }: Box): readonly Glow[] {
    if (right - left > SMALL || bottom - top > SMALL) return [...this.glows.values()];
    const [column, row] = [Math.floor(left / TILE), Math.floor(top / TILE)];
    return setIfUndefined(this.neighbours, bucketAt(column, row), () => {
      const [left, top] = [column * TILE, row * TILE];
      const box = { left, top, right: left + TILE + SMALL, bottom: top + TILE + SMALL };
      return { box, glows: [...this.glows.values()].filter((glow) => glow.mayReach(box)) };
    }).glows;
  }

  /** Those of one row are lit together, since going round a light's outline costs more than filling a tile. */
  private fillTiles(tiles: readonly Cells[]): Cells {
    const boxes = tiles.map(({ box }) => box);
    const row = Cells.over(boxes.reduce(enclosing));
    for (const glow of this.near(row.box)) {
      if (!glow.roving && boxes.some((box) => glow.reaches(box))) addFan(row, glow.fan, glow.radius);
    }
    for (const tile of tiles) this.tiles.set(keyOf(tile), tile.add(row));
    return row;
  }

  private findAlong(wall: Segment, side: Side): readonly Stretch[] {
    let lit: readonly Stretch[] = [];
    for (const glow of this.near(boxBetween(wall.from, wall.to))) {
      const more = glow.roving ? [] : glow.along(wall, side);
      if (more.length === 0) continue;
      lit = united([...lit, ...more]);
      if (without(WHOLE, lit).length === 0) break;
    }
    return lit;
  }

  private forgetLit({ roving, box }: Glow): void {
    if (roving) return;
    this.onChange(box);
    this.litParts = new WeakMap();
    for (const [key, tile] of this.tiles) if (meet(tile.box, box)) this.tiles.delete(key);
  }
}
