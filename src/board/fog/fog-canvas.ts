import type { Box } from "../../los/sight/box";
import { BACKDROP } from "../palette";
import { DARKNESS, GLOOM, VEIL } from "./moods";
import type { Glow, Outline, Scenery } from "./scenery";

type Pen = CanvasRenderingContext2D;

/** How far past its edge seen ground is cleared, to show the walls' art, and how soft that edge is. In spaces. */
const PAST_EDGE = 0.2;
const SOFTNESS = 0.08;
/** A light's strength from its source out to its edge. */
const FALLOFF = [1, 0.97, 0.85, 0.6, 0.28, 0];

function newPen(): Pen {
  const pen = document.createElement("canvas").getContext("2d");
  if (!pen) throw new Error("This browser can't draw the fog");
  return pen;
}

function pathOf(outlines: readonly Outline[]): Path2D {
  const path = new Path2D();
  for (const corners of outlines) {
    for (const [i, [x, y]] of corners.entries()) path[i === 0 ? "moveTo" : "lineTo"](x, y);
    path.closePath();
  }
  return path;
}

function withAlpha(color: string, alpha: number): string {
  return `${color}${Math.round(alpha * 255)
    .toString(16)
    .padStart(2, "0")}`;
}

function fillWide(pen: Pen, outlines: readonly Outline[]): void {
  const path = pathOf(outlines);
  pen.fillStyle = "#000";
  pen.lineWidth = 2 * PAST_EDGE;
  pen.lineJoin = "round";
  pen.fill(path);
  pen.stroke(path);
}

function fillGlow(pen: Pen, { at, radius, outline }: Glow, color: string, strength: (share: number) => number): void {
  const gradient = pen.createRadialGradient(...at, 0, ...at, radius);
  for (const [i, share] of FALLOFF.entries())
    gradient.addColorStop(i / (FALLOFF.length - 1), withAlpha(color, strength(share)));
  pen.fillStyle = gradient;
  pen.fill(pathOf([outline]));
}

/** Draws the fog over one box of the map as a small, soft picture, which costs the board a single sprite. */
export class FogCanvas {
  private readonly result = newPen();
  private readonly fog = newPen();
  private readonly light = newPen();

  get canvas(): HTMLCanvasElement {
    return this.result.canvas;
  }

  /** `density` is pixels to a space. */
  draw(scenery: Scenery, box: Box, density: number): void {
    const { result, fog, light } = this;
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    const onMap = new DOMMatrix([density, 0, 0, density, -box.left * density, -box.top * density]);
    for (const pen of [result, fog, light]) {
      // Setting the size also clears a canvas, and its pen's settings.
      pen.canvas.width = Math.round(width * density);
      pen.canvas.height = Math.round(height * density);
      pen.setTransform(onMap);
    }
    const flood = (pen: Pen, color: string, alpha: number, how: GlobalCompositeOperation): void => {
      pen.globalCompositeOperation = how;
      pen.fillStyle = withAlpha(color, alpha);
      pen.fillRect(box.left, box.top, width, height);
    };
    const lay = (pen: Pen, over: Pen, how: GlobalCompositeOperation): void => {
      pen.globalCompositeOperation = how;
      pen.drawImage(over.canvas, box.left, box.top, width, height);
    };
    const { gm, mood, glows } = scenery;

    flood(fog, gm ? VEIL : BACKDROP, (mood.unexplored - mood.explored) / (1 - mood.explored), "source-over");
    fog.fillStyle = DARKNESS;
    fog.fill(pathOf(scenery.darkness));
    fog.globalCompositeOperation = "destination-out";
    fillWide(fog, scenery.shown);
    flood(fog, BACKDROP, mood.explored, "destination-over");
    // The result's canvas serves first as a stencil of what is in sight.
    fillWide(result, scenery.inSight);
    lay(fog, result, "destination-out");

    if (mood.gloom > 0 || glows.length > 0) {
      flood(light, GLOOM, mood.gloom, "source-over");
      light.globalCompositeOperation = "destination-out";
      for (const glow of glows) fillGlow(light, glow, GLOOM, (share) => share);
      light.globalCompositeOperation = "source-over";
      for (const glow of glows) if (glow.color) fillGlow(light, glow, glow.color, (share) => share ** 2 * mood.wash);
      if (!gm) lay(light, result, "destination-in");
      lay(fog, light, gm ? "destination-over" : "lighter");
    }

    // A browser with no canvas filters has only the softness of the picture's being stretched.
    result.filter = `blur(${SOFTNESS * density}px)`;
    lay(result, fog, "copy");
  }
}
