import type { Picture } from "./scene";
import type { Point } from "./units";

/** Where each point of a map goes when the grid is laid anew over its picture. */
export interface PictureShift {
  readonly scale: number;
  forth(point: Point): Point;
  back(point: Point): Point;
}

export function pictureShift(from?: Picture, to?: Picture): PictureShift {
  // A different picture is another drawing of the same map, which stays where it is.
  const same = from && to && from.id === to.id;
  const [a, b, scale]: [Point, Point, number] = same
    ? [from.origin, to.origin, from.pixels / to.pixels]
    : [[0, 0], [0, 0], 1];
  return {
    scale,
    forth: ([x, y]) => [b[0] + (x - a[0]) * scale, b[1] + (y - a[1]) * scale],
    back: ([x, y]) => [a[0] + (x - b[0]) / scale, a[1] + (y - b[1]) / scale],
  };
}
