import { sumBy } from "../numbers";
import { type Cells, DIRECTIONS, MARGIN, type Spot } from "./cells";

/** One number: a plane's value at one place near a spot, less its value at another. */
export interface Feature {
  readonly plane: number;
  readonly at: readonly [along: number, across: number];
  readonly less?: readonly [along: number, across: number];
}

/** Lightness, redness, yellowness and roughness. */
const CHANNELS = 4;
/** Each channel is kept sharp, and blurred by each of these radii. */
const BLURS = [1, 3];
const ZEROS = 0;
const OFF_PICTURE = 1;
const SHARP = 2;
const BLURRED = SHARP + CHANNELS;
/** From here on there is a set for each direction: the channels, smeared along it; then the contrast across and along. */
const DIRECTED = BLURRED + CHANNELS * BLURS.length;
const EACH_DIRECTION = CHANNELS + 2;
const SMEAR = 3;

/** A picture as the measures that tell a wall from a floor, each a plane with a value for every cell. */
export class Planes {
  readonly values: Int16Array;
  /** Lightness, redness and yellowness. */
  readonly colours: readonly Int16Array[];

  /** `rgba` has the size that `sampleSize` gives. */
  constructor(
    readonly cells: Cells,
    rgba: Uint8Array | Uint8ClampedArray,
  ) {
    this.values = new Int16Array(cells.count * (DIRECTED + DIRECTIONS * EACH_DIRECTION));
    this.read(rgba);
    this.colours = [0, 1, 2].map((channel) => this.plane(SHARP + channel));
    const scratch = new Int16Array(cells.count);
    for (const [level, radius] of BLURS.entries()) {
      for (let channel = 0; channel < CHANNELS; channel++) {
        const [from, to] = [0, 1].map((next) => this.plane(SHARP + CHANNELS * (level + next) + channel));
        blurAlong(from, scratch, 1, radius);
        blurAlong(scratch, to, cells.width, radius);
      }
    }
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const first = DIRECTED + direction * EACH_DIRECTION;
      const taps = Array.from({ length: 2 * SMEAR + 1 }, (_, tap) => cells.offset(direction, tap - SMEAR, 0));
      for (let channel = 0; channel < CHANNELS; channel++)
        smear(this.plane(SHARP + channel), this.plane(first + channel), taps);
      for (const [index, step] of [cells.offset(direction, 0, 1), cells.offset(direction, 1, 0)].entries()) {
        contrast(this.plane(SHARP), scratch, Math.abs(step));
        smear(scratch, this.plane(first + CHANNELS + index), taps);
      }
    }
  }

  /** How much the colour changes across a line. */
  edgeAt({ cell, direction }: Spot): number {
    const { cells, values } = this;
    const changes = [0, 1, 2].map((channel) => {
      const at = cells.count * (DIRECTED + direction * EACH_DIRECTION + channel) + cell;
      const across = [1, 2].map((away) => cells.offset(direction, 0, away));
      return sumBy(across, (step) => values[at + step] - values[at - step]);
    });
    return Math.hypot(...changes);
  }

  /** Where in `values` a feature's two terms lie, from a cell. Directions past `DIRECTIONS` face the other way. */
  offsets({ plane, at, less }: Feature, direction: number): [plus: number, minus: number] {
    const { cells } = this;
    const start = cells.count * (plane < DIRECTED ? plane : plane + (direction % DIRECTIONS) * EACH_DIRECTION);
    return [start + cells.offset(direction, ...at), less ? start + cells.offset(direction, ...less) : ZEROS];
  }

  private plane(index: number): Int16Array {
    return this.values.subarray(index * this.cells.count, (index + 1) * this.cells.count);
  }

  private read(rgba: Uint8Array | Uint8ClampedArray): void {
    const { width, height } = this.cells;
    const [columns, rows] = [width - 2 * MARGIN, height - 2 * MARGIN];
    const [off, light, red, yellow, rough] = [OFF_PICTURE, SHARP, SHARP + 1, SHARP + 2, SHARP + 3].map((index) =>
      this.plane(index),
    );
    // Differences of logarithms are alike in torchlight and in shadow.
    const log = Int16Array.from({ length: 256 }, (_, value) => 1000 * Math.log(1 + value / 16));
    const corners = [0, 4, 8 * columns, 8 * columns + 4];
    for (let y = 0, cell = 0; y < height; y++) {
      const row = Math.max(0, Math.min(rows - 1, y - MARGIN));
      for (let x = 0; x < width; x++, cell++) {
        const column = Math.max(0, Math.min(columns - 1, x - MARGIN));
        let reds = 0;
        let greens = 0;
        let blues = 0;
        let darkest = 32_767;
        let lightest = 0;
        for (let corner = 0; corner < 4; corner++) {
          const at = 16 * row * columns + 8 * column + corners[corner];
          const opacity = rgba[at + 3] / 255;
          const r = log[(rgba[at] * opacity) | 0];
          const g = log[(rgba[at + 1] * opacity) | 0];
          const b = log[(rgba[at + 2] * opacity) | 0];
          reds += r;
          greens += g;
          blues += b;
          darkest = Math.min(darkest, r + g + b);
          lightest = Math.max(lightest, r + g + b);
        }
        light[cell] = (reds + greens + blues) / 12;
        red[cell] = (reds - greens) / 4;
        yellow[cell] = (reds + greens - 2 * blues) / 8;
        rough[cell] = 30 * Math.sqrt(lightest - darkest);
        off[cell] = row === y - MARGIN && column === x - MARGIN ? 0 : 1;
      }
    }
  }
}

