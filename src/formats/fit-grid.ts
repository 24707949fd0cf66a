import type { GridKind } from "../map/scene";
import type { Point } from "../map/units";
import type { Frame } from "./map-file";

export interface FittedGrid {
  readonly columns: number;
  readonly rows: number;
  readonly frame: Frame;
}

const HEX_ROW = Math.sqrt(3) / 2;
const HEX_RADIUS = 1 / Math.sqrt(3);
/** So that a space with exactly half of it on the picture counts, whatever the rounding. */
const SLACK = 1e-9;

/**
 * The spaces whose centres lie on a picture, numbered from its top-left one.
 * `picture` is where it lies on an endless grid of this kind.
 */
export function fitGrid(kind: GridKind, picture: Frame): FittedGrid {
  const { origin, size } = picture;
  if (kind === "none") return fitGrid("square", { origin: [0, 0], size });
  if (kind === "hex-flat") {
    const { columns, rows, frame } = fitGrid("hex-pointy", transposed(picture));
    return { columns: rows, rows: columns, frame: transposed(frame) };
  }
  const [stride, firstCentre] = kind === "square" ? [1, 0.5] : [HEX_ROW, HEX_RADIUS];
  const [top, rows] = wholeNumbers((origin[1] - firstCentre) / stride, size[1] / stride);
  const shift = kind === "hex-pointy" && top % 2 !== 0 ? 0.5 : 0;
  const [left, columns] = wholeNumbers(origin[0] - shift - 0.5, size[0]);
  return { columns, rows, frame: { origin: [origin[0] - shift - left, origin[1] - top * stride], size } };
}

/** The first whole number in a range, and how many it holds (at least one). */
function wholeNumbers(start: number, length: number): [first: number, count: number] {
  const first = Math.ceil(start - SLACK) + 0;
  return [first, Math.max(1, Math.floor(start + length + SLACK) - first + 1)];
}

function transposed({ origin, size }: Frame): Frame {
  const swap = ([x, y]: Point): Point => [y, x];
  return { origin: swap(origin), size: swap(size) };
}
