import sharp from "sharp";

/** A picture whose pixel at (x, y) has the channels that `colour` gives. */
export function painted(width, height, colour) {
  const channels = colour(0, 0).length;
  const data = Buffer.alloc(width * height * channels);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) data.set(colour(x, y), (y * width + x) * channels);
  return sharp(data, { raw: { width, height, channels } });
}

export function filled(width, height, background = "#987") {
  return sharp({ create: { width, height, channels: 3, background } });
}

/** Decodes a picture, and gives its size and a way to read a pixel. */
export async function opened(bytes) {
  const { data, info } = await sharp(bytes).raw().toBuffer({ resolveWithObject: true });
  const start = (x, y) => (Math.floor(y) * info.width + Math.floor(x)) * info.channels;
  return {
    width: info.width,
    height: info.height,
    at: (x, y) => [...data.subarray(start(x, y), start(x, y) + info.channels)],
  };
}

export const near = (a, b, within = 12) => b.every((value, i) => Math.abs(value - a[i]) <= within);

/** A Universal VTT file of two rooms, 10 by 5 spaces in all, with a door between them. */
export function twoRooms(picture) {
  const line = (...points) => points.map(([x, y]) => ({ x, y }));
  return JSON.stringify({
    format: 0.3,
    resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 10, y: 5 }, pixels_per_grid: 100 },
    line_of_sight: [line([5, 0], [5, 2]), line([5, 3], [5, 5])],
    portals: [{ bounds: line([5, 2], [5, 3]), closed: true }],
    image: picture.toString("base64"),
  });
}

/** A Foundry scene of 10 by 5 spaces with one wall. */
export const FOUNDRY_SCENE = JSON.stringify({
  name: "Crypt",
  width: 1000,
  height: 500,
  padding: 0,
  grid: { type: 1, size: 100, distance: 5, units: "ft" },
  background: { src: "maps/crypt%20art.png" },
  walls: [{ c: [500, 0, 500, 500], move: 20, sight: 20 }],
});
