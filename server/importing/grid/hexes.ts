import { HEX_ROW } from "../../../src/map/grid";
import { bestOf, type Comb } from "./comb";
import { coverage, type Evidence } from "./evidence";
import { type Grey, STRIP, sample } from "./ridges";

export interface Hexes {
  /** The middle of a row of hexes whose sides are the comb's even lines. */
  readonly row: number;
  /** How much taller the hexes are than regular ones. */
  readonly stretch: number;
  readonly score: number;
}

const SLOPE_ROWS = 6;
const STRETCHES = Array.from({ length: 41 }, (_, i) => 1 + (i - 20) * 0.0015);

/**
 * The sides of hexes that run along one axis lie on a comb, half a hex apart.
 * Its even lines are drawn in one row of hexes and its odd lines in the next, which gives the rows.
 */
export function hexesOn(evidence: Evidence, comb: Comb): Hexes {
  const { length, strips, values } = evidence.ridges;
  const alternation = Array.from({ length: strips }, (_, strip) => {
    let sum = 0;
    for (let at = comb.phase, sign = comb.ink; at < length; at += comb.period, sign *= -1) {
      sum += sign * sample(values, strip * length, length, at);
    }
    return sum;
  });
  const middle = (strips * STRIP) / 2;
  const waves = STRETCHES.map((stretch) => {
    const twoRows = 4 * comb.period * HEX_ROW * stretch;
    const angle = (strip: number): number => (2 * Math.PI * ((strip + 0.5) * STRIP - middle)) / twoRows;
    const [cos, sin] = [Math.cos, Math.sin].map((wave) =>
      alternation.reduce((sum, value, strip) => sum + value * wave(angle(strip)), 0),
    );
    return {
      stretch,
      twoRows,
      power: Math.hypot(cos, sin),
      row: middle + (twoRows * Math.atan2(sin, cos)) / (2 * Math.PI),
    };
  });
  const [regular, best] = [waves[STRETCHES.indexOf(1)], bestOf(waves, ({ power }) => power)];
  const { stretch, twoRows, row } = best.power > 1.1 * regular.power ? best : regular;

  const drawn = (n: number, along: number): number => {
    const wave = Math.cos((2 * Math.PI * (along - row)) / twoRows + Math.PI * n);
    return Math.abs(wave) > 0.5 ? Math.sign(wave) : 0;
  };
  const scores = [0, 1].map((parity) =>
    coverage(evidence.read(comb, (n, along) => (n % 2 === parity ? drawn(n, along) : 0))),
  );
  return { row, stretch, score: Math.min(...scores) };
}

/** `hexesOn` places a row only to within a strip. The sloping sides of the hexes near the middle place it exactly. */
export function centredOnSlopes({ data, width, height }: Grey, axis: number, comb: Comb, row: number): number {
  const [length, depth] = axis ? [height, width] : [width, height];
  const greyAt = (across: number, along: number): number =>
    data[axis ? Math.floor(across) * width + Math.floor(along) : Math.floor(along) * width + Math.floor(across)];
  const stride = 2 * comb.period * HEX_ROW;
  const inkAt = (shift: number): number => {
    let sum = 0;
    for (let gap = -SLOPE_ROWS; gap < SLOPE_ROWS; gap++) {
      const zigzag = row + (gap + 0.5) * stride;
      if (Math.min(zigzag, depth - zigzag) < stride / 6 + 2 * STRIP) continue;
      for (let across = 0.5; across < length; across++) {
        const turns = Math.abs((across - comb.phase) / comb.period + gap) % 2;
        const along = zigzag + shift + ((0.5 - Math.abs(turns - 1)) * stride) / 3;
        const ridge = greyAt(across, along - 3) + greyAt(across, along + 3) - 2 * greyAt(across, along);
        sum += comb.ink * Math.asinh(ridge / 4);
      }
    }
    return sum;
  };
  const shifts = Array.from({ length: 4 * STRIP + 1 }, (_, i) => (i - 2 * STRIP) / 2);
  return row + bestOf(shifts, inkAt);
}
