import sharp from "sharp";
import { gridOfColumns } from "../../src/map/picture-grid";

import type { FoundGrid } from "../../src/sync/pictures";

export async function findGrid({ path }: { path: string; fileName: string }): Promise<FoundGrid> {
  const { width, height } = await sharp(path, { limitInputPixels: false }).metadata();
  const grid = gridOfColumns("square", Math.max(1, Math.round((30 * width) / Math.max(width, height))), width);
  return { ok: true, grid, printed: false, sure: false, remarks: ["The grid is a guess. Align it before you play."] };
}
