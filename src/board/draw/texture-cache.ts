import { type Container, Rectangle, Sprite, Texture } from "pixi.js";
import { freeTexture, newPen, type Pen, textureOf } from "./canvas";

const SIDE = 512;
/** Clear pixels between pictures, or a neighbour's edge would show. */
const GAP = 2;

/** One texture, filled row by row. */
class AtlasPage {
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

/** Sprites for a list that is drawn afresh each time, and is much the same each time. */
export class SpritePool {
  private readonly sprites: CachedSprite[] = [];
  private used = 0;

  constructor(
    private readonly textures: TextureCache,
    private readonly container: Container,
  ) {}

  next(): CachedSprite {
    this.sprites[this.used] ??= this.container.addChild(new CachedSprite({ textures: this.textures }));
    return this.sprites[this.used++];
  }

  /** Ends the list: sprites that weren't asked for since the last time go. */
  finish(): void {
    for (const sprite of this.sprites.splice(this.used)) sprite.destroy();
    this.used = 0;
  }

  destroy(): void {
    this.used = 0;
    this.finish();
  }
}

/** A small picture, drawn once for all who ask by the same key. */
export interface Design {
  readonly width: number;
  readonly height: number;
  /** Device pixels to one of the design's units. */
  readonly density: number;
  /** It is shown for a moment, so it gets a texture of its own and spares a shared one an upload. */
  readonly passing?: boolean;
  paint(pen: Pen): void;
}

interface CachedTexture {
  readonly key: string;
  readonly texture: Texture;
  readonly page?: AtlasPage;
  readonly density: number;
  users: number;
}

/** So many pixels of textures that nobody shows are kept, since labels and zoom levels come round again. */
const SPARE_PIXELS = 1_000_000;
/** Pictures of up to so many pixels share a page, so that a crowd takes a few draw calls. */
const MOST_SHARED_PIXELS = 96 * 96;

function pixelsOf({ texture }: CachedTexture): number {
  return texture.width * texture.height;
}

/** One board's textures. */
export class TextureCache {
  private readonly made = new Map<string, CachedTexture>();
  /** Oldest first. */
  private readonly spare = new Set<CachedTexture>();
  private sparePixels = 0;
  /** The last is being filled. */
  private pages: AtlasPage[] = [];
  /** Part of every key: a font that has just arrived changes what text looks like. */
  edition = 0;

  take(key: string, design: () => Design): CachedTexture {
    let cached = this.made.get(key);
    if (!cached) {
      const { width, height, density, passing, paint } = design();
      // Even sizes put a centred picture's edges on whole pixels.
      const pen = newPen(2 * Math.ceil((width * density) / 2), 2 * Math.ceil((height * density) / 2));
      pen.setTransform(density, 0, 0, density, pen.canvas.width / 2, pen.canvas.height / 2);
      Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
      paint(pen);
      const shares = !passing && pen.canvas.width * pen.canvas.height <= MOST_SHARED_PIXELS;
      cached = { key, density, users: 0, ...((shares && this.share(pen)) || { texture: textureOf(pen) }) };
      this.made.set(key, cached);
    }
    if (this.spare.delete(cached)) this.sparePixels -= pixelsOf(cached);
    cached.users++;
    return cached;
  }

  release(cached: CachedTexture): void {
    if (--cached.users > 0) return;
    this.spare.add(cached);
    this.sparePixels += pixelsOf(cached);
  }

  /** For before a frame. */
  upload(): void {
    for (const page of this.pages) page.upload();
  }

  /** For after a frame, when nothing that is about to be drawn can still point at a spare. */
  trim(pixels = SPARE_PIXELS): void {
    for (const cached of this.spare) {
      if (this.sparePixels <= pixels) return;
      this.spare.delete(cached);
      this.made.delete(cached.key);
      this.sparePixels -= pixelsOf(cached);
      this.free(cached);
    }
  }

  private share(pen: Pen): Pick<CachedTexture, "texture" | "page"> | undefined {
    let texture = this.pages.at(-1)?.add(pen);
    if (!texture) {
      this.pages.push(new AtlasPage());
      texture = this.pages.at(-1)?.add(pen);
    }
    return texture && { texture, page: this.pages.at(-1) };
  }

  private free({ texture, page }: CachedTexture): void {
    if (!page) {
      freeTexture(texture);
      return;
    }
    texture.destroy();
    if (--page.pictures > 0) return;
    page.destroy();
    this.pages = this.pages.filter((other) => other !== page);
  }
}

/** Shows one texture at a time, centred on its position. A design is painted round (0, 0). */
export class CachedSprite extends Sprite {
  private cached?: CachedTexture;
  private readonly textures: TextureCache;

  constructor({ textures }: { textures: TextureCache }) {
    super({ texture: Texture.EMPTY, anchor: 0.5, visible: false });
    this.textures = textures;
  }

  /** `unit` is the length on the map of one of the design's units. */
  show(name: string, unit: number, design: () => Design): void {
    const key = `${this.textures.edition} ${name}`;
    if (this.cached?.key !== key) {
      const before = this.cached;
      this.cached = this.textures.take(key, design);
      this.texture = this.cached.texture;
      this.visible = true;
      if (before) this.textures.release(before);
    }
    this.scale.set(unit / this.cached.density);
  }

  clear(): void {
    if (!this.cached) return;
    this.textures.release(this.cached);
    this.cached = undefined;
    this.texture = Texture.EMPTY;
    this.visible = false;
  }

  override destroy(): void {
    this.clear();
    super.destroy();
  }
}
