import { addTo } from "../../collections";
import { createGrid } from "../../map/grid";
import { SCENE_LIMITS } from "../../map/limits";
import { TOUCH } from "../../map/plane";
import type { Wall } from "../../map/scene";
import { along } from "../../map/segments";
import type { Point } from "../../map/units";
import type { ScenePlan } from "../../table/records/scene-plan";

const AMBIENT = { lit: "ffffffff", dim: "ff808080", dark: "ff202020" } as const;

/** For a scene with no picture. */
const PLAIN_PIXELS = 70;
const PLAIN_SIDE = 4096;

/** Whole spaces of whole pixels, from the origin: other tabletops round anything else, and drift. */
export interface UvttSheet {
  readonly columns: number;
  readonly rows: number;
  readonly pixels: number;
}

/** `longestSide` is the most pixels that the picture may have across. */
export function uvttSheet({ picture, grid }: Pick<ScenePlan, "picture" | "grid">, longestSide: number): UvttSheet {
  const { width, height } = createGrid(grid).bounds;
  const [columns, rows] = [width, height].map((side) => Math.min(SCENE_LIMITS.spacesAcross, Math.ceil(side)));
  const most = Math.floor((picture ? longestSide : PLAIN_SIDE) / Math.max(columns, rows));
  return { columns, rows, pixels: Math.min(most, Math.round(picture?.pixels ?? PLAIN_PIXELS)) };
}

/** Joins walls that share an end into polylines. An importer may add a wall at each end of every line. */
function chained(walls: readonly Wall[]): Point[][] {
  const ends = new Map<string, { wall: Wall; far: Point }[]>();
  const keyOf = (point: Point): string => point.map((at) => Math.round(at / TOUCH)).join();
  for (const wall of walls) {
    addTo(ends, keyOf(wall.from), { wall, far: wall.to });
    addTo(ends, keyOf(wall.to), { wall, far: wall.from });
  }
  const left = new Set(walls);
  const onwardFrom = (start: Point): Point[] => {
    const points = [start];
    for (;;) {
      const next = ends.get(keyOf(points[points.length - 1]))?.pop();
      if (!next) return points;
      if (left.delete(next.wall)) points.push(next.far);
    }
  };
  return walls.flatMap((wall) => {
    if (!left.delete(wall)) return [];
    const ahead = onwardFrom(wall.to);
    return [[...onwardFrom(wall.from).reverse(), ...ahead]];
  });
}

/**
 * The file's text before and after the picture's base64, so that a large picture can be streamed between them.
 * The format knows only walls, doors and windows: see `docs/reference/map-files.md` for what the other kinds become.
 */
export function writeUvtt(plan: ScenePlan, { columns, rows, pixels }: UvttSheet): [head: string, tail: string] {
  const lights = plan.lights.filter((light) => !light.off);
  const file = {
    format: 0.3,
    resolution: { map_origin: xy([0, 0]), map_size: xy([columns, rows]), pixels_per_grid: pixels },
    line_of_sight: chained(plan.walls.filter(isSolid)).map((points) => points.map(xy)),
    objects_line_of_sight: [],
    portals: plan.walls.filter(isPortal).map((wall) => ({
      position: xy(along(wall, 0.5)),
      bounds: [xy(wall.from), xy(wall.to)],
      rotation: Math.atan2(wall.to[1] - wall.from[1], wall.to[0] - wall.from[0]),
      closed: wall.kind === "door" || wall.kind === "secret-door",
      freestanding: false,
    })),
    environment: { baked_lighting: lights.every((light) => !light.color), ambient_light: AMBIENT[plan.lighting] },
    lights: lights.map(({ at, radius, color = "#ffffff" }) => ({
      position: xy(at),
      range: radius,
      intensity: 1,
      color: `ff${color.slice(1)}`,
      shadows: true,
    })),
  };
  return [`${JSON.stringify(file).slice(0, -1)},"image":"`, '"}\n'];
}

function isSolid({ kind }: Wall): boolean {
  return kind === "wall" || kind === "curtain";
}

function isPortal(wall: Wall): boolean {
  return !isSolid(wall) && wall.kind !== "fence";
}

function xy([x, y]: Point): { x: number; y: number } {
  return { x, y };
}
