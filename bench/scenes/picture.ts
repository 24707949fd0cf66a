import sharp from "sharp";
import type { ScenePlan } from "../../src/table/records/scene-plan";
import type { BenchPicture } from "../benchmark";

/** A stand-in for a painted map: its walls on grainy ground, which compresses about as badly. */
export async function paintedPicture({ grid, walls }: ScenePlan, pixels: number): Promise<BenchPicture> {
  const [width, height] = [grid.columns * pixels, grid.rows * pixels];
  const lines = walls.map(({ from, to }) => `M${from}L${to}`).join("");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"
    viewBox="0 0 ${grid.columns} ${grid.rows}"><path d="${lines}" stroke="#222" stroke-width="0.2"/></svg>`;
  const noise = { type: "gaussian", mean: 150, sigma: 12 } as const;
  const grain = sharp({
    create: { width: grid.columns * 20, height: grid.rows * 20, channels: 3, background: "#999", noise },
  });
  const ground = sharp(await grain.png().toBuffer()).resize(width, height);
  const bytes = await ground
    .composite([{ input: Buffer.from(svg) }])
    .jpeg()
    .toBuffer();
  return { bytes, pixels };
}

/** Copies of a picture at half its size, side by side. */
export async function tiledPicture(whole: BenchPicture, across: number, down: number): Promise<BenchPicture> {
  const { width } = await sharp(whole.bytes).metadata();
  const half = await sharp(whole.bytes)
    .resize(width / 2)
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { info } = half;
  const bytes = await sharp(half.data, { raw: info })
    .extend({ right: info.width * (across - 1), bottom: info.height * (down - 1), extendWith: "repeat" })
    .jpeg()
    .toBuffer();
  return { bytes, pixels: whole.pixels / 2 };
}
