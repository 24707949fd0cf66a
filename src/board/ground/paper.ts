import { type Box, squareLines } from "../../map/box";
import type { Grid } from "../../map/grid";
import type { Space } from "../../map/units";
import { clamp } from "../../numbers";
import { newPen, type Pen, pathOf, pathThrough, rect, scatter, stroke, trace } from "../draw/canvas";
import type { Patch } from "../draw/tile-sheet";
import { INK, PAPER } from "../palette";

/** Under this many pixels to a space, a grid is only noise. */
const LEAST_GRID_PIXELS = 9;
const GRAIN_SIDE = 256;

let grain: HTMLCanvasElement | undefined;

/** Paper with a tooth and faint stains, which repeats without a seam. */
function makeGrain(): HTMLCanvasElement {
  const pen = newPen(GRAIN_SIDE, GRAIN_SIDE);
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, GRAIN_SIDE, GRAIN_SIDE);
  const image = pen.getImageData(0, 0, GRAIN_SIDE, GRAIN_SIDE);
  const cloud = (x: number, y: number, cell: number): number => {
    const [column, row, count] = [Math.floor(x / cell), Math.floor(y / cell), GRAIN_SIDE / cell];
    const [across, down] = [x / cell - column, y / cell - row];
    const at = (right: number, below: number): number => scatter((column + right) % count, (row + below) % count, cell);
    const mix = (a: number, b: number, share: number): number => a + (b - a) * share;
    return mix(mix(at(0, 0), at(1, 0), across), mix(at(0, 1), at(1, 1), across), down) - 0.5;
  };
  for (let index = 0; index < GRAIN_SIDE ** 2; index++) {
    const [x, y] = [index % GRAIN_SIDE, Math.floor(index / GRAIN_SIDE)];
    const shade = 5 * (scatter(x, y) - 0.5) + 3 * cloud(x, y, 8) + 4 * cloud(x, y, 32);
    image.data[4 * index] += shade;
    image.data[4 * index + 1] += shade * 1.15;
    image.data[4 * index + 2] += shade * 1.5;
  }
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

export function paintPaper(pen: Pen, { bounds }: Grid): void {
  grain ??= makeGrain();
  pen.save();
  pen.clip(rect(0, 0, bounds.width, bounds.height));
  pen.resetTransform();
  pen.fillStyle = pen.createPattern(grain, "repeat") ?? PAPER;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.restore();
}

/** Every space of the grid that may reach into the box. */
export function* spacesIn(grid: Grid, box: Box): Generator<Space> {
  const [left, top] = grid.spaceAt([box.left, box.top]);
  const [right, bottom] = grid.spaceAt([box.right, box.bottom]);
  for (let row = Math.max(top - 1, 0); row <= Math.min(bottom + 1, grid.rows - 1); row++) {
    for (let column = Math.max(left - 1, 0); column <= Math.min(right + 1, grid.columns - 1); column++) {
      yield [column, row];
    }
  }
}

function hexLines(path: Path2D, grid: Grid, patch: Patch): void {
  for (const space of spacesIn(grid, patch)) {
    const corners = grid.corners(space);
    const [column, row] = space;
    const outermost = column === 0 || row === 0 || column === grid.columns - 1 || row === grid.rows - 1;
    // The other three sides are the neighbours'.
    trace(path, outermost ? corners : corners.slice(0, 4), outermost);
  }
}

/** A grid fades away as its spaces get too small to tell apart. */
export function gridOpacity(grid: Grid, pixel: number): number {
  return grid.gridless ? 0 : 0.24 * clamp((1 / pixel - LEAST_GRID_PIXELS) / LEAST_GRID_PIXELS, 0, 1);
}

export function paintGrid(pen: Pen, grid: Grid, patch: Patch): void {
  const opacity = gridOpacity(grid, patch.pixel);
  if (opacity === 0) return;
  const lines = grid.hex ? pathOf((path) => hexLines(path, grid, patch)) : pathThrough(squareLines(grid, patch));
  pen.globalAlpha = opacity;
  stroke(pen, lines, INK, patch.pixel);
  pen.globalAlpha = 1;
}
