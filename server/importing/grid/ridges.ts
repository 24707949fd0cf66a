import type { Size } from "../../../src/map/tiles";

export interface Grey extends Size {
  readonly data: Uint8Array;
}

/** How much each place looks like a thin line that runs along one axis: up to 1 if dark, down to -1 if light. */
export interface Ridges {
  /** Pixels across the lines. */
  readonly length: number;
  /** Strips of `STRIP` pixels along them. */
  readonly strips: number;
  readonly values: Float32Array;
}

/** Averaging this far along a line bridges dashes and calms noise. */
export const STRIP = 6;
/** A line must differ from the pixels this far away on both of its sides, which the edge of a shape doesn't. */
const SIDE = 2;
const SURROUNDINGS = 16;
/** In grey levels: what rounding alone can make. */
const FLOOR = 0.5;

function runningMean(values: Float32Array, magnitude: boolean): Float32Array {
  const sums = new Float64Array(values.length + 1);
  for (let i = 0; i < values.length; i++) sums[i + 1] = sums[i] + (magnitude ? Math.abs(values[i]) : values[i]);
  const means = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const from = Math.max(0, i - SURROUNDINGS);
    const to = Math.min(values.length, i + SURROUNDINGS + 1);
    means[i] = (sums[to] - sums[from]) / (to - from);
  }
  return means;
}

/**
 * Axis 0 gives the vertical lines, whose places are x's.
 * Each is measured against its surroundings, so a faint line on calm ground counts for as much as a black wall.
 */
export function ridgesOf({ data, width, height }: Grey, axis: 0 | 1): Ridges {
  const [length, depth, across, along] = axis === 0 ? [width, height, 1, width] : [height, width, width, 1];
  const strips = Math.floor(depth / STRIP);
  const values = new Float32Array(length * strips);
  const grey = new Float32Array(length);
  for (let strip = 0; strip < strips; strip++) {
    for (let i = 0; i < length; i++) {
      let sum = 0;
      for (let k = 0, at = i * across + strip * STRIP * along; k < STRIP; k++, at += along) sum += data[at];
      grey[i] = sum / STRIP;
    }
    const row = values.subarray(strip * length, (strip + 1) * length);
    for (let i = SIDE; i < length - SIDE; i++) {
      // Equal weights, so that a line reads the same whether it fills one pixel or straddles two.
      const here = (grey[i - 1] + grey[i] + grey[i + 1]) / 3;
      const before = grey[i - SIDE] - here;
      const after = grey[i + SIDE] - here;
      if (before * after > 0) row[i] = before > 0 ? Math.min(before, after) : Math.max(before, after);
    }
    const busy = runningMean(row, true);
    for (let i = 0; i < length; i++) row[i] /= Math.abs(row[i]) + busy[i] + FLOOR;
    const bias = runningMean(row, false);
    for (let i = 0; i < length; i++) row[i] -= bias[i];
  }
  return { length, strips, values };
}

/** Between pixels, where pixel i covers i to i + 1. */
export function sample(values: Float32Array, start: number, length: number, at: number): number {
  const i = Math.floor(at - 0.5);
  if (i < 0 || i + 1 >= length) return 0;
  return values[start + i] + (values[start + i + 1] - values[start + i]) * (at - 0.5 - i);
}

export function halved({ data, width, height }: Grey): Grey {
  const half = { width: width >> 1, height: height >> 1 };
  const out = new Uint8Array(half.width * half.height);
  for (let y = 0; y < half.height; y++) {
    for (let x = 0, at = 2 * y * width; x < half.width; x++, at += 2) {
      out[y * half.width + x] = (data[at] + data[at + 1] + data[at + width] + data[at + width + 1] + 2) >> 2;
    }
  }
  return { ...half, data: out };
}
