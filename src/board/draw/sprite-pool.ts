import type { Container } from "pixi.js";
import { StampSprite, type Stamps } from "./stamps";

/** Sprites for a list that is drawn afresh each time, and is much the same each time. */
export class SpritePool {
  private readonly sprites: StampSprite[] = [];
  private used = 0;

  constructor(
    private readonly stamps: Stamps,
    private readonly container: Container,
  ) {}

  next(): StampSprite {
    this.sprites[this.used] ??= this.container.addChild(new StampSprite({ stamps: this.stamps }));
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
