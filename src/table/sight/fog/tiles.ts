import { CELLS_PER_SPACE, type Cells } from "../../../los/sight/cells";
import type { Picture } from "../../../map/scene";
import { type Tile, tileBox } from "../../../map/tiles";
import { type FogRecords, shownWithMargin } from "./shown";

export const ALL_SHOWN = "all";
export const NONE_SHOWN = "none";

/** What a player may have of one tile. */
export interface TileFog {
  readonly cells: Cells;
  /** Changes exactly when the tile's share of the fog does, and is the same on the server and in a browser. */
  readonly stamp: string;
}

/** The bits of a word that are cells from `start` up to `end`. */
export function bitsWithin(word: number, start: number, end: number): number {
  const [from, to] = [start - word * 32, end - word * 32];
  return (from > 0 ? -1 << from : -1) & (to < 32 ? ~(-1 << to) : -1);
}

export function tileFog(records: FogRecords, scene: string, picture: Picture, tile: Tile): TileFog {
  const box = tileBox(picture, tile);
  const cells = shownWithMargin(records, scene, box);
  const [left, top] = [Math.floor(box.left * CELLS_PER_SPACE), Math.floor(box.top * CELLS_PER_SPACE)];
  const [right, bottom] = [Math.ceil(box.right * CELLS_PER_SPACE), Math.ceil(box.bottom * CELLS_PER_SPACE)];
  let [some, missing, low, high] = [0, 0, 1, 1];
  for (let word = left >> 5; word * 32 < right; word++) {
    const within = bitsWithin(word, left, right);
    for (let y = top; y < bottom; y++) {
      const shown = cells.words[cells.wordAt(word * 32, y)] & within;
      some |= shown;
      missing |= shown ^ within;
      low = Math.imul(low ^ shown ^ (low >>> 15), 0x85ebca6b);
      high = Math.imul((high ^ (high >>> 13)) + shown, 0xc2b2ae35);
    }
  }
  if (some === 0 || missing === 0) return { cells, stamp: some === 0 ? NONE_SHOWN : ALL_SHOWN };
  return { cells, stamp: [low, high, picture.pixels, ...picture.origin].join("_") };
}
