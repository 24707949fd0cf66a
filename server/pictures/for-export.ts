import sharp, { type Sharp } from "sharp";
import type { UvttSheet } from "../../src/formats/uvtt/write";
import type { Picture, Wall } from "../../src/map/scene";
import { STORED_JPEG, STORED_PNG } from "./encode";
import { decode } from "./probe";

export interface ExportedPicture {
  readonly to: string;
  readonly sheet: UvttSheet;
  /** Without one, the walls are drawn on a plain floor. */
  readonly picture?: Picture & { readonly path: string };
  readonly walls: readonly Wall[];
}

const INKS = { floor: "#d9d2c3", wall: "#26221e", other: "#a8703a", margin: "#000000" };

function floorPlan({ sheet: { columns, rows, pixels }, walls }: ExportedPicture): Sharp {
  const isWall = ({ kind }: Wall): boolean => kind === "wall" || kind === "secret-door";
  const stroke = (some: readonly Wall[], ink: string): string =>
    `<path d="${some.map(({ from, to }) => `M${from}L${to}`).join("")}" stroke="${ink}" stroke-width="0.12" stroke-linecap="round"/>`;
  const others = walls.filter((wall) => !isWall(wall));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${columns * pixels}" height="${rows * pixels}" viewBox="0 0 ${columns} ${rows}">${stroke(others, INKS.other)}${stroke(walls.filter(isWall), INKS.wall)}</svg>`;
  return sharp(Buffer.from(svg)).flatten({ background: INKS.floor }).png(STORED_PNG);
}

/** Scaled to the sheet's pixels, then cut or padded at each edge to its whole spaces. */
function recut(
  picture: NonNullable<ExportedPicture["picture"]>,
  { columns, rows, pixels }: UvttSheet,
): Sharp | undefined {
  const [across, down] = [columns, rows].map((spaces, axis) => {
    const [start, length] = [picture.origin[axis], (axis ? picture.height : picture.width) / picture.pixels];
    const [first, last] = [start, start + length].map((at) => Math.round(at * pixels));
    const [from, to] = [Math.max(0, first), Math.min(spaces * pixels, last)];
    return { scaled: last - first, skip: from - first, keep: to - from, before: from, after: spaces * pixels - to };
  });
  if (across.keep < 1 || down.keep < 1) return undefined;
  const image = decode(picture.path)
    .resize(across.scaled, down.scaled, { fit: "fill" })
    .extract({ left: across.skip, top: down.skip, width: across.keep, height: down.keep })
    .extend({
      left: across.before,
      top: down.before,
      right: across.after,
      bottom: down.after,
      background: INKS.margin,
    });
  return picture.path.endsWith(".png") ? image.png(STORED_PNG) : image.jpeg(STORED_JPEG);
}

/** Writes the picture of a Universal VTT export: exactly the sheet, from the corner of space (0, 0). */
export async function drawForExport(job: ExportedPicture): Promise<{ ok: true }> {
  await ((job.picture && recut(job.picture, job.sheet)) ?? floorPlan(job)).toFile(job.to);
  return { ok: true };
}
