import { extend, type PixiReactElementProps } from "@pixi/react";
import { type ReactElement, useLayoutEffect, useRef } from "react";
import { CachedSprite } from "../draw/texture-cache";
import { redrawer } from "../follow";
import { useBoard } from "../Layer";

declare module "@pixi/react" {
  interface PixiElements {
    pixiCachedSprite: PixiReactElementProps<typeof CachedSprite>;
  }
}

extend({ CachedSprite });

/**
 * Runs before the frame that follows a render or a move of the camera, and again for as long as it returns true. What
 * depends on the zoom or the clock goes here, so that neither makes React render.
 */
export function useDrawing(draw: (now: number) => boolean | undefined): void {
  const board = useBoard();
  useLayoutEffect(() => {
    const { stop } = redrawer(board, draw);
    return () => {
      stop();
      board.invalidate();
    };
  });
}

interface PaintedProps {
  /** Gives the sprite its picture, or clears it. It runs as `useDrawing` does. */
  draw(sprite: CachedSprite, now: number): boolean | undefined;
  readonly x?: number;
  readonly y?: number;
  readonly zIndex?: number;
}

/** A sprite whose picture is painted for the present zoom. */
export function Painted({ draw, ...place }: PaintedProps): ReactElement {
  const sprite = useRef<CachedSprite>(null);
  useDrawing((now) => (sprite.current ? draw(sprite.current, now) : false));
  // @pixi/react destroys only the root of what it removes.
  useLayoutEffect(() => {
    const { current } = sprite;
    return () => current?.clear();
  }, []);
  return <pixiCachedSprite ref={sprite} textures={useBoard().textures} {...place} />;
}
