import type { Surface, TerrainKind } from "../../../map/scene";
import type { Point } from "../../../map/units";
import { circle, TURN, trace } from "../../draw/canvas";

/** A number from 0 to 1 that belongs to one space. */
type Luck = (salt: number) => number;

/** Small marks, drawn for each space. */
interface Pattern {
  readonly line?: string;
  readonly fill?: string;
  draw(path: Path2D, centre: Point, luck: Luck): void;
}

export interface TerrainStyle {
  readonly color: string;
  /** Bands along its edge, from the outside in: a colour and a width. One that has any covers what is beneath it. */
  readonly edges?: readonly (readonly [color: string, width: number])[];
  readonly patterns: readonly Pattern[];
}

/** Places in a space, spread evenly and then jostled. */
function spots([x, y]: Point, luck: Luck, count: number): Point[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = TURN * (luck(0) + index / count);
    const away = 0.2 + 0.13 * luck(index + 1);
    return [x + away * Math.cos(angle), y + away * Math.sin(angle)];
  });
}

function stones(path: Path2D, centre: Point, luck: Luck): void {
  spots(centre, luck, 5).forEach(([x, y], stone) => {
    const size = stone % 2 ? 0.035 + 0.03 * luck(stone + 10) : 0.09 + 0.06 * luck(stone + 10);
    const corners = Array.from({ length: 5 }, (_, corner): Point => {
      const angle = (TURN * (corner + 0.6 * luck(20 + stone * 5 + corner))) / 5 + stone;
      return [x + size * Math.cos(angle), y + 0.85 * size * Math.sin(angle)];
    });
    trace(path, corners, true);
  });
}

function tuft(path: Path2D, [x, y]: Point, tall: number, leans: readonly number[]): void {
  for (const lean of leans) {
    const height = tall * (1 - 0.3 * Math.abs(lean));
    path.moveTo(x + 0.03 * lean, y + 0.09);
    path.quadraticCurveTo(x + 0.04 * lean, y + 0.09 - 0.7 * height, x + 0.55 * tall * lean, y + 0.09 - height);
  }
}

function thicket(path: Path2D, centre: Point, luck: Luck): void {
  spots(centre, luck, 3).forEach((at, i) => {
    tuft(path, at, 0.19 + 0.08 * luck(i + 10), [-1, -0.35, 0.3, 1]);
  });
}

function blades(path: Path2D, centre: Point, luck: Luck): void {
  if (luck(7) < 0.55) tuft(path, spots(centre, luck, 1)[0], 0.11, [-1, 0, 1]);
}

function flowers(path: Path2D, centre: Point, luck: Luck): void {
  if (luck(7) > 0.93) for (const [x, y] of spots(centre, luck, 3)) circle(path, x, y, 0.028);
}

/** A broad patch of another shade, so that a field isn't flat. */
function mottle(path: Path2D, [x, y]: Point, luck: Luck): void {
  if (luck(31) > 0.5) return;
  const [cx, cy, radius] = [x + 0.3 * luck(32) - 0.15, y + 0.3 * luck(33) - 0.15, 0.2 + 0.22 * luck(34)];
  path.ellipse(cx, cy, radius, 0.6 * radius, 0, 0, TURN);
}

function pebbles(path: Path2D, centre: Point, luck: Luck): void {
  spots(centre, luck, 3).forEach(([x, y], i) => {
    if (luck(i + 20) < 0.45) circle(path, x, y, 0.014 + 0.03 * luck(i + 10));
  });
}

function flagstones(path: Path2D, [x, y]: Point, luck: Luck): void {
  for (const row of [0, 1]) {
    const joint = 0.35 + 0.3 * luck(row);
    for (const [from, to] of [
      [0, joint],
      [joint, 1],
    ]) {
      path.roundRect(x - 0.475 + from, y - 0.475 + row / 2, to - from - 0.05, 0.45, 0.04 + 0.07 * luck(row + 4));
    }
  }
}

function stipple(path: Path2D, [x, y]: Point): void {
  for (const down of [-0.375, -0.125, 0.125, 0.375]) {
    for (const across of Math.abs(down + 0.125) === 0.25 ? [-0.375, 0.125] : [-0.125, 0.375]) {
      circle(path, x + across, y + down, 0.024);
    }
  }
}

function ripples(path: Path2D, [x, y]: Point, luck: Luck): void {
  for (const row of [-1, 1]) {
    const [left, level] = [x - 0.36 + 0.36 * luck(row + 1), y + 0.2 * row + 0.1 * luck(row + 5)];
    path.moveTo(left, level);
    for (let wave = 0; wave < (luck(row + 9) < 0.5 ? 2 : 3); wave++) {
      path.quadraticCurveTo(left + 0.13 * (wave + 0.5), level + 0.08, left + 0.13 * (wave + 1), level);
    }
  }
}

function reeds(path: Path2D, centre: Point, luck: Luck): void {
  const [x, y] = spots(centre, luck, 1)[0];
  tuft(path, [x, y], 0.24, [-0.4, 0, 0.5]);
  path.moveTo(x - 0.14, y + 0.11);
  path.lineTo(x + 0.14, y + 0.11);
}

/** From the bottom up. */
export const TERRAIN_STYLES: Readonly<Record<Surface | TerrainKind, TerrainStyle>> = {
  grass: {
    color: "#b7c883",
    edges: [
      ["#b7c88340", 0.75],
      ["#b7c88370", 0.5],
      ["#b7c883", 0.26],
    ],
    patterns: [
      { fill: "#a3ba6f45", draw: mottle },
      { line: "#73914a", draw: blades },
      { fill: "#fbf3cf", draw: flowers },
    ],
  },
  road: {
    color: "#dcc08c",
    edges: [
      ["#b9a06640", 0.55],
      ["#a98a5580", 0.3],
      ["#d2b47e", 0.2],
    ],
    patterns: [
      { fill: "#cdac7250", draw: mottle },
      { fill: "#a3814f", draw: pebbles },
    ],
  },
  stone: {
    color: "#a8a293",
    edges: [
      ["#6b645630", 0.45],
      ["#6b6456", 0.25],
      ["#a8a293", 0.19],
    ],
    patterns: [
      { fill: "#cfc9b9", draw: flagstones },
      { fill: "#8f897a30", draw: mottle },
    ],
  },
  pit: {
    color: "#4b3f33",
    edges: [["#4b3f33", 0.16]],
    patterns: [{ fill: "#2b241d", draw: pebbles }],
  },
  other: {
    color: "#93ac98",
    edges: [
      ["#7d7f5245", 0.5],
      ["#6f8467", 0.24],
      ["#93ac98", 0.16],
    ],
    patterns: [
      { line: "#c9dccb", draw: ripples },
      { line: "#3f5631", draw: reeds },
    ],
  },
  water: {
    color: "#7fb4cc",
    edges: [
      ["#d9c79660", 0.72],
      ["#dfcd9f", 0.5],
      ["#3d6f88", 0.3],
      ["#d3e9ec", 0.24],
      ["#a3cddb", 0.13],
    ],
    patterns: [
      { fill: "#6aa3c260", draw: mottle },
      { line: "#e4f3f5", draw: ripples },
    ],
  },
  rubble: { color: "#8a6a3c38", patterns: [{ line: "#4a3b2a", fill: "#d9cbab", draw: stones }] },
  growth: { color: "#4f833058", patterns: [{ line: "#2f5420", draw: thicket }] },
  darkness: { color: "#1d1830c4", patterns: [{ fill: "#9c93c4", draw: stipple }] },
};
