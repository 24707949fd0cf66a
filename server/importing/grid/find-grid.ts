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
/** Lines closer than this many pixels are more often floor tiles, or the blocks that compression leaves. */
const LEAST_LIKELY_PIXELS = 24;
const BLOCKS = [8, 16];
/** Doubtful lines with fewer spaces than this along the picture are more often walls, or a texture's repeat. */
const LEAST_LIKELY_SPACES = 9;
const MOST_GUESSES = 4;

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
  const [across, down] = [width / small.width, height / small.height];
  const enlarged = ({ kind, pixels, centre }: PictureGrid): PictureGrid => {
    const scale = { "hex-pointy": across, "hex-flat": down, square: (across + down) / 2, none: 1 }[kind];
    const grid: PictureGrid = { kind, pixels: pixels * scale, centre: [centre[0] * across, centre[1] * down] };
    return snapped(grid, size, Math.max(1.25 * shrink, 0.02 * grid.pixels));
  };
  const sure = found.sure && (shrink < 2 || found.grid.pixels >= LEAST_SHRUNK_SPACE);
  return { ...found, sure, grid: enlarged(found.grid), others: found.others.map(enlarged) };
}

/** For a picture with no lines: each usual size that divides it evenly, then a usual count of spaces. */
function plainGuesses({ width, height }: Size): PictureGrid[] {
  const longest = Math.max(width, height);
  const usual = USUAL_SIZES.filter((size) => width % size === 0 && height % size === 0 && longest / size >= 8);
  const first = Math.max(LEAST_LIKELY_SPACES, Math.min(GUESSED_SPACES, Math.floor(longest / LEAST_LIKELY_PIXELS)));
  const counted = [first, 20, 40].map((spaces) => {
    const columns = Math.max(1, Math.round((Math.min(spaces, longest) * width) / longest));
    return width / columns >= longest / (2 * spaces)
      ? gridOfColumns("square", columns, width)
      : fromCorner(longest / spaces);
  });
  return [...usual.slice(0, 2).map(fromCorner), ...counted];
}

const isAbout = (a: number, b: number): boolean => Math.abs(a / b - 1) < 0.02;

function isMultiple(larger: number, smaller: number): boolean {
  const times = Math.round(larger / smaller);
  return times > 1 && Math.abs(larger / smaller / times - 1) < 0.01;
}

/** With no name to go by, the likeliest first. */
function ranked(size: Size, printed: PrintedGrid | undefined): PictureGrid[] {
  const plain = plainGuesses(size);
  if (!printed) return plain;
  const { grid, sure, faint, others } = printed;
  const least = Math.min(LEAST_LIKELY_PIXELS, plain[0].pixels);
  const most = Math.max(size.width, size.height) / LEAST_LIKELY_SPACES;
  const isLikely = ({ pixels }: PictureGrid): boolean => pixels >= least && pixels <= most;
  const likely = others.filter((other) => isLikely(other) && !isAbout(other.pixels, grid.pixels));
  const isBlocks = BLOCKS.some((block) => Math.abs(grid.pixels - block) < 0.05);
  if (isLikely(grid) || (sure && !isBlocks)) return [grid, ...likely, ...plain];
  if (grid.pixels < least && (faint || isBlocks)) return [...plain.slice(0, 2), ...likely.slice(0, 1), grid, ...plain];
  return [...likely.slice(0, 2), grid, ...plain];
}

interface Verdict {
  readonly grids: readonly PictureGrid[];
  readonly sure: boolean;
  readonly remark: string;
}

function byLines(size: Size, printed: PrintedGrid | undefined): Verdict {
  if (printed?.sure && printed.grid.pixels >= LEAST_LIKELY_PIXELS)
    return { grids: [printed.grid], sure: true, remark: `Found a printed grid: ${described(printed.grid)}.` };
  const grids = ranked(size, printed);
  const cause = isPrinted(grids[0], printed) ? `the best match is ${described(grids[0])}` : "no printed one was found";
  return { grids, sure: false, remark: `Unsure of the grid: ${cause}.` };
}

function byName(pixels: number, size: Size, printed: PrintedGrid | undefined): Verdict {
  const lines = printed?.grid;
  if (lines && isAbout(lines.pixels, pixels))
    return { grids: [lines], sure: true, remark: `Found ${described(lines)}, as the file's name says.` };
  const squares = lines?.kind === "square" ? lines : undefined;
  const isAkin = squares && (isMultiple(squares.pixels, pixels) || isMultiple(pixels, squares.pixels));
  if (lines && printed.sure && !isAkin) {
    const remark = `Found ${described(lines)}, but the file's name says ${Number(pixels.toFixed(2))}, so the grid is unsure.`;
    return { grids: [lines, fromCorner(pixels)], sure: false, remark };
  }
  // The name gives the size, and the lines where it starts.
  const lined = printed?.others.find((other) => other.kind === "square" && isAbout(other.pixels, pixels));
  const corner = isAkin && squares.pixels > pixels && squares.centre.map((at) => at - squares.pixels / 2);
  const fitsEvenly = [size.width, size.height].every(
    (side) => Math.abs(side / pixels - Math.round(side / pixels)) < 0.05,
  );
  const grid: PictureGrid = corner
    ? { kind: "square", pixels, centre: [corner[0] + pixels / 2, corner[1] + pixels / 2] }
    : ((fitsEvenly ? undefined : lined) ?? fromCorner(pixels));
  // A picture may have been resized since it was named.
  const sure = !printed?.sure && (fitsEvenly || grid === lined);
  const remark = `Took ${described(grid)} from the file's name${sure ? "" : ", but the picture doesn't bear it out"}.`;
  return { grids: [grid, ...ranked(size, printed)], sure, remark };
}

function isPrinted(grid: PictureGrid, printed: PrintedGrid | undefined): boolean {
  return printed !== undefined && [printed.grid, ...printed.others].includes(grid);
}

/** From the lines printed in the picture and the size in the file's name; failing both, a guess that says so. */
export async function findGrid({ path, fileName }: { path: string; fileName: string }): Promise<FoundGrid> {
  const size = await decode(path).metadata();
  const [printed, named] = [await printedIn(path, size), sizeInName(fileName, size)];
  const { grids, sure, remark } = named ? byName(named, size, printed) : byLines(size, printed);
  const guesses = grids
    .filter(
      ({ kind, pixels }, i) => i === grids.findIndex((grid) => grid.kind === kind && isAbout(grid.pixels, pixels)),
    )
    .slice(0, MOST_GUESSES);
  const [grid] = grids;
  return { ok: true, grid, printed: isPrinted(grid, printed), sure, remarks: [remark], ...(!sure && { guesses }) };
}
