import type { Container } from "pixi.js";
import { createContext, type ReactElement, useContext, useLayoutEffect, useRef } from "react";
import type { Surface } from "./surface";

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

export const BoardContext = createContext<Surface | undefined>(undefined);

export function useBoard(): Surface {
  const board = useContext(BoardContext);
  if (!board) throw new Error("useBoard needs a Board");
  return board;
}
