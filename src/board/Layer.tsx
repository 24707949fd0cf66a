import type { Container } from "pixi.js";
import { type ReactElement, useLayoutEffect, useRef } from "react";
import type { Surface } from "./surface";
import { useBoard } from "./use-board";

/** Fills a container and keeps it up to date. Returns a function that stops, and frees what it made. */
export type Painter = (board: Surface, container: Container) => () => void;

/** A layer that follows the client's stores by itself, so that React renders it once. */
export function Layer({ paint }: { readonly paint: Painter }): ReactElement {
  const board = useBoard();
  const container = useRef<Container>(null);
  useLayoutEffect(() => {
    board.invalidate();
    return container.current ? paint(board, container.current) : undefined;
  }, [board, paint]);
  // As a render group, it is rebuilt only for changes of its own, and the camera moves it on the GPU.
  return <pixiContainer ref={container} isRenderGroup />;
}
