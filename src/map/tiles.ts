import type { Box } from "./box";
import type { Picture } from "./scene";

/** The side of a tile in its own pixels; those at the right and bottom edges are smaller. */
export const TILE = 512;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** At level 0 a tile's pixel is one of the picture's; each level above halves the one below. */
export interface Tile {
  readonly level: number;
  readonly x: number;
  readonly y: number;
}

export function tileName({ level, x, y }: Tile): string {
  return `${level}/${x}/${y}`;
}

/** The level at which one tile holds the whole picture. */
export function topLevel({ width, height }: Size): number {
  return Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / TILE)));
}

export function hasTile(size: Size, { level, x, y }: Tile): boolean {
  const span = TILE * 2 ** level;
  return level <= topLevel(size) && x * span < size.width && y * span < size.height;
}

/** In the tile's own pixels. */
export function tileSize({ width, height }: Size, { level, x, y }: Tile): Size {
  return {
    width: Math.min(TILE, Math.ceil(width / 2 ** level) - x * TILE),
    height: Math.min(TILE, Math.ceil(height / 2 ** level) - y * TILE),
  };
}

export function childrenOf(size: Size, { level, x, y }: Tile): Tile[] {
  return [0, 1, 2, 3]
    .map((corner) => ({ level: level - 1, x: 2 * x + (corner & 1), y: 2 * y + (corner >> 1) }))
    .filter((child) => hasTile(size, child));
}

/** Where a tile lies on the map. */
export function tileBox({ width, height, pixels, origin }: Picture, { level, x, y }: Tile): Box {
  const span = TILE * 2 ** level;
  return {
    left: origin[0] + (x * span) / pixels,
    top: origin[1] + (y * span) / pixels,
    right: origin[0] + Math.min(width, (x + 1) * span) / pixels,
    bottom: origin[1] + Math.min(height, (y + 1) * span) / pixels,
  };
}

/** The tiles of one level that reach into a box on the map. */
export function tilesIn({ width, height, pixels, origin }: Picture, level: number, box: Box): Tile[] {
  const span = TILE * 2 ** level;
  const [left, right] = [
    Math.max(0, (box.left - origin[0]) * pixels),
    Math.min(width, (box.right - origin[0]) * pixels),
  ];
  const [top, bottom] = [
    Math.max(0, (box.top - origin[1]) * pixels),
    Math.min(height, (box.bottom - origin[1]) * pixels),
  ];
  const tiles: Tile[] = [];
  if (left >= right || top >= bottom) return tiles;
  for (let y = Math.floor(top / span); y * span < bottom; y++) {
    for (let x = Math.floor(left / span); x * span < right; x++) tiles.push({ level, x, y });
  }
  return tiles;
}
