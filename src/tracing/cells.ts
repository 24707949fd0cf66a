import { type Box, cornersOf, grown, pictureBox } from "../map/box";
import { pointAlong, stretchInPolygon } from "../map/plane";
import type { Picture } from "../map/scene";
import { lengthOf, partOf, type Segment } from "../map/segments";
import type { Size } from "../map/tiles";
import type { Point } from "../map/units";
import { clamp } from "../numbers";

/** Where a picture lies on the map. */
export type Placed = Omit<Picture, "id">;

const CELLS_A_SPACE = 12;
/** A larger map gets larger cells, which bounds time and memory. */
const MOST_CELLS = 1_000_000;
/** Cells beyond each edge, so that nothing that looks around a cell needs to check its bounds. */
export const MARGIN = 20;
/** A line's direction is one of this many, which share half a turn. */
export const DIRECTIONS = 8;

/** The size that a picture is resized to for tracing: two pixels each way to a cell. */
export function sampleSize({ width, height, pixels }: Placed): Size {
  const scale = Math.min(
    CELLS_A_SPACE / pixels,
    Math.sqrt(MOST_CELLS / (width * height)),
    4000 / Math.max(width, height),
  );
  return { width: 2 * Math.max(1, Math.round(width * scale)), height: 2 * Math.max(1, Math.round(height * scale)) };
}

/** A cell, and the direction of a line through it. */
export interface Spot {
  readonly cell: number;
  readonly direction: number;
}

export function directionOf(from: Point, to: Point): number {
  const turn = Math.atan2(to[1] - from[1], to[0] - from[0]) / Math.PI;
  return (Math.round(turn * DIRECTIONS) + DIRECTIONS) % DIRECTIONS;
}

/** The small squares that a picture is traced in. A cell is its index, row by row, margins included. */
export class Cells {
  readonly width: number;
  readonly height: number;
  readonly count: number;
  /** From a cell to its eight neighbours, clockwise from the east. */
  readonly around: readonly number[];
  /** Cells to a space, across and down. */
  readonly scale: Point;
  /** The picture, on the map. */
  readonly box: Box;
  private readonly origin: Point;

  constructor(picture: Placed) {
    const sample = sampleSize(picture);
    const width = sample.width / 2 + 2 * MARGIN;
    this.width = width;
    this.height = sample.height / 2 + 2 * MARGIN;
    this.count = width * this.height;
    this.around = [1, width + 1, width, width - 1, -1, -width - 1, -width, 1 - width];
    const perSpace = picture.pixels / 2;
    this.scale = [(perSpace * sample.width) / picture.width, (perSpace * sample.height) / picture.height];
    this.origin = picture.origin;
    this.box = pictureBox(picture);
  }

  /** Its column and row. */
  place(cell: number): Point {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  toMap([x, y]: Point): Point {
    return [this.origin[0] + (x + 0.5 - MARGIN) / this.scale[0], this.origin[1] + (y + 0.5 - MARGIN) / this.scale[1]];
  }

  /** The cell under a point of the map, if that is on the picture or touches it. */
  at(point: Point): number | undefined {
    const [x, y] = [this.width, this.height].map((side, axis) => {
      const [place, last] = [(point[axis] - this.origin[axis]) * this.scale[axis], side - 2 * MARGIN - 1];
      return place < -2 || place > last + 3 ? Number.NaN : MARGIN + clamp(Math.floor(place), 0, last);
    });
    return Number.isNaN(x + y) ? undefined : y * this.width + x;
  }

  /** How many cells lie between this one and the picture's edge; less than 0 in the margin. */
  inset(cell: number): number {
    const x = cell % this.width;
    const y = (cell - x) / this.width;
    return Math.min(x, y, this.width - 1 - x, this.height - 1 - y) - MARGIN;
  }

  /** What to add to a cell to go so far along a direction, and so far across it. */
  offset(direction: number, along: number, across: number): number {
    const angle = (direction * Math.PI) / DIRECTIONS;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const whole = (value: number): number => Math.sign(value) * Math.round(Math.abs(value));
    return whole(along * cos - across * sin) + this.width * whole(along * sin + across * cos);
  }

  /** The cells under a segment of the map, each touching the last. */
  under(whole: Segment): Spot[] {
    const stretch = stretchInPolygon(whole.from, whole.to, cornersOf(grown(this.box, 1)));
    if (!stretch) return [];
    const segment = partOf(whole, stretch);
    const steps = Math.ceil(lengthOf(segment) * Math.max(...this.scale)) || 1;
    const direction = directionOf(segment.from, segment.to);
    const spots: Spot[] = [];
    for (let step = 0; step <= steps; step++) {
      const cell = this.at(pointAlong(segment.from, segment.to, step / steps));
      if (cell !== undefined && cell !== spots.at(-1)?.cell) spots.push({ cell, direction });
    }
    return spots;
  }

  underAll(segments: readonly Segment[]): Spot[] {
    return segments.flatMap((segment) => this.under(segment));
  }

  /** A line of cells, with the direction that it takes at each. */
  spotsOf(line: readonly number[], reach = 4): Spot[] {
    const near = (index: number): Point => this.place(line[clamp(index, 0, line.length - 1)]);
    return line.map((cell, index) => ({ cell, direction: directionOf(near(index - reach), near(index + reach)) }));
  }

  /** Offsets to every cell within a radius. */
  disc(radius: number): number[] {
    const offsets: number[] = [];
    const reach = Math.floor(radius);
    for (let y = -reach; y <= reach; y++) {
      for (let x = -reach; x <= reach; x++) if (x * x + y * y <= radius * radius) offsets.push(y * this.width + x);
    }
    return offsets;
  }

  /** 1 for each cell within a radius of any of these. */
  near(spots: readonly Spot[], radius: number): Uint8Array {
    const mask = new Uint8Array(this.count);
    const disc = this.disc(radius);
    for (const { cell } of spots) for (const offset of disc) mask[cell + offset] = 1;
    return mask;
  }
}
