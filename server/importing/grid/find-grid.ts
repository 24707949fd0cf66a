import { gridOfColumns, gridOver, type PictureGrid } from "../../../src/map/picture-grid";
import type { Size } from "../../../src/map/tiles";
import type { FoundGrid } from "../../../src/sync/pictures";
import { decode } from "../../pictures/probe";
import { sizeInName } from "./named-grid";
import { findPrintedGrid, type PrintedGrid } from "./printed-grid";

/** A larger picture is searched in a smaller copy. */
const SEARCH_SIDE = 4096;
const SEARCH_PIXELS = 12_000_000;
/** In a much smaller copy with spaces under this many pixels, fine lines may have been lost. */
const LEAST_SHRUNK_SPACE = 20;
/** Sizes that tabletops and map makers commonly export at, the likeliest first. */
const USUAL_SIZES = [140, 70, 100, 150, 128, 256, 200, 72, 300, 64, 50];
const GUESSED_SPACES = 30;

const KIND_WORDS = { square: "squares", none: "squares", "hex-pointy": "pointy hexes", "hex-flat": "flat hexes" };
const described = ({ kind, pixels }: PictureGrid): string =>
  `${KIND_WORDS[kind]} of ${Number(pixels.toFixed(2))} pixels`;
const fromCorner = (pixels: number): PictureGrid => gridOver("square", { pixels, origin: [0, 0] });

/** Most maps are cut along their grid lines, which gives the size exactly. */
function snapped(grid: PictureGrid, { width, height }: Size, tolerance: number): PictureGrid {
  const exact = width / Math.round(width / grid.pixels);
  const off = (at: number, axis: 0 | 1): number => {
    const spaces = (at - grid.centre[axis]) / grid.pixels - 0.5;
    return Math.abs(spaces - Math.round(spaces)) * grid.pixels;
  };
  const misses = [off(0, 0), off(width, 0), off(0, 1), off(Math.round(height / exact) * exact, 1)];
  return grid.kind === "square" && Math.max(...misses) <= tolerance ? fromCorner(exact) : grid;
}

async function printedIn(path: string, size: Size): Promise<PrintedGrid | undefined> {
  const { width, height } = size;
  const shrink = Math.max(1, width / SEARCH_SIDE, height / SEARCH_SIDE, Math.sqrt((width * height) / SEARCH_PIXELS));
  const small = { width: Math.ceil(width / shrink), height: Math.ceil(height / shrink) };
  const data = await decode(path)
    .resize({ ...small, fit: "fill", fastShrinkOnLoad: false })
    .flatten({ background: "#808080" })
    .greyscale()
    .raw()
    .toBuffer();
  const found = findPrintedGrid({ ...small, data });
  if (!found) return undefined;
  const { kind, pixels, centre } = found.grid;
  const [across, down] = [width / small.width, height / small.height];
  const scale = { "hex-pointy": across, "hex-flat": down, square: (across + down) / 2, none: 1 }[kind];
  const grid: PictureGrid = { kind, pixels: pixels * scale, centre: [centre[0] * across, centre[1] * down] };
  const sure = found.sure && (shrink < 2 || pixels >= LEAST_SHRUNK_SPACE);
  return { sure, grid: snapped(grid, size, Math.max(1.25 * shrink, 0.02 * grid.pixels)) };
}

function guessed({ width, height }: Size): PictureGrid {
  const longest = Math.max(width, height);
  const usual = USUAL_SIZES.find((size) => width % size === 0 && height % size === 0 && longest / size >= 8);
  if (usual) return fromCorner(usual);
  const columns = Math.max(1, Math.round((Math.min(GUESSED_SPACES, longest) * width) / longest));
  return width / columns >= longest / (2 * GUESSED_SPACES)
    ? gridOfColumns("square", columns, width)
    : fromCorner(longest / GUESSED_SPACES);
}

/** From the lines printed in the picture, then from the file's name, and failing both a guess that says so. */
export async function findGrid({ path, fileName }: { path: string; fileName: string }): Promise<FoundGrid> {
  const size = await decode(path).metadata();
  const [printed, named] = [await printedIn(path, size), sizeInName(fileName, size)];
  const found = (grid: PictureGrid, sure: boolean, remark: string): FoundGrid => ({
    ok: true,
    grid,
    printed: grid === printed?.grid,
    sure,
    remarks: [remark],
  });

  if (printed && named) {
    const ratio = named / printed.grid.pixels;
    if (Math.abs(ratio - 1) < 0.02)
      return found(printed.grid, true, `Found ${described(printed.grid)}, as the file's name says.`);
    // The name settles whether the lines are a grid or a tiled floor.
    const isTiling =
      printed.grid.kind === "square" && Math.round(ratio) > 1 && Math.abs(ratio / Math.round(ratio) - 1) < 0.01;
    if (printed.sure && !isTiling) {
      const remark = `Found ${described(printed.grid)}, but the file's name says ${Number(named.toFixed(2))}, so the grid is unsure.`;
      return found(printed.grid, false, remark);
    }
  }
  if (named) return found(fromCorner(named), true, `Took ${described(fromCorner(named))} from the file's name.`);
  if (printed?.sure) return found(printed.grid, true, `Found a printed grid: ${described(printed.grid)}.`);
  if (printed) return found(printed.grid, false, `Unsure of the grid: the best match is ${described(printed.grid)}.`);
  return found(guessed(size), false, "Unsure of the grid: no printed one was found.");
}
