import { createGrid } from "../../map/grid";
import { scaleFrom } from "../../map/scale";
import type { Picture, Scene } from "../../map/scene";

type Placing = Pick<Scene, "grid" | "picture">;

/** Two shapes that differ by less than this share are the same one, rounded. */
const SAME_SHAPE = 0.02;

/**
 * Where a new picture goes on a scene. One of the shape of the old picture, or of a walled grid, is another drawing
 * of that map and covers the same ground. Any other brings its own grid, as `imported` has it.
 */
export function placeNewPicture(scene: Placing, isWalled: boolean, imported: Required<Placing>): Required<Placing> {
  const { grid, picture: old } = scene;
  const { picture } = imported;
  const { width, height } = old ?? createGrid(grid).bounds;
  const isSameShape = Math.abs((picture.width * height) / (picture.height * width) - 1) < SAME_SHAPE;
  if (isSameShape && (old || isWalled)) {
    const pixels = ((old?.pixels ?? 1) * picture.width) / width;
    const origin: Picture["origin"] = old?.origin ?? [0, 0];
    return { grid, picture: { ...picture, pixels, origin } };
  }
  if (!isWalled) return { grid: { ...imported.grid, ...scaleFrom(grid) }, picture };
  const [columns, rows] = (["columns", "rows"] as const).map((key) => Math.max(grid[key], imported.grid[key]));
  return { grid: { ...grid, columns, rows }, picture };
}
