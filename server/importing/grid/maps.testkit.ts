import { create, real53 } from "lib0/prng";
import sharp from "sharp";
import { createGrid } from "../../../src/map/grid";

export const STYLES = [
  "bold",
  "faint",
  "dashed",
  "light",
  "thick",
  "half-tiles",
  "heavy-fifths",
  "rooms-only",
  "planks",
  "none",
];

/** A seeded map with rooms, clutter and noise, saved as a lossy picture, and the grid that is printed on it. */
export async function generatedMap(seed, style, kind, side = 900) {
  const generator = create(seed * 7919 + 13);
  const between = (low, high) => low + (high - low) * real53(generator);
  const [width, height] = [Math.round(side * between(0.8, 1.3)), Math.round(side * between(0.7, 1.1))];
  const pixels = side / between(style === "heavy-fifths" ? 18 : 8, 26);
  const centre = [between(0, pixels), between(0, pixels)];
  const grid = createGrid({ kind, columns: 1, rows: 1, feet: 5 });
  const home = grid.centre([0, 0]);
  const toPixels = (point) => point.map((value, axis) => centre[axis] + (value - home[axis]) * pixels);
  const colour = (low, high) => `rgb(${[0, 0, 0].map(() => Math.round(between(low, high)))})`;
  const [dim, bright] = style === "light" ? [25, 130] : [90, 220];
  const many = (count, make) => Array.from({ length: Math.round(count) }, (_, i) => make(i)).join("");
  const stroke = (d, ink, size, more = "") =>
    `<path d="${d}" fill="none" stroke="${ink}" stroke-width="${size}" ${more}/>`;
  const ruled = ([left, top, across, down], x, y) =>
    many(across / x + 1, (i) => `M${left + i * x} ${top}v${down}`) +
    many(down / y + 1, (i) => `M${left} ${top + i * y}h${across}`);

  const rooms = Array.from({ length: 5 }, () => {
    const snap = (length) => (kind === "square" && style !== "none" ? Math.round(length / pixels) * pixels : length);
    const [left, top] = [between(0, 0.65 * width), between(0, 0.65 * height)].map(
      (at, axis) => centre[axis] - pixels / 2 + snap(at),
    );
    return [left, top, snap(between(0.25, 0.45) * width), snap(between(0.25, 0.45) * height)];
  });
  const rectangle = ([x, y, across, down], more = "") =>
    `<rect x="${x}" y="${y}" width="${across}" height="${down}" ${more}/>`;
  const plank = pixels * between(0.17, 0.45);
  const floors = { "half-tiles": [pixels / 2, pixels / 2], planks: [plank, plank * 3.7] }[style];
  const art =
    `<rect width="100%" height="100%" fill="${colour(dim, bright)}"/>` +
    many(
      25,
      () =>
        `<circle cx="${between(0, width)}" cy="${between(0, height)}" r="${between(20, 200)}" fill="${colour(dim, bright)}" opacity="0.5"/>`,
    ) +
    rooms
      .map(
        (room) =>
          rectangle(room, `fill="${colour(dim, bright)}" stroke="#111" stroke-width="${between(3, 9)}"`) +
          (floors ? stroke(ruled(room, ...floors), "#222", 1.5, 'opacity="0.6"') : ""),
      )
      .join("") +
    many(between(100, 900), () =>
      stroke(
        `M${between(0, width)} ${between(0, height)}q${[0, 0, 0, 0].map(() => between(-25, 25)).join(" ")}`,
        colour(0, 255),
        between(0.5, 3),
      ),
    );

  // Each side once, since a second stroke would darken it.
  const sides = new Map();
  for (let row = -2; row < height / pixels / 0.86 + 2; row++) {
    for (let column = -2; column < width / pixels / 0.86 + 2; column++) {
      const corners = grid.corners([column, row]).map((corner) =>
        toPixels(corner)
          .map((value) => value.toFixed(2))
          .join(" "),
      );
      corners.forEach((from, i) => {
        const ends = [from, corners[(i + 1) % corners.length]].sort();
        sides.set(String(ends), `M${ends[0]}L${ends[1]}`);
      });
    }
  }
  const size = style === "thick" ? between(0.06, 0.09) * pixels : between(0.8, 2);
  const opacity = style === "faint" ? between(0.1, 0.16) : between(0.3, 0.7);
  const extras = `opacity="${opacity}" ${style === "dashed" ? `stroke-dasharray="${between(2, 5)}"` : ""} ${style === "rooms-only" ? 'clip-path="url(#rooms)"' : ""}`;
  const corner = centre.map((at) => at - 3.5 * pixels);
  const printed =
    (style === "none" ? "" : stroke([...sides.values()].join(""), style === "light" ? "#fff" : "#000", size, extras)) +
    (style === "heavy-fifths"
      ? stroke(ruled([...corner, 2 * width, 2 * height], 5 * pixels, 5 * pixels), "#000", size * 1.6)
      : "");

  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><clipPath id="rooms">${rooms.map((room) => rectangle(room)).join("")}</clipPath>${art}${printed}</svg>`;
  const raw = await sharp(Buffer.from(svg)).removeAlpha().raw().toBuffer();
  const [noisy, grain] = [new Uint8ClampedArray(raw), between(0, 25)];
  for (let i = 0, state = seed + 1; i < noisy.length; i++) {
    if (i % 3 === 0) state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    noisy[i] += (state / 2 ** 32 - 0.5) * grain;
  }
  const picture = await sharp(noisy, { raw: { width, height, channels: 3 } })
    .jpeg({ quality: Math.round(between(45, 90)) })
    .toBuffer();
  return { picture, truth: { kind, pixels, centre }, width, height };
}

/** How far, in spaces, the centre of a found space in the middle of the picture lies from that of a true one. */
export function misplacement(found, { truth, width, height }) {
  const grid = createGrid({ kind: truth.kind, columns: 1, rows: 1, feet: 5 });
  const home = grid.centre([0, 0]);
  const nearest = ({ centre, pixels }, point) =>
    grid
      .centre(grid.spaceAt(point.map((at, axis) => home[axis] + (at - centre[axis]) / pixels)))
      .map((at, axis) => centre[axis] + (at - home[axis]) * pixels);
  const mine = nearest(found, [width / 2, height / 2]);
  const theirs = nearest(truth, mine);
  return Math.hypot(mine[0] - theirs[0], mine[1] - theirs[1]) / truth.pixels;
}
