import sharp from "sharp";
import { along, circle, distanceTo, lengthOf, loop } from "../map/segments";
import { sampleSize } from "./cells";
import { Tracer } from "./tracer";

export const wall = (x1, y1, x2, y2, kind = "wall") => ({ from: [x1, y1], to: [x2, y2], kind });
const room = (left, top, right, bottom) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

const [HALL, STORE, VAULT, WELL] = [
  room(1, 1, 7, 5),
  room(7, 1, 11, 5),
  room(7, 6, 11, 9),
  circle([3.5, 7.5], 1.6, 24),
];

/** Three rooms and a round one, in rock. The hall has a table, and a door to the store. */
export const CRYPT = {
  picture: { id: "crypt", width: 600, height: 500, pixels: 50, origin: [0, 0] },
  walls: [HALL, STORE, VAULT, WELL].flatMap(loop),
  door: { from: [7, 2], to: [7, 3] },
  /** Where the round room's floor ends. */
  wellEdge: loop(circle([3.5, 7.5], 1.45, 24)),
  examples: [wall(2, 1, 6, 1), wall(1, 2, 1, 4), wall(7, 3, 7, 5)],
};

/** The crypt as a PNG. `more` is SVG drawn over it, in spaces. */
export async function paintCrypt(more = "") {
  const shapes = (style) =>
    [HALL, STORE, VAULT, WELL].map((points) => `<polygon points="${points.join(" ")}" ${style}/>`).join("");
  const lines = Array.from({ length: 12 }, (_, i) => `M${i} 0V10M0 ${i}H12`).join("");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="500" viewBox="0 0 12 10">
    <rect width="12" height="10" fill="#4d4a42"/>${shapes('fill="#c9bc9c"')}
    <path d="${lines}" stroke="#000" stroke-opacity=".35" stroke-width=".03"/>
    ${shapes('fill="none" stroke="#1c1c20" stroke-width=".3"')}${shapes('fill="none" stroke="#85878f" stroke-width=".16"')}
    <rect x="6.85" y="2" width=".3" height="1" fill="#8a4a1c"/>
    <rect x="2.3" y="2.4" width="2" height="1" fill="#9a6b3c" stroke="#3a2410" stroke-width=".04"/>${more}</svg>`;
  const { data, info } = await sharp(Buffer.from(svg)).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const grainy = data.map((value, i) => value + ((Math.imul(Math.floor(i / 3) ** 2, 2654435761) >>> 28) - 8));
  return sharp(grainy, { raw: info }).png().toBuffer();
}

export async function tracerOf(png, picture = CRYPT.picture) {
  const sample = sharp(png).resize({ ...sampleSize(picture), fit: "fill" });
  return new Tracer(picture, await sample.ensureAlpha().raw().toBuffer());
}

/** The share of these walls' length that lies within `reach` of the others. */
export function shareOn(walls, others, reach = 0.2) {
  const points = walls.flatMap((each) => {
    const count = Math.ceil(10 * lengthOf(each));
    return Array.from({ length: count }, (_, i) => along(each, (i + 0.5) / count));
  });
  return points.filter((point) => others.some((other) => distanceTo(other, point) <= reach)).length / points.length;
}
