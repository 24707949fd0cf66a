import { Sprite, Texture } from "pixi.js";
import { freeTexture, newPen, type Pen, textureOf } from "./canvas";

/** A small picture, drawn once for all who ask by the same key. */
export interface Design {
  readonly width: number;
  readonly height: number;
  /** Device pixels to one of the design's units. */
  readonly density: number;
  paint(pen: Pen): void;
}

interface Stamp {
  readonly key: string;
  readonly texture: Texture;
  readonly density: number;
  users: number;
}

/** So many pixels of stamps that nobody shows are kept, since labels and zoom levels come round again. */
const SPARE_PIXELS = 1_000_000;

function pixelsOf({ texture }: Stamp): number {
  return texture.width * texture.height;
}

/** One board's stamps. */
export class Stamps {
  private readonly made = new Map<string, Stamp>();
  /** Oldest first. */
  private readonly spare = new Set<Stamp>();
  private sparePixels = 0;
  /** Part of every key: a font that has just arrived changes what text looks like. */
  edition = 0;

  take(key: string, design: () => Design): Stamp {
    let stamp = this.made.get(key);
    if (!stamp) {
      const { width, height, density, paint } = design();
      // Even sizes put a centred stamp's edges on whole pixels.
      const pen = newPen(2 * Math.ceil((width * density) / 2), 2 * Math.ceil((height * density) / 2));
      pen.setTransform(density, 0, 0, density, pen.canvas.width / 2, pen.canvas.height / 2);
      Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
      paint(pen);
      stamp = { key, texture: textureOf(pen), density, users: 0 };
      this.made.set(key, stamp);
    }
    if (this.spare.delete(stamp)) this.sparePixels -= pixelsOf(stamp);
    stamp.users++;
    return stamp;
  }

  release(stamp: Stamp): void {
    if (--stamp.users > 0) return;
    this.spare.add(stamp);
    this.sparePixels += pixelsOf(stamp);
  }

  /** For after a frame, when nothing that is about to be drawn can still point at a spare. */
  trim(pixels = SPARE_PIXELS): void {
    for (const stamp of this.spare) {
      if (this.sparePixels <= pixels) return;
      this.spare.delete(stamp);
      this.made.delete(stamp.key);
      this.sparePixels -= pixelsOf(stamp);
      freeTexture(stamp.texture);
    }
  }
}

/** Shows one stamp at a time, centred on its position. A design is painted round (0, 0). */
export class StampSprite extends Sprite {
  private stamp?: Stamp;
  private readonly stamps: Stamps;

  constructor({ stamps }: { stamps: Stamps }) {
    super({ texture: Texture.EMPTY, anchor: 0.5, visible: false });
    this.stamps = stamps;
  }

  /** `unit` is the length on the map of one of the design's units. */
  show(name: string, unit: number, design: () => Design): void {
    const key = `${this.stamps.edition} ${name}`;
    if (this.stamp?.key !== key) {
      const before = this.stamp;
      this.stamp = this.stamps.take(key, design);
      this.texture = this.stamp.texture;
      this.visible = true;
      if (before) this.stamps.release(before);
    }
    this.scale.set(unit / this.stamp.density);
  }

  clear(): void {
    if (!this.stamp) return;
    this.stamps.release(this.stamp);
    this.stamp = undefined;
    this.texture = Texture.EMPTY;
    this.visible = false;
  }

  override destroy(): void {
    this.clear();
    super.destroy();
  }
}
