import { createGrid } from "../map/grid";
import type { Wall } from "../map/scene";
import type { Point } from "../map/units";
import type { ScenePlan } from "../table/scene-plan";
import type { Frame } from "./map-file";
import { along } from "./walls/segments";

const AMBIENT = { lit: "ffffffff", dim: "ff808080", dark: "ff202020" } as const;

/** The part of the map that an exported picture covers. */
export function uvttFrame({ picture, grid }: Pick<ScenePlan, "picture" | "grid">): Frame {
  const { width, height } = createGrid(grid).bounds;
  if (!picture) return { origin: [0, 0], size: [width, height] };
  return { origin: picture.origin, size: [picture.width / picture.pixels, picture.height / picture.pixels] };
}

/**
 * The file's text before and after the picture's base64, so that a large picture can be streamed between them.
 * The format knows only walls, doors and windows: see `docs/map-files.md` for what the other kinds become.
 */
export function writeUvtt(plan: ScenePlan, { pixels }: { pixels: number }): [head: string, tail: string] {
  const { origin, size } = uvttFrame(plan);
  const lights = plan.lights.filter((light) => !light.off);
  const file = {
    format: 0.3,
    resolution: { map_origin: xy(origin), map_size: xy(size), pixels_per_grid: pixels },
    line_of_sight: plan.walls.filter(isSolid).map(({ from, to }) => [xy(from), xy(to)]),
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
