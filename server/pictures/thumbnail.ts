import sharp, { type Sharp } from "sharp";
import { createGrid } from "../../src/map/grid";
import { bodyReach, type Prop } from "../../src/map/props/prop";
import { STAMPS } from "../../src/map/props/stamps";
import type { Scene, Surface, Terrain, TerrainKind, Wall, WallKind } from "../../src/map/scene";
import { topLevel } from "../../src/map/tiles";
import type { Point } from "../../src/map/units";
import type { PictureStore } from "./store";
import { isCut, readTile } from "./tiles/pyramid";

const SIZE = { width: 216, height: 144 };
/** A drawn scene is painted this many pixels along its longer side, and smoothed by shrinking. */
const PAINTED_SIDE = 432;

const PAPER = "#e4dcc8";
const [LEAVES, WOOD, INK] = ["#4f7f45", "#9a7446", "#2c2822"];
const GROUND: Readonly<Record<Surface | TerrainKind, string>> = {
  grass: "#a9bd84",
  road: "#cdb58c",
  stone: "#b9b5ab",
  pit: "#4a443c",
  rubble: "#a39a89",
  growth: "#86a866",
  darkness: "#55506a",
  other: "#93a58c",
  water: "#77a9c9",
};
const WALLS: Partial<Record<WallKind, string>> = {
  wall: INK,
  "secret-door": INK,
  window: INK,
  door: WOOD,
  fence: WOOD,
};

export interface SceneLayout {
  readonly scene: Scene;
  readonly terrain: readonly Terrain[];
  readonly props: readonly Prop[];
  readonly walls: readonly Wall[];
}

/** Ground, props and walls in flat colours. It has no tokens or hidden props, and a secret door is a wall. */
function painted({ scene, terrain, props, walls }: SceneLayout): Sharp {
  const grid = createGrid(scene.grid);
  const scale = PAINTED_SIDE / Math.max(grid.bounds.width, grid.bounds.height);
  const [width, height] = [grid.bounds.width, grid.bounds.height].map((side) => Math.ceil(side * scale));
  const data = Buffer.alloc(width * height * 3, PAPER.slice(1), "hex");
  const dab = (color: string, [x, y]: Point, [across, down]: Point, round = false): void => {
    const last = Math.min(height, Math.ceil((y + down) * scale));
    for (let row = Math.max(0, Math.floor((y - down) * scale)); row < last; row++) {
      const half = round ? across * Math.sqrt(Math.max(0, 1 - (((row + 0.5) / scale - y) / down) ** 2)) : across;
      const from = Math.max(0, Math.floor((x - half) * scale));
      const to = Math.min(width, Math.ceil((x + half) * scale));
      if (from < to) data.fill(color.slice(1), (row * width + from) * 3, (row * width + to) * 3, "hex");
    }
  };

  for (const { at, kind, surface } of terrain) dab(GROUND[kind ?? surface ?? "stone"], grid.centre(at), [0.5, 0.5]);
  for (const prop of props.filter(({ hidden }) => !hidden)) {
    const { core, round } = prop.stamp ? STAMPS[prop.stamp] : { core: undefined, round: false };
    const [across, down] = bodyReach(prop).map((reach) => (0.85 * reach) / (core ?? 1));
    const isTurned = Math.round((prop.turn ?? 0) / 90) % 2 !== 0;
    dab(core ? LEAVES : WOOD, prop.at, isTurned ? [down, across] : [across, down], round);
  }
  for (const { kind, from, to } of walls) {
    const color = WALLS[kind];
    const half = Math.max(1 / scale, kind === "fence" ? 0.04 : 0.1);
    const steps = Math.min(PAINTED_SIDE, Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / half) || 1);
    for (let step = 0; color && step <= steps; step++) {
      const share = step / steps;
      dab(color, [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share], [half, half]);
    }
  }
  return sharp(data, { raw: { width, height, channels: 3 } });
}

/** A small WebP of a whole scene, fog or no fog: for its GMs and the host alone. */
export async function thumbnailOf(pictures: PictureStore, tableId: string, layout: SceneLayout): Promise<Buffer> {
  const { picture } = layout.scene;
  const pyramid = picture && (await pictures.pyramid(tableId, picture.id));
  const tile = pyramid && isCut(pyramid) && (await readTile(pyramid, { level: topLevel(pyramid), x: 0, y: 0 }));
  const image = tile
    ? sharp(tile.data, { raw: { width: tile.width, height: tile.height, channels: tile.channels } })
    : painted(layout);
  return image
    .resize({ ...SIZE, fit: "cover" })
    .webp()
    .toBuffer();
}
