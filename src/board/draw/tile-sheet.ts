import { Container, Sprite } from "pixi.js";
import { type Box, grown, shareArea } from "../../map/box";
import type { Surface } from "../surface";
import { freeTexture, newPen, type Pen, textureOf } from "./canvas";

/** In device pixels. */
const TILE = 512;
/** After this much painting, a frame leaves the rest to the next. */
const FRAME_BUDGET_MS = 8;
/** A zoom has ended when the scale has held for this long. */
const SETTLE_MS = 120;
/** In mid-zoom, tiles are stretched or shrunk by up to this much. */
const MOST_STRETCH = 1.8;

/** What one tile shows. `pixel` is the length on the map of a CSS pixel. */
export interface Patch extends Box {
  readonly pixel: number;
}

/** Returns how to paint a patch, in map units, or nothing where there is nothing to see. */
export type PatchPainter = (patch: Patch) => ((pen: Pen) => void) | undefined;

interface Tile {
  readonly patch: Patch;
  sprite?: Sprite;
  stale: boolean;
}

/** The tiles of one zoom. */
interface Level {
  /** Device pixels to a space. */
  readonly density: number;
  readonly tiles: Map<string, Tile>;
  readonly container: Container;
}

function dropSprite(tile: Tile): void {
  const texture = tile.sprite?.texture;
  tile.sprite?.destroy();
  tile.sprite = undefined;
  if (texture) freeTexture(texture);
}

function dropLevel(level: Level | undefined): void {
  for (const tile of level?.tiles.values() ?? []) dropSprite(tile);
  level?.container.destroy();
}

function stretch(a: number, b: number): number {
  return Math.max(a / b, b / a);
}

/**
 * Still artwork, painted into screen-sized tiles at the very scale that they are shown at. It is sharp at any zoom,
 * and a frame costs a few quads however much is drawn on them.
 */
export class TileSheet {
  private shown?: Level;
  /** The level of a new zoom, which is shown once all of it that is in view has been painted. */
  private coming?: Level;
  private busy = true;
  private density = 0;
  private zoomedAt = 0;
  private timer?: number;
  private readonly stops: (() => void)[];

  constructor(
    private readonly board: Surface,
    private readonly container: Container,
    private readonly painter: PatchPainter,
  ) {
    this.stops = [board.onView(() => this.wake()), board.onFrame(() => this.busy && this.catchUp())];
  }

  /** Paints again what lies in the box, or everything. */
  damage(box?: Box): void {
    for (const level of [this.shown, this.coming]) {
      for (const tile of level?.tiles.values() ?? []) tile.stale ||= !box || shareArea(box, tile.patch);
    }
    this.wake();
  }

  /** For another scene: nothing of the last may stay, even for a frame. */
  clear(): void {
    dropLevel(this.shown);
    dropLevel(this.coming);
    this.shown = undefined;
    this.coming = undefined;
    this.wake();
  }

  destroy(): void {
    for (const stop of this.stops) stop();
    clearTimeout(this.timer);
    this.clear();
  }

  private wake(): void {
    this.busy = true;
    this.board.invalidate();
  }

  private catchUp(): boolean {
    const now = performance.now();
    const density = this.board.view.scale * this.board.resolution;
    if (density !== this.density) this.zoomedAt = now;
    this.density = density;
    this.shown ??= this.newLevel(true);

    const latest = this.coming ?? this.shown;
    clearTimeout(this.timer);
    if (latest.density !== density) {
      if (now - this.zoomedAt >= SETTLE_MS || stretch(latest.density, density) > MOST_STRETCH) {
        dropLevel(this.coming);
        this.coming = this.newLevel(false);
      } else this.timer = window.setTimeout(() => this.wake(), SETTLE_MS);
    }

    this.busy = !this.cover(this.coming ?? this.shown, now + FRAME_BUDGET_MS);
    if (this.coming && !this.busy) {
      dropLevel(this.shown);
      this.shown = this.coming;
      this.shown.container.visible = true;
      this.coming = undefined;
    }
    return this.busy;
  }

  private newLevel(visible: boolean): Level {
    return { density: this.density, tiles: new Map(), container: this.container.addChild(new Container({ visible })) };
  }

  /** Paints the tiles in view, and drops those well out of it. Returns whether it got through them. */
  private cover(level: Level, deadline: number): boolean {
    const { left, top, right, bottom } = this.board.view;
    const side = TILE / level.density;
    const near = grown(this.board.view, side);
    for (const [key, tile] of level.tiles) {
      if (shareArea(near, tile.patch)) continue;
      dropSprite(tile);
      level.tiles.delete(key);
    }
    let done = true;
    for (let row = Math.floor(top / side); row * side < bottom; row++) {
      for (let column = Math.floor(left / side); column * side < right; column++) {
        const key = `${column} ${row}`;
        const known = level.tiles.get(key);
        if (known && !known.stale) continue;
        // A hole in what is on the screen can't wait; a tile that is only out of date can.
        if ((known || level !== this.shown) && performance.now() > deadline) {
          done = false;
          continue;
        }
        const box = { left: column * side, top: row * side, right: (column + 1) * side, bottom: (row + 1) * side };
        const tile = known ?? { patch: { ...box, pixel: this.board.resolution / level.density }, stale: true };
        level.tiles.set(key, tile);
        this.paint(level, tile);
      }
    }
    return done;
  }

  private paint({ density, container }: Level, tile: Tile): void {
    tile.stale = false;
    dropSprite(tile);
    const paint = this.painter(tile.patch);
    if (!paint) return;
    const { left, top } = tile.patch;
    const pen = newPen(TILE, TILE);
    pen.setTransform(density, 0, 0, density, -left * density, -top * density);
    Object.assign(pen, { lineCap: "round", lineJoin: "round" });
    paint(pen);
    // A canvas only records until it is read. Reading it now makes the budget count the real work.
    pen.getImageData(0, 0, 1, 1);
    tile.sprite = container.addChild(new Sprite({ texture: textureOf(pen), x: left, y: top, scale: 1 / density }));
  }
}
