import { CELLS_PER_SPACE, type Cells } from "../../../src/los/sight/cells";
import type { Picture } from "../../../src/map/scene";
import { TILE, type Tile } from "../../../src/map/tiles";
import { bitsWithin } from "../../../src/table/sight/fog/tiles";
import type { Pixels } from "./pyramid";

/** The colour of the board's backdrop. */
const ERASED = { 3: Buffer.from([0x12, 0x14, 0x19]), 4: Buffer.alloc(4) };
/** In a stored JPEG each pixel carries a trace of all the others in its block. */
const JPEG_BLOCK = 8;

export interface Shown {
  readonly picture: Picture;
  readonly cells: Cells;
}

/**
 * Overwrites every pixel that owes anything to ground outside `cells`.
 * So what is left, and any encoding of it, is the same whatever the hidden ground looks like.
 */
export function eraseHidden(pixels: Pixels, tile: Tile, lossless: boolean, { picture, cells }: Shown): void {
  const { data, width, height, channels } = pixels;
  const scale = 2 ** tile.level;
  const step = lossless ? 1 : Math.max(1, JPEG_BLOCK / scale);
  /** The cells under `step` pixels of the tile. */
  const cellsUnder = (axis: 0 | 1, at: number): [start: number, end: number] => {
    const first = ((axis ? tile.y : tile.x) * TILE + at) * scale;
    const last = Math.min(axis ? picture.height : picture.width, first + step * scale);
    const inCells = (pixel: number): number => (picture.origin[axis] + pixel / picture.pixels) * CELLS_PER_SPACE;
    return [Math.floor(inCells(first)), Math.ceil(inCells(last))];
  };
  const columns = Array.from({ length: Math.ceil(width / step) }, (_, i) => cellsUnder(0, i * step));
  const band = new Int32Array(cells.wordsAcross);
  const isShown = ([start, end]: [number, number]): boolean => {
    for (let word = start >> 5; word * 32 < end; word++) {
      if ((~band[word - cells.firstWord] & bitsWithin(word, start, end)) !== 0) return false;
    }
    return true;
  };

  for (let top = 0; top < height; top += step) {
    const [firstRow, endRow] = cellsUnder(1, top);
    band.fill(-1);
    for (let row = firstRow; row < endRow; row++) {
      for (let i = 0; i < band.length; i++) band[i] &= cells.words[(row - cells.firstRow) * band.length + i];
    }
    for (let column = 0; column < columns.length; column++) {
      const first = column;
      while (column < columns.length && !isShown(columns[column])) column++;
      for (let y = top; column > first && y < Math.min(height, top + step); y++) {
        const [start, end] = [first * step, Math.min(width, column * step)];
        data.fill(ERASED[channels], (y * width + start) * channels, (y * width + end) * channels);
      }
    }
  }
}
