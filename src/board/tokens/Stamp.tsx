import { extend, type PixiReactElementProps } from "@pixi/react";
import { type ReactElement, useLayoutEffect, useRef } from "react";
import { StampSprite } from "../draw/stamps";
import { redrawer } from "../follow";
import { useBoard } from "../Layer";

declare module "@pixi/react" {
  interface PixiElements {
    pixiStampSprite: PixiReactElementProps<typeof StampSprite>;
  }
}

extend({ StampSprite });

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

interface StampProps {
  /** Gives the sprite its picture, or clears it. It runs as `useDrawing` does. */
  draw(sprite: StampSprite, now: number): boolean | undefined;
  readonly x?: number;
  readonly y?: number;
  readonly zIndex?: number;
}

/** A sprite whose picture is painted for the present zoom. */
export function Stamp({ draw, ...place }: StampProps): ReactElement {
  const sprite = useRef<StampSprite>(null);
  useDrawing((now) => (sprite.current ? draw(sprite.current, now) : false));
  // @pixi/react destroys only the root of what it removes.
  useLayoutEffect(() => {
    const { current } = sprite;
    return () => current?.clear();
  }, []);
  return <pixiStampSprite ref={sprite} stamps={useBoard().stamps} {...place} />;
}
