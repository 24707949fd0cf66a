import { ImageSource, Texture } from "pixi.js";
import type { Point } from "../../map/units";

export type Pen = CanvasRenderingContext2D;

export const TURN = 2 * Math.PI;

/** Kept in main memory, so that its picture outlives a lost GPU context and can be uploaded again. */
export function newPen(width: number, height: number): Pen {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("The browser has no memory left for drawing");
  return pen;
}

export function textureOf(pen: Pen): Texture {
  return new Texture({ source: new ImageSource({ resource: pen.canvas }) });
}

export function freeTexture(texture: Texture): void {
  const canvas = texture.source.resource as HTMLCanvasElement;
  texture.destroy(true);
  // Safari counts a canvas against its limit until it is collected, unless it is emptied.
  canvas.width = 0;
}

export function font(size: number, weight = 600): string {
  return `${weight} ${size}px Inter, system-ui, sans-serif`;
}

let ruler: Pen | undefined;

export function textWidth(text: string, style: string): number {
  ruler ??= newPen(1, 1);
  ruler.font = style;
  return ruler.measureText(text).width;
}

export function trace(path: CanvasPath, points: readonly Point[], closed = false): void {
  points.forEach(([x, y], index) => {
    if (index === 0) path.moveTo(x, y);
    else path.lineTo(x, y);
  });
  // Not closePath, which costs Chromium time for every outline already in the path.
  if (closed && points.length > 0) path.lineTo(...points[0]);
}

export function circle(path: CanvasPath, x: number, y: number, radius: number): void {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, TURN);
}

export function pathOf(draw: (path: Path2D) => void): Path2D {
  const path = new Path2D();
  draw(path);
  return path;
}

export function pathThrough(lines: readonly (readonly Point[])[], closed = false): Path2D {
  const path = new Path2D();
  for (const line of lines) trace(path, line, closed);
  return path;
}

export function rect(left: number, top: number, width: number, height: number): Path2D {
  return pathOf((path) => path.rect(left, top, width, height));
}

/** Text is laid out at this size and then scaled, since browsers round the sizes of tiny fonts. */
export const TEXT_SIZE = 40;

/** Outlined text on the map, with the pen's font at `TEXT_SIZE`, its colours and its line. */
export function paintWords(pen: Pen, text: string, at: Point, height: number): void {
  pen.save();
  pen.translate(...at);
  pen.scale(height / TEXT_SIZE, height / TEXT_SIZE);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" }).setLineDash([]);
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}

export function fill(pen: Pen, path: Path2D, style: Pen["fillStyle"]): void {
  pen.fillStyle = style;
  pen.fill(path);
}

export function stroke(pen: Pen, path: Path2D, style: Pen["strokeStyle"], width: number, dashes: number[] = []): void {
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke(path);
}

export function disc(x: number, y: number, radius: number): Path2D {
  return pathOf((path) => circle(path, x, y, radius));
}

/** From 0 to 1, and always the same for the same whole numbers: neighbouring tiles must agree. */
export function scatter(x: number, y: number, salt = 0): number {
  let hash = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}
