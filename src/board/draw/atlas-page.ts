import { Rectangle, Texture } from "pixi.js";
import { freeTexture, newPen, type Pen, textureOf } from "./canvas";

const SIDE = 512;
/** Clear pixels between pictures, or a neighbour's edge would show. */
const GAP = 2;

/** One texture, filled row by row. */
export class AtlasPage {
  private readonly pen = newPen(SIDE, SIDE);
  private readonly whole = textureOf(this.pen);
  private row = { x: 0, y: 0, height: 0 };
  private changed = false;
  pictures = 0;

  /** Copies a picture in, if there is room. */
  add({ canvas }: Pen): Texture | undefined {
    const { width, height } = canvas;
    const { x, y, height: tallest } = this.row;
    const row = x + width > SIDE ? { x: 0, y: y + tallest + GAP, height: 0 } : this.row;
    if (width > SIDE || row.y + height > SIDE) return undefined;
    this.pen.drawImage(canvas, row.x, row.y);
    this.row = { x: row.x + width + GAP, y: row.y, height: Math.max(row.height, height) };
    this.changed = true;
    this.pictures++;
    return new Texture({ source: this.whole.source, frame: new Rectangle(row.x, row.y, width, height) });
  }

  /** Sends what has been added to the GPU. */
  upload(): void {
    if (this.changed) this.whole.source.update();
    this.changed = false;
  }

  destroy(): void {
    freeTexture(this.whole);
  }
}
