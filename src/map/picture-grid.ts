import { HEX_RADIUS, HEX_ROW } from "./grid";
import { swap } from "./plane";
import type { GridKind, Picture } from "./scene";
import type { Size } from "./tiles";
import type { Point } from "./units";

/** An endless grid over a picture, in the picture's pixels. */
export interface PictureGrid {
  readonly kind: GridKind;
  /** From centre to centre. */
  readonly pixels: number;
  /** The centre of any one space. */
  readonly centre: Point;
}

/** A grid cut down to the spaces that are on its picture. */
export interface Fit extends Pick<Picture, "pixels" | "origin"> {
  readonly columns: number;
  readonly rows: number;
}

/** So that a space which is half on the picture counts, in spite of rounding. */
const SLACK = 0.01;

/** The centre of space (0, 0) on the map. */
function firstCentre(kind: GridKind): Point {
  if (kind === "hex-pointy") return [0.5, HEX_RADIUS];
  return kind === "hex-flat" ? [HEX_RADIUS, 0.5] : [0.5, 0.5];
}

/** Of the points `at + n × step`: the first that lies within the length, its n, and how many do. */
function along(at: number, step: number, length: number): { first: number; n: number; count: number } {
  const n = Math.ceil(-at / step - SLACK);
  const first = at + n * step;
  return { first, n, count: Math.max(1, Math.floor((length - first) / step + SLACK) + 1) };
}

/** Space (0, 0) is the picture's top-left one. A space at an edge counts if half of it is on the picture. */
export function fitToPicture({ kind, pixels, centre }: PictureGrid, { width, height }: Size): Fit {
  if (kind === "hex-flat") {
    const turned = fitToPicture({ kind: "hex-pointy", pixels, centre: swap(centre) }, { width: height, height: width });
    return { pixels, origin: swap(turned.origin), columns: turned.rows, rows: turned.columns };
  }
  const hex = kind === "hex-pointy";
  const rows = along(centre[1] / pixels, hex ? HEX_ROW : 1, height / pixels);
  // A column of hexes zigzags, so it is measured down its middle.
  const middle = hex ? 0.25 : 0;
  const columns = along(centre[0] / pixels + (hex ? rows.n / 2 : 0) + middle, 1, width / pixels);
  const [x, y] = firstCentre(kind);
  return { pixels, origin: [x + middle - columns.first, y - rows.first], columns: columns.count, rows: rows.count };
}

export function gridOver(kind: GridKind, { pixels, origin }: Pick<Picture, "pixels" | "origin">): PictureGrid {
  const [x, y] = firstCentre(kind);
  return { kind, pixels, centre: [(x - origin[0]) * pixels, (y - origin[1]) * pixels] };
}

/** The grid that starts in the picture's corner and has this many columns across it. */
export function gridOfColumns(kind: GridKind, columns: number, width: number): PictureGrid {
  const across = { "hex-pointy": columns + 0.5, "hex-flat": (columns - 1) * HEX_ROW + 2 * HEX_RADIUS };
  const pixels = width / (kind === "hex-pointy" || kind === "hex-flat" ? across[kind] : columns);
  return gridOver(kind, { pixels, origin: [0, 0] });
}
