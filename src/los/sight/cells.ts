import { fromBase64, toBase64 } from "lib0/buffer";
import { createDecoder, hasContent, readVarUint } from "lib0/decoding";
import { createEncoder, toUint8Array, writeVarUint } from "lib0/encoding";
import type { Box } from "../../map/box";
import type { Point } from "../../map/units";

export const CELLS_PER_SPACE = 8;

export type Frame = Pick<Cells, "firstWord" | "firstRow" | "wordsAcross" | "rows">;

/** A set of small squares of ground, a bit each, within a frame whose sides fall on whole words. */
export class Cells {
  readonly words: Int32Array;

  /** `firstWord` and `wordsAcross` count 32 cells each; `firstRow` and `rows` count cells. */
  constructor(
    readonly firstWord: number,
    readonly firstRow: number,
    readonly wordsAcross: number,
    readonly rows: number,
  ) {
    this.words = new Int32Array(wordsAcross * rows);
  }

  /** Empty, in the smallest frame that holds the box. */
  static over(box: Box): Cells {
    const firstWord = Math.floor(box.left * CELLS_PER_SPACE) >> 5;
    const firstRow = Math.floor(box.top * CELLS_PER_SPACE);
    const wordsAcross = ((Math.ceil(box.right * CELLS_PER_SPACE) + 31) >> 5) - firstWord;
    const rows = Math.ceil(box.bottom * CELLS_PER_SPACE) - firstRow;
    return new Cells(firstWord, firstRow, Math.max(0, wordsAcross), Math.max(0, rows));
  }

  get box(): Box {
    return {
      left: (this.firstWord * 32) / CELLS_PER_SPACE,
      top: this.firstRow / CELLS_PER_SPACE,
      right: ((this.firstWord + this.wordsAcross) * 32) / CELLS_PER_SPACE,
      bottom: (this.firstRow + this.rows) / CELLS_PER_SPACE,
    };
  }

  get empty(): boolean {
    const { words } = this;
    for (let i = 0; i < words.length; i++) if (words[i] !== 0) return false;
    return true;
  }

  /** Empty, in the same frame. */
  blank(): Cells {
    return new Cells(this.firstWord, this.firstRow, this.wordsAcross, this.rows);
  }

  copy(): Cells {
    const copy = this.blank();
    copy.words.set(this.words);
    return copy;
  }

  /** Where a cell's word is in `words`, or -1 outside the frame. */
  wordAt(x: number, y: number): number {
    const word = (x >> 5) - this.firstWord;
    const row = y - this.firstRow;
    return word < 0 || word >= this.wordsAcross || row < 0 || row >= this.rows ? -1 : row * this.wordsAcross + word;
  }

  has(x: number, y: number): boolean {
    const at = this.wordAt(x, y);
    return at >= 0 && ((this.words[at] >>> x) & 1) === 1;
  }

  /** The first cell of row `y` from `start` on that is in the set or, with `wanted` false, isn't. Else `end`. */
  nextIn(y: number, start: number, end: number, wanted = true): number {
    for (let x = start; x < end; x = (x | 31) + 1) {
      const word = this.words[this.wordAt(x, y)] ?? 0;
      const found = (wanted ? word : ~word) & (-1 << x);
      if (found !== 0) return Math.min(end, (x | 31) - Math.clz32(found & -found));
    }
    return end;
  }

  holds(point: Point): boolean {
    return this.holdsAt(point[0], point[1]);
  }

  holdsAt(x: number, y: number): boolean {
    return this.has(Math.floor(x * CELLS_PER_SPACE), Math.floor(y * CELLS_PER_SPACE));
  }

  /** Adds the cells of row `y` from `start` up to `end`, as far as the frame goes. */
  addRun(y: number, start: number, end: number): void {
    const row = y - this.firstRow;
    if (row < 0 || row >= this.rows) return;
    const from = Math.max(0, start - this.firstWord * 32);
    const to = Math.min(this.wordsAcross * 32, end - this.firstWord * 32);
    for (let x = from; x < to; x = (x | 31) + 1) {
      const tail = to > (x | 31) ? -1 : ~(-1 << to);
      this.words[row * this.wordsAcross + (x >> 5)] |= (-1 << x) & tail;
    }
  }

  fill(): this {
    this.words.fill(-1);
    return this;
  }

  add(other: Cells): this {
    this.combine(other, 0, -1);
    return this;
  }

  remove(other: Cells): this {
    this.combine(other, -1, 0);
    return this;
  }