/** A triangular blur. It wraps from one row to the next, which spoils only the margins. */
function blurAlong(from: Int16Array, to: Int16Array, step: number, radius: number): void {
  const reach = radius + 1;
  const total = (reach + 1) ** 2;
  for (let cell = reach * step; cell < from.length - reach * step; cell++) {
    let sum = from[cell] * (reach + 1);
    for (let away = 1; away <= reach; away++)
      sum += (from[cell - away * step] + from[cell + away * step]) * (reach + 1 - away);
    to[cell] = sum / total;
  }
}

function smear(from: Int16Array, to: Int16Array, taps: readonly number[]): void {
  const [a, b, c] = taps.slice(0, SMEAR).map(Math.abs);
  const reach = Math.max(a, b, c);
  for (let cell = reach; cell < from.length - reach; cell++) {
    const before = from[cell - a] + from[cell - b] + from[cell - c];
    const after = from[cell + a] + from[cell + b] + from[cell + c];
    to[cell] = (before + 2 * from[cell] + after) >> 3;
  }
}

function contrast(from: Int16Array, to: Int16Array, step: number): void {
  for (let cell = step; cell < from.length - step; cell++) {
    to[cell] = Math.abs(from[cell + step] - from[cell]) + Math.abs(from[cell] - from[cell - step]);
  }
}

/** The picture's profile across a line: values at each distance, and their differences. */
export function wallFeatures(): Feature[] {
  const features: Feature[] = [-2, 2].map((across) => ({ plane: OFF_PICTURE, at: [0, across] }));
  const profile = (plane: number, distances: number[], gaps: number[]): void => {
    const places = [...distances.map((away) => -away).reverse(), 0, ...distances];
    for (const [index, across] of places.entries()) {
      features.push({ plane, at: [0, across] });
      for (const gap of gaps) {
        if (index + gap < places.length) features.push({ plane, at: [0, across], less: [0, places[index + gap]] });
      }
    }
  };
  profile(DIRECTED, [1, 2, 3, 4, 6, 8], [1, 2, 3, 4, 6]);
  for (let plane = 1; plane < EACH_DIRECTION; plane++) profile(DIRECTED + plane, [1, 2, 4, 6], [2, 4]);
  for (let channel = 0; channel < CHANNELS; channel++) {
    profile(BLURRED + channel, [3, 6, 9], [1, 2]);
    profile(BLURRED + CHANNELS + channel, [6, 12], [1, 2]);
    for (const along of [-6, 6])
      features.push(
        { plane: DIRECTED + channel, at: [along, 0] },
        { plane: DIRECTED + channel, at: [along, 0], less: [along, 3] },
        { plane: DIRECTED + channel, at: [along, 0], less: [along, -3] },
      );
  }
  return features;
}
