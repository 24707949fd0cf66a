import type { Grid } from "./grid";
import type { Space } from "./units";

/**
 * Numbers a grid's spaces as cells of a flat array, so that a step in one direction always adds the same amount.
 * Cells run in lines (rows, or the columns of flat hexes) with a spare cell at each end, and on hexes every second
 * line slides back by one, which makes a line's number and a place along it axial coordinates.
 */
export class Lattice {
  readonly cells: number;
  readonly stride: number;
  /** For each of the grid's directions: the change in cell, in line, and in place along the line. */
  readonly cellSteps: Int32Array;
  readonly lineSteps: Int32Array;
  readonly placeSteps: Int32Array;
  private readonly lineAxis: 0 | 1;
  private readonly slide: 0 | 1;

  constructor(grid: Grid) {
    const extent = [grid.columns, grid.rows];
    this.lineAxis = grid.kind === "hex-flat" ? 0 : 1;
    this.slide = grid.hex ? 1 : 0;
    this.stride = extent[1 - this.lineAxis] + 2;
    this.cells = (extent[this.lineAxis] + 2) * this.stride;
    const around = grid.directions.map((_, direction) => grid.step([0, 0], direction));
    this.cellSteps = Int32Array.from(around, (space) => this.cellOf(space) - this.cellOf([0, 0]));
    this.lineSteps = Int32Array.from(around, (space) => space[this.lineAxis]);
    this.placeSteps = this.cellSteps.map((step, direction) => step - this.lineSteps[direction] * this.stride);
  }

  cellOf(space: Space): number {
    return this.cellAt(space[0], space[1]);
  }

  cellAt(column: number, row: number): number {
    const line = this.lineAxis ? row : column;
    return (line + 1) * this.stride + (this.lineAxis ? column : row) + 1 - this.slide * (line >> 1);
  }

  lineOf(cell: number): number {
    return ((2 * (cell - this.stride)) / (2 * this.stride - this.slide)) | 0;
  }

  spaceOf(cell: number): Space {
    const line = this.lineOf(cell);
    const along = cell - (line + 1) * this.stride - 1 + this.slide * (line >> 1);
    return this.lineAxis ? [along, line] : [line, along];
  }
}
