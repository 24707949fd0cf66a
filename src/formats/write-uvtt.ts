import { toBase64 } from "lib0/buffer";
import { createGrid } from "../map/grid";
import type { Wall } from "../map/scene";
import type { Point } from "../map/units";
import type { ScenePlan } from "../table/scene-plan";
import type { Frame } from "./map-file";
import { along } from "./walls/segments";

const AMBIENT = { lit: "ffffffff", dim: "ff808080", dark: "ff202020" } as const;

/** A multiple of three, so that no slice but the last is padded. */
const SLICE_BYTES = 3 * 2 ** 18;

/** The part of the map that an exported picture covers. */
export function uvttFrame({ picture, grid }: Pick<ScenePlan, "picture" | "grid">): Frame {
  const { width, height } = createGrid(grid).bounds;
  if (!picture) return { origin: [0, 0], size: [width, height] };
  return { origin: picture.origin, size: [picture.width / picture.pixels, picture.height / picture.pixels] };
}

/**
 * The file's text, in pieces, so that a large picture is never one string.
 * The format knows only walls, doors and windows: see `docs/map-files.md` for what the other kinds become.
 */
export function* writeUvtt(
  plan: ScenePlan,
  { pixels, image }: { pixels: number; image?: Uint8Array },
): Generator<string> {
  const { origin, size } = uvttFrame(plan);
  const lights = plan.lights.filter((light) => !light.off);
  const head = {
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
  yield `${JSON.stringify(head).slice(0, -1)},"image":"`;
  for (let start = 0; image && start < image.length; start += SLICE_BYTES) {
    yield toBase64(image.subarray(start, start + SLICE_BYTES));
  }
  yield '"}\n';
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