  keep(other: Cells): this {
    const { words, wordsAcross } = this;
    const [first, count, top, bottom] = this.commonFrame(other);
    let done = 0;
    for (let y = top; y < bottom && count > 0; y++) {
      const mine = (y - this.firstRow) * wordsAcross + first - this.firstWord;
      const theirs = (y - other.firstRow) * other.wordsAcross + first - other.firstWord;
      while (done < mine) words[done++] = 0;
      for (let i = 0; i < count; i++) words[done++] &= other.words[theirs + i];
    }
    words.fill(0, done);
    return this;
  }

  /** Whether `other` has no cell within this frame that this lacks. */
  covers(other: Cells): boolean {
    return !this.shares(other, -1);
  }

  meets(other: Cells): boolean {
    return this.shares(other, 0);
  }

  anyIn(frame: Frame): boolean {
    const [first, count, top, bottom] = this.commonFrame(frame);
    for (let y = top; y < bottom; y++) {
      const mine = (y - this.firstRow) * this.wordsAcross + first - this.firstWord;
      for (let i = 0; i < count; i++) if (this.words[mine + i] !== 0) return true;
    }
    return false;
  }

  private shares(other: Cells, flip: number): boolean {
    const [first, count, top, bottom] = this.commonFrame(other);
    for (let y = top; y < bottom; y++) {
      const mine = (y - this.firstRow) * this.wordsAcross + first - this.firstWord;
      const theirs = (y - other.firstRow) * other.wordsAcross + first - other.firstWord;
      for (let i = 0; i < count; i++) if (((this.words[mine + i] ^ flip) & other.words[theirs + i]) !== 0) return true;
    }
    return false;
  }

  private combine(other: Cells, clear: number, set: number): void {
    const [first, count, top, bottom] = this.commonFrame(other);
    for (let y = top; y < bottom; y++) {
      const mine = (y - this.firstRow) * this.wordsAcross + first - this.firstWord;
      const theirs = (y - other.firstRow) * other.wordsAcross + first - other.firstWord;
      for (let i = 0; i < count; i++) {
        const word = other.words[theirs + i];
        this.words[mine + i] = (this.words[mine + i] & ~(word & clear)) | (word & set);
      }
    }
  }

  private commonFrame(other: Frame): [firstWord: number, words: number, top: number, bottom: number] {
    const first = Math.max(this.firstWord, other.firstWord);
    return [
      first,
      Math.min(this.firstWord + this.wordsAcross, other.firstWord + other.wordsAcross) - first,
      Math.max(this.firstRow, other.firstRow),
      Math.min(this.firstRow + this.rows, other.firstRow + other.rows),
    ];
  }

  /** Flips the cell at (x, y). After `fillBetweenFlips`, that flips the rest of its row. */
  flip(x: number, y: number): void {
    const inFrame = Math.max(x, this.firstWord * 32);
    const at = this.wordAt(inFrame, y);
    if (at >= 0) this.words[at] ^= 1 << inFrame;
  }

  fillBetweenFlips(): this {
    const { words, wordsAcross } = this;
    for (let start = 0; start < words.length; start += wordsAcross) {
      let carry = 0;
      for (let i = start; i < start + wordsAcross; i++) {
        let word = words[i];
        word ^= word << 1;
        word ^= word << 2;
        word ^= word << 4;
        word ^= word << 8;
        word ^= word << 16;
        words[i] = word ^= carry;
        carry = word >> 31;
      }
    }
    return this;
  }

  /** Only the corners of the shape are written, each as its distance from the last, so a room costs a few bytes. */
  toText(): string {
    const { words, wordsAcross } = this;
    const encoder = createEncoder();
    let last = 0;
    for (let start = 0; start < words.length; start += wordsAcross) {
      let carry = 0;
      for (let i = start; i < start + wordsAcross; i++) {
        const changed = start === 0 ? words[i] : words[i] ^ words[i - wordsAcross];
        for (let corners = changed ^ ((changed << 1) | carry); corners !== 0; corners &= corners - 1) {
          const place = i * 32 + 31 - Math.clz32(corners & -corners);
          writeVarUint(encoder, place - last);
          last = place;
        }
        carry = changed >>> 31;
      }
    }
    return toBase64(toUint8Array(encoder));
  }

  /** Fills an empty frame from the `toText` of one of the same size. */
  read(text: string): this {
    const { words, wordsAcross } = this;
    const decoder = createDecoder(fromBase64(text));
    for (let place = 0; hasContent(decoder); ) {
      place += readVarUint(decoder);
      words[place >> 5] ^= 1 << place;
    }
    this.fillBetweenFlips();
    for (let i = wordsAcross; i < words.length; i++) words[i] ^= words[i - wordsAcross];
    return this;
  }
}
