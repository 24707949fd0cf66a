import type { Ground } from "../../map/ground";
import type { TerrainKind } from "../../map/scene";
import type { Point, Space } from "../../map/units";
import { circle, fill, type Pen, pathOf, scatter, stroke, TURN, trace } from "../draw/canvas";
import type { Patch } from "../draw/tile-sheet";
import { spacesIn } from "./paper";

/** Under this many pixels to a space, a tint says all that can be said. */
const LEAST_PATTERN_PIXELS = 11;

/** A number from 0 to 1 that belongs to one space. */
type Luck = (salt: number) => number;

interface Look {
  readonly tint: string;
  readonly line: string;
  readonly fill?: string;
  pattern(path: Path2D, centre: Point, luck: Luck): void;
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

function tufts(path: Path2D, centre: Point, luck: Luck): void {
  spots(centre, luck, 3).forEach(([x, y], tuft) => {
    for (const lean of [-1, -0.35, 0.3, 1]) {
      const height = (0.17 + 0.08 * luck(tuft + 10)) * (1 - 0.3 * Math.abs(lean));
      path.moveTo(x + 0.03 * lean, y + 0.09);
      path.quadraticCurveTo(x + 0.04 * lean, y + 0.09 - 0.7 * height, x + 0.12 * lean, y + 0.09 - height);
    }
  });
}

function stipple(path: Path2D, [x, y]: Point): void {
  for (const down of [-0.375, -0.125, 0.125, 0.375]) {
    for (const across of Math.abs(down + 0.125) === 0.25 ? [-0.375, 0.125] : [-0.125, 0.375]) {
      circle(path, x + across, y + down, 0.018);
    }
  }
}

function ripples(path: Path2D, [x, y]: Point, luck: Luck): void {
  for (const row of [-1, 0, 1]) {
    const [left, level] = [x - 0.34 + 0.2 * luck(row + 1), y + 0.27 * row];
    path.moveTo(left, level);
    for (let wave = 0; wave < 4; wave++) {
      path.quadraticCurveTo(
        left + 0.12 * wave + 0.06,
        level + (wave % 2 ? 0.06 : -0.06),
        left + 0.12 * (wave + 1),
        level,
      );
    }
  }
}

const LOOKS: Record<TerrainKind, Look> = {
  rubble: { tint: "#8a6a3c38", line: "#4a3b2a", fill: "#d9cbab", pattern: stones },
  growth: { tint: "#5f8f3a4d", line: "#2f5420", pattern: tufts },
  darkness: { tint: "#1d1830c4", line: "#9c93c4", pattern: stipple },
  water: { tint: "#4f93b852", line: "#235a7a", pattern: ripples },
  other: { tint: "#4f93b852", line: "#235a7a", pattern: ripples },
};

export function terrainIn(ground: Ground, patch: Patch): Map<TerrainKind, Space[]> {
  const found = new Map<TerrainKind, Space[]>();
  for (const space of spacesIn(ground.grid, patch)) {
    const kind = ground.terrainAt(space);
    if (kind) (found.get(kind) ?? found.set(kind, []).get(kind))?.push(space);
  }
  return found;
}

export function paintTerrain(pen: Pen, { grid }: Ground, terrain: Map<TerrainKind, Space[]>, { pixel }: Patch): void {
  for (const [kind, spaces] of terrain) {
    const look = LOOKS[kind];
    if (1 / pixel < LEAST_PATTERN_PIXELS) {
      pen.fillStyle = look.tint;
      for (const [x, y] of spaces.map(grid.centre)) pen.fillRect(x - 0.5, y - 0.5, 1, 1);
      continue;
    }
    const area = pathOf((path) => {
      for (const space of spaces) trace(path, grid.corners(space));
    });
    fill(pen, area, look.tint);
    // A path to a space: one great tangle of a path is far slower to fill.
    for (const space of spaces) {
      const pattern = pathOf((path) => look.pattern(path, grid.centre(space), (salt) => scatter(...space, salt)));
      if (look.fill) fill(pen, pattern, look.fill);
      stroke(pen, pattern, look.line, Math.max(0.022, 0.6 * pixel));
    }
  }
}
