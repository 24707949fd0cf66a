import type { Box } from "../../map/box";
import { Cells } from "./cells";

/** How many sets hold each cell, so that one can leave their union without the rest being added again. */
export class Tally {
  /** Each holds one binary digit of every cell's count, the lowest first. */
  private readonly digits: Cells[];

  constructor(box: Box) {
    this.digits = [Cells.over(box)];
  }

  /** The set's frame must lie within the tally's box. It may be taken away only if it has been added. */
  count({ words, wordsAcross, rows, firstWord, firstRow }: Cells, by: 1 | -1): void {
    const { digits } = this;
    const borrow = by >> 1;
    for (let row = 0; row < rows; row++) {
      const start = digits[0].wordAt(firstWord * 32, firstRow + row);
      for (let i = 0; i < wordsAcross; i++) {
        for (let digit = 0, carry = words[row * wordsAcross + i]; carry !== 0; digit++) {
          if (digit === digits.length) digits.push(digits[0].blank());
          const counts = digits[digit].words;
          const was = counts[start + i];
          counts[start + i] = was ^ carry;
          carry &= was ^ borrow;
        }
      }
    }
  }

  /** Adds the cells that any set holds. */
  addTo(cells: Cells): Cells {
    for (const digit of this.digits) cells.add(digit);
    return cells;
  }
}
