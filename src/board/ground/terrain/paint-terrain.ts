import { grown, holds } from "../../../map/box";
import type { Grid } from "../../../map/grid";
import { isSurface, type Surface, type Terrain, type TerrainKind } from "../../../map/scene";
import type { Space } from "../../../map/units";
import { fill, type Pen, pathOf, pathThrough, scatter, stroke } from "../../draw/canvas";
import type { Patch } from "../../draw/tile-sheet";
import { softOutline } from "./outlines";
import { TERRAIN_STYLES } from "./styles";

/** Under this many pixels to a space, a tint says all that can be said. */
export const LEAST_PATTERN_PIXELS = 11;

export type Coat = Surface | TerrainKind;

const COATS = Object.keys(TERRAIN_STYLES) as Coat[];
const WINDING = new Set<Coat>(["grass", "road", "water"]);
/** These hide the paper, so they go beneath the grid. The rest are tints over it. */
export const COVERING = COATS.filter((coat) => TERRAIN_STYLES[coat].edges);
export const TINTING = COATS.filter((coat) => !TERRAIN_STYLES[coat].edges);

function paintPatterns(pen: Pen, grid: Grid, coat: Coat, spaces: readonly Space[], patch: Patch): void {
  const near = grown(patch, 0.7);
  const shown = spaces.filter((space) => holds(near, grid.centre(space)));
  for (const pattern of TERRAIN_STYLES[coat].patterns) {
    // A path to a space: one great tangle of a path is far slower to fill.
    for (const space of shown) {
      const marks = pathOf((path) => pattern.draw(path, grid.centre(space), (salt) => scatter(...space, salt)));
      if (pattern.fill) fill(pen, marks, pattern.fill);
      if (pattern.line) stroke(pen, marks, pattern.line, Math.max(0.022, 0.6 * patch.pixel));
    }
  }
}

/** Over a picture, which may well show the same water, difficult ground is only a tint. */
export function paintTerrain(
  pen: Pen,
  grid: Grid,
  terrain: readonly Terrain[],
  coats: readonly Coat[],
  patch: Patch,
  onPicture: boolean,
): void {
  for (const coat of coats) {
    const spaces = terrain.filter(({ kind, surface }) => kind === coat || surface === coat).map(({ at }) => at);
    if (spaces.length === 0) continue;
    const { color, edges } = TERRAIN_STYLES[coat];
    const sheer = onPicture && edges && !isSurface(coat);
    pen.fillStyle = sheer ? `${color}60` : color;
    if (1 / patch.pixel < LEAST_PATTERN_PIXELS) {
      const side = edges && !sheer ? 1 + patch.pixel : 1;
      for (const [x, y] of spaces.map(grid.centre)) pen.fillRect(x - side / 2, y - side / 2, side, side);
      continue;
    }
    // Darkness hides what is in it, so its edge must be the true one.
    const area =
      coat === "darkness" ? pathThrough(spaces.map(grid.corners)) : softOutline(grid, spaces, WINDING.has(coat));
    for (const [band, width] of sheer ? [] : (edges ?? [])) stroke(pen, area, band, width);
    pen.fill(area);
    pen.save();
    if (edges) pen.clip(area);
    paintPatterns(pen, grid, coat, spaces, patch);
    pen.restore();
  }
}
