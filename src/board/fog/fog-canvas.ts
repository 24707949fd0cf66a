import type { Box } from "../../map/box";
import { lengthBetween, pointAlong } from "../../map/plane";
import type { Point } from "../../map/units";
import { BACKDROP } from "../palette";
import { DARKNESS, GLOOM, NIGHT_SIGHT, VEIL } from "./moods";
import type { Glow, Outline, Scenery } from "./scenery";

type Pen = CanvasRenderingContext2D;

/** How far past its edge seen ground is cleared, to show the walls' art, and how soft that edge is. In spaces. */
const PAST_EDGE = 0.2;
const SOFTNESS = 0.08;
/** The cosine of the sharpest turn that is rounded, and how far from its corner the rounding starts. */
const GENTLE_BEND = 0.75;
const ROUNDING = 0.9;
/** A light's strength from its source out to its edge. */
const FALLOFF = [1, 0.97, 0.85, 0.6, 0.28, 0];

function newPen(): Pen {
  const pen = document.createElement("canvas").getContext("2d");
  if (!pen) throw new Error("This browser can't draw the fog");
  return pen;
}

/** Gentle bends are rounded off, since they are the facets of a curve such as the edge of a light. */
function pathOf(outlines: readonly Outline[]): Path2D {
  const path = new Path2D();
  for (const corners of outlines) {
    for (const [i, corner] of corners.entries()) {
      const [before, after] = [corners.at(i - 1) ?? corner, corners[(i + 1) % corners.length]];
      const [arriving, leaving] = [lengthBetween(before, corner), lengthBetween(corner, after)];
      const dot = (corner[0] - before[0]) * (after[0] - corner[0]) + (corner[1] - before[1]) * (after[1] - corner[1]);
      const gentle = dot > GENTLE_BEND * arriving * leaving;
      const toward = (point: Point, length: number): Point =>
        gentle ? pointAlong(corner, point, Math.min(0.5, ROUNDING / length)) : corner;
      path[i === 0 ? "moveTo" : "lineTo"](...toward(before, arriving));
      if (gentle) path.quadraticCurveTo(...corner, ...toward(after, leaving));
    }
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
    const { gm, mood, glows } = scenery;
    // Only the backdrop's own colour can lie unnoticed beyond the map.
    const tinted = gm ? scenery.map : box;
    const flood = (pen: Pen, color: string, alpha: number, how: GlobalCompositeOperation): void => {
      pen.globalCompositeOperation = how;
      pen.fillStyle = withAlpha(color, alpha);
      pen.fillRect(tinted.left, tinted.top, tinted.right - tinted.left, tinted.bottom - tinted.top);
    };
    const lay = (pen: Pen, over: Pen, how: GlobalCompositeOperation): void => {
      pen.globalCompositeOperation = how;
      pen.drawImage(over.canvas, box.left, box.top, width, height);
    };

    flood(fog, gm ? VEIL : BACKDROP, (mood.unexplored - mood.explored) / (1 - mood.explored), "source-over");
    fog.fillStyle = DARKNESS;
    fog.fill(pathOf(scenery.darkness));
    fog.globalCompositeOperation = "destination-out";
    fillWide(fog, scenery.shown);
    fillWide(fog, scenery.shownProps);
    flood(fog, BACKDROP, mood.explored, "destination-over");
    // The result's canvas serves first as a stencil of what is in sight.
    fillWide(result, scenery.inSight);
    fillWide(result, scenery.propsInSight);
    lay(fog, result, "destination-out");

    if (mood.gloom > 0 || glows.length > 0) {
      flood(light, GLOOM, mood.gloom, "source-over");
      light.globalCompositeOperation = "destination-out";
      for (const sense of scenery.senses) fillGlow(light, sense, GLOOM, (share) => Math.sqrt(share) * NIGHT_SIGHT);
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
