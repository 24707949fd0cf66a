import { CELLS_PER_SPACE, Cells } from "../../../los/sight/cells";
import type { Fan } from "../../../los/sight/fan";
import { addStroke, fillPolygons } from "../../../los/sight/raster";
import { sightFrom } from "../../../los/sight/sweep";
import { type Box, boxAround, clampTo, holds, mapBox, meet, overlap } from "../../../map/box";
import type { Ground } from "../../../map/ground";
import { lengthBetween, TOUCH } from "../../../map/plane";
import type { GivenLight } from "../../../map/props/prop";
import type { Point } from "../../../map/units";

/** The ground that one light reaches. It is swept when first asked for, so an unseen light costs nothing. */
export class Glow {
  readonly at: Point;
  readonly radius: number;
  /** Holds all that it lights, and shrinks once it is swept. */
  box: Box;
  private swept?: Fan;
  private filled?: Cells;

  /** A `roving` light is one of the party's torches, which move at every step. */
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

  /** It must not be changed. */
  get cells(): Cells {
    this.filled ??= this.cellsIn(this.box);
    return this.filled;
  }

  cellsIn(box: Box): Cells {
    const { fan, at, radius } = this;
    const cells = fillPolygons(Cells.over(overlap(box, fan.box)), [fan.corners]);
    return cells.keep(addStroke(cells.blank(), at, at, radius));
  }

  /** False only if it lights none of the box. */
  reaches(box: Box): boolean {
    return lengthBetween(this.at, clampTo(box, this.at)) <= this.radius + TOUCH && this.fan.reaches(box);
  }

  lights(point: Point): boolean {
    return holds(this.box, point) && lengthBetween(this.at, point) <= this.radius + TOUCH && this.fan.sees(point);
  }

  /** Returns whether it had been swept. */
  forget(): boolean {
    if (!this.swept) return false;
    [this.swept, this.filled, this.box] = [undefined, undefined, boxAround(this.at, this.radius + TOUCH)];
    return true;
  }
}

/** In spaces. */
const TILE = 16;

/** A scene's lights. Those that stand still are merged into tiles, so that an eye's cost doesn't grow with their number. */
export class LightMap {
  private readonly glows = new Map<string, Glow>();
  private readonly tiles = new Map<string, Cells>();

  set(id: string, glow: Glow | undefined): void {
    for (const changed of [this.glows.get(id), glow]) if (changed) this.forgetTiles(changed);
    if (glow) this.glows.set(id, glow);
    else this.glows.delete(id);
  }

  /** A wall has changed within this box. */
  forget(box: Box): void {
    for (const glow of this.glows.values()) {
      if (meet(glow.box, box) && glow.forget()) this.forgetTiles(glow);
    }
  }

  near(box: Box, except?: string): Glow[] {
    const near: Glow[] = [];
    for (const [id, glow] of this.glows) if (meet(glow.box, box) && id !== except) near.push(glow);
    return near;
  }

  /** Adds the ground that still lights reach, at least wherever it is `wanted`. */
  addTo(lit: Cells, wanted: Cells): void {
    const { left, top, right, bottom } = overlap(lit.box, wanted.box);
    const side = TILE * CELLS_PER_SPACE;
    for (let row = Math.floor(top / TILE); row * TILE < bottom; row++) {
      for (let column = Math.floor(left / TILE); column * TILE < right; column++) {
        const frame = { firstWord: (column * side) / 32, firstRow: row * side, wordsAcross: side / 32, rows: side };
        if (wanted.anyIn(frame)) lit.add(this.tile(column, row));
      }
    }
  }

  private tile(column: number, row: number): Cells {
    const known = this.tiles.get(`${column} ${row}`);
    if (known) return known;
    const middle: Point = [(column + 0.5) * TILE, (row + 0.5) * TILE];
    const tile = Cells.over(boxAround(middle, TILE / 2));
    const whole = tile.blank().fill();
    // Nearest first, since they are the likeliest to leave the rest nothing to light.
    const { box } = tile;
    for (const glow of this.near(box).sort((a, b) => lengthBetween(a.at, middle) - lengthBetween(b.at, middle))) {
      if (!glow.roving && glow.reaches(box) && tile.add(glow.cellsIn(box)).covers(whole)) break;
    }
    this.tiles.set(`${column} ${row}`, tile);
    return tile;
  }

  private forgetTiles({ roving, box }: Glow): void {
    if (!roving) for (const [key, tile] of this.tiles) if (meet(tile.box, box)) this.tiles.delete(key);
  }
}
