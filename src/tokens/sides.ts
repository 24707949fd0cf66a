import { NEUTRAL, type Piece } from "./piece";

/** Whether `other` is an enemy of `piece`. Nobody's enemy is neutral, though a neutral token has enemies. */
export function isEnemy(piece: Pick<Piece, "side">, other: Pick<Piece, "side">): boolean {
  return other.side !== piece.side && other.side !== NEUTRAL;
}
