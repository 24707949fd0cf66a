import { createContext, useContext } from "react";
import type { Surface } from "./surface";

export const BoardContext = createContext<Surface | undefined>(undefined);

export function useBoard(): Surface {
  const board = useContext(BoardContext);
  if (!board) throw new Error("useBoard needs a Board");
  return board;
}
