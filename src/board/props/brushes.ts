import type { Point } from "../../map/units";
import { disc, fill, type Pen, pathOf, scatter, stroke, TURN, trace } from "../draw/canvas";
import { INK } from "../palette";

/** A stamp is drawn round (0, 0), in this many units to a space. */
export const STAMP_UNITS = 100;

export type Art = (pen: Pen) => void;

export const WOOD = { light: "#ddb377", middle: "#c9975a", dark: "#946639", grain: "#6e4a28" };
export const STONE = { light: "#dcd6c6", middle: "#bdb6a4", dark: "#948d7c", crack: "#5f594c" };
export const IRON = "#55565c";

const OUTLINE = 3.2;
export const FINE = 1.7;

type Shape = Path2D | string;

function asPath(shape: Shape): Path2D {
  return typeof shape === "string" ? new Path2D(shape) : shape;
}

/** Filled and outlined in ink. A string is an SVG path. */
export function inked(pen: Pen, shape: Shape, color: string, width = OUTLINE): void {
  fill(pen, asPath(shape), color);
  stroke(pen, asPath(shape), INK, width);
}

export function tint(pen: Pen, shape: Shape, color: string): void {
  fill(pen, asPath(shape), color);
}

export function lines(pen: Pen, shape: Shape, color = INK, width = FINE): void {
  stroke(pen, asPath(shape), color, width);
}

/** A pole, branch or rope, with ink down both sides. */
export function rod(pen: Pen, shape: Shape, color: string, width: number): void {
  lines(pen, shape, INK, width + 4.5);
  lines(pen, shape, color, width);
}

/** A shape whose `details` are kept inside it, and under its outline. */
export function solid(pen: Pen, shape: Shape, color: string, details: () => void): void {
  const path = asPath(shape);
  fill(pen, path, color);
  pen.save();
  pen.clip(path);
  details();
  pen.restore();
  stroke(pen, path, INK, OUTLINE);
}

/** Draws with the origin moved, and turned by so many degrees. */
export function placed(pen: Pen, x: number, y: number, degrees: number, draw: () => void): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate((degrees * TURN) / 360);
  draw();
  pen.restore();
}

/** By its middle. */
export function slab(x: number, y: number, width: number, height: number, radius = 3): Path2D {
  return pathOf((path) => path.roundRect(x - width / 2, y - height / 2, width, height, radius));
}

/** `share` is of a whole turn. */
export function polar(share: number, radius: number): Point {
  return [radius * Math.cos(TURN * share), radius * Math.sin(TURN * share)];
}

export function times<Item>(count: number, each: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => each(index));
}

/** Corners round the origin, each moved in and along by up to `rough` of its place. */
export function ring(count: number, radius: number, rough = 0, seed = 0): Point[] {
  return times(count, (i) =>
    polar((i + 2 * rough * scatter(i, seed)) / count, radius * (1 - rough * scatter(i, seed, 1))),
  );
}

export function polygon(corners: readonly Point[]): Path2D {
  return pathOf((path) => {
    trace(path, corners);
    path.closePath();
  });
}

/** An outline of bulges, as of leaves or straw. */
export function cloud(count: number, radius: number, seed: number): Path2D {
  const corners = ring(count, radius, 0.13, seed);
  return pathOf((path) => {
    path.moveTo(...corners[count - 1]);
    for (const [i, [x, y]] of corners.entries()) {
      const [fromX, fromY] = corners[(i + count - 1) % count];
      const [dx, dy] = [0.48 * (y - fromY), 0.48 * (fromX - x)];
      path.bezierCurveTo(fromX + dx, fromY + dy, x + dx, y + dy, x, y);
    }
    path.closePath();
  });
}

/** Boards that run across, over a box round the origin. */
export function planks(pen: Pen, width: number, height: number, count: number, seed = 0): void {
  times(count, (i) => {
    const [top, deep] = [height * (i / count - 0.5), height / count];
    const luck = (salt: number): number => scatter(i, seed, salt);
    tint(pen, slab(0, top + deep / 2, width, deep, 0), luck(0) < 0.5 ? `${WOOD.light}90` : `${WOOD.dark}28`);
    lines(
      pen,
      `M${width * (0.5 * luck(1) - 0.42)} ${top + deep * (0.3 + 0.4 * luck(2))}h${width * 0.28}`,
      `${WOOD.grain}70`,
      1.2,
    );
    if (i > 0) lines(pen, `M${-width / 2} ${top}h${width}`, WOOD.grain);
  });
}

export function boards(pen: Pen, width: number, height: number, count: number, radius = 3): void {
  solid(pen, slab(0, 0, width, height, radius), WOOD.middle, () => planks(pen, width, height, count, width));
}

export function studs(pen: Pen, points: readonly Point[], color = INK, radius = 1.8): void {
  for (const [x, y] of points) tint(pen, disc(x, y, radius), color);
}

/** A stone with a flat top and facets round it, lit from the north-west. */
export function stone(pen: Pen, radius: number, seed: number): void {
  const count = radius > 40 ? 9 : 6;
  const foot = ring(count, radius, 0.16, seed);
  const top = foot.map(([x, y], i): Point => {
    const share = 0.5 + 0.2 * scatter(i, seed, 2);
    return [share * x - 0.1 * radius, share * y - 0.12 * radius];
  });
  solid(pen, polygon(foot), STONE.middle, () => {
    for (const [i, corner] of foot.entries()) {
      const next = (i + 1) % count;
      const away = (corner[0] + corner[1] + foot[next][0] + foot[next][1]) / radius;
      const facet = polygon([corner, foot[next], top[next], top[i]]);
      tint(pen, facet, away > 1.2 ? "#7f7869" : away > -0.6 ? STONE.dark : STONE.middle);
      lines(pen, facet, STONE.crack, 1.3);
    }
    tint(pen, polygon(top), STONE.light);
    lines(pen, polygon(top), STONE.crack, 1.3);
  });
}

export function flames(pen: Pen, radius: number): void {
  for (const [layer, color] of ["#d9482b", "#f59a2f", "#ffe58a"].entries()) {
    const reach = radius * (1 - 0.3 * layer);
    const tongues = pathOf((path) => {
      path.moveTo(...polar(0, 0.55 * reach));
      times(7, (i) => {
        const tip = reach * (0.85 + 0.25 * scatter(i, layer));
        path.quadraticCurveTo(...polar((i + 0.1) / 7, 0.9 * tip), ...polar((i + 0.75) / 7, tip));
        path.quadraticCurveTo(...polar((i + 0.7) / 7, 0.7 * tip), ...polar((i + 1) / 7, 0.55 * reach));
      });
    });
    placed(pen, 0, 0, 25 * layer, () => (layer === 0 ? inked(pen, tongues, color, FINE) : tint(pen, tongues, color)));
  }
}
