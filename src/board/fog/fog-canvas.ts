import { type Box, overlap } from "../../map/box";
import { lengthBetween, pointAlong } from "../../map/plane";
import type { Point } from "../../map/units";
import type { Pen } from "../draw/canvas";
import { BACKDROP } from "../palette";
import { DARKNESS, GLOOM, NIGHT_SIGHT, VEIL } from "./moods";
import type { Glow, Outline, Scenery } from "./scenery";

/** The GM's veil is hatched, so that it isn't taken for a shadow on the map. In spaces. */
const HATCH = { apart: 0.5, width: 0.07, leastPixels: 4 };
/** The cosine of the sharpest turn that is rounded, and how far from its corner the rounding starts. */
const GENTLE_BEND = 0.75;
const ROUNDING = 0.9;
/** A light's strength from its source out to its edge. */
const FALLOFF = [1, 0.97, 0.85, 0.6, 0.28, 0];
/** So many are quicker to draw again than to keep. */
const FEW_LIGHTS = 40;

function newPen(): Pen {
  const pen = document.createElement("canvas").getContext("2d");
  if (!pen) throw new Error("This browser can't draw the fog");
  return pen;
}

/** Gentle bends are rounded off, since they are the facets of a curve such as the edge of a light. */
function pathOf(outlines: readonly Outline[]): Path2D {
  const path = new Path2D();
  for (const corners of outlines) {
    let start: Point | undefined;
    for (const [i, corner] of corners.entries()) {
      const [before, after] = [corners.at(i - 1) ?? corner, corners[(i + 1) % corners.length]];
      const [arriving, leaving] = [lengthBetween(before, corner), lengthBetween(corner, after)];
      const dot = (corner[0] - before[0]) * (after[0] - corner[0]) + (corner[1] - before[1]) * (after[1] - corner[1]);
      const gentle = dot > GENTLE_BEND * arriving * leaving;
      const toward = (point: Point, length: number): Point =>
        gentle ? pointAlong(corner, point, Math.min(0.5, ROUNDING / length)) : corner;
      if (start) path.lineTo(...toward(before, arriving));
      else {
        start = toward(before, arriving);
        path.moveTo(...start);
      }
      if (gentle) path.quadraticCurveTo(...corner, ...toward(after, leaving));
    }
    // Not closePath, which costs Chromium time for every outline already in the path.
    if (start) path.lineTo(...start);
  }
  return path;
}

function withAlpha(color: string, alpha: number): string {
  return `${color}${Math.round(alpha * 255)
    .toString(16)
    .padStart(2, "0")}`;
}

function fillWide(pen: Pen, outlines: readonly Outline[], pastEdge: number): void {
  const path = pathOf(outlines);
  pen.fillStyle = "#000";
  pen.lineWidth = 2 * pastEdge;
  pen.lineJoin = "round";
  pen.lineCap = "round";
  pen.fill(path);
  pen.stroke(path);
}

function hatch(pen: Pen, { left, top, right, bottom }: Box, density: number, color: string): void {
  const apart = Math.max(HATCH.apart, HATCH.leastPixels / density);
  const path = new Path2D();
  // Along lines on which x + y is the same, counted from the map's corner, so that they stay put in a pan.
  for (let sum = Math.ceil((left + top) / apart) * apart; sum < right + bottom; sum += apart) {
    const [from, to] = [Math.max(left, sum - bottom), Math.min(right, sum - top)];
    path.moveTo(from, sum - from);
    path.lineTo(to, sum - to);
  }
  pen.save();
  pen.strokeStyle = color;
  pen.lineWidth = (HATCH.width * apart) / HATCH.apart;
  pen.stroke(path);
  pen.restore();
}

const glowPaths = new WeakMap<Outline, Path2D>();

function fillGlow(pen: Pen, { at, radius, outline }: Glow, color: string, strength: (share: number) => number): void {
  const gradient = pen.createRadialGradient(...at, 0, ...at, radius);
  for (const [i, share] of FALLOFF.entries())
    gradient.addColorStop(i / (FALLOFF.length - 1), withAlpha(color, strength(share)));
  pen.fillStyle = gradient;
  const path = glowPaths.get(outline) ?? pathOf([outline]);
  glowPaths.set(outline, path);
  pen.fill(path);
}

/** Clears it, and its pen's settings. `density` is pixels to a space. */
function frame(pen: Pen, box: Box, density: number): Pen {
  pen.canvas.width = Math.round((box.right - box.left) * density);
  pen.canvas.height = Math.round((box.bottom - box.top) * density);
  pen.setTransform(density, 0, 0, density, -box.left * density, -box.top * density);
  return pen;
}

function liftGloom(pen: Pen, glows: readonly Glow[]): void {
  for (const glow of glows) fillGlow(pen, glow, GLOOM, (share) => share);
}

function washWith(pen: Pen, glows: readonly Glow[], wash: number): void {
  for (const glow of glows) if (glow.color) fillGlow(pen, glow, glow.color, (share) => share ** 2 * wash);
}

/** Many lights that stand still, drawn once for as long as they and the view stay the same. */
class StillLights {
  readonly lifted = newPen();
  readonly washed = newPen();
  private drawn: readonly unknown[] = [];

  constructor() {
    for (const { canvas } of [this.lifted, this.washed]) canvas.oncontextrestored = () => (this.drawn = []);
  }

  draw(glows: readonly Glow[], wash: number, box: Box, density: number): this {
    const state = [glows.length, wash, density, ...Object.values(box), ...glows];
    if (state.every((value, index) => value === this.drawn[index])) return this;
    this.drawn = state;
    liftGloom(frame(this.lifted, box, density), glows);
    washWith(frame(this.washed, box, density), glows, wash);
    return this;
  }
}

/** Draws the fog over one box of the map as a small picture, which costs the board a single sprite. */
export class FogCanvas {
  private readonly fog = newPen();
  /** What is in sight. */
  private readonly stencil = newPen();
  private readonly light = newPen();
  private readonly still = new StillLights();

  get canvas(): HTMLCanvasElement {
    return this.fog.canvas;
  }

  /** `density` is pixels to a space. */
  draw(scenery: Scenery, box: Box, density: number): void {
    const { stencil, fog, light } = this;
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    for (const pen of [stencil, fog, light]) frame(pen, box, density);
    const { gm, mood, glows, pastEdge } = scenery;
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
    if (gm && mood.unexplored > 0) hatch(fog, overlap(box, tinted), density, withAlpha(VEIL, mood.unexplored));
    fog.fillStyle = DARKNESS;
    fog.fill(pathOf(scenery.darkness));
    fog.globalCompositeOperation = "destination-out";
    fillWide(fog, scenery.shown, pastEdge);
    fillWide(fog, scenery.shownProps, pastEdge);
    flood(fog, BACKDROP, mood.explored, "destination-over");
    fillWide(stencil, scenery.inSight, pastEdge);
    fillWide(stencil, scenery.propsInSight, pastEdge);
    lay(fog, stencil, "destination-out");

    if (mood.gloom > 0 || glows.length > 0) {
      flood(light, GLOOM, mood.gloom, "source-over");
      const standing = glows.filter(({ torch }) => !torch);
      const still = standing.length > FEW_LIGHTS ? this.still.draw(standing, mood.wash, box, density) : undefined;
      const rest = still ? glows.filter(({ torch }) => torch) : glows;
      light.globalCompositeOperation = "destination-out";
      for (const sense of scenery.senses) fillGlow(light, sense, GLOOM, (share) => Math.sqrt(share) * NIGHT_SIGHT);
      liftGloom(light, rest);
      if (still) {
        lay(light, still.lifted, "destination-out");
        lay(light, still.washed, "source-over");
      }
      light.globalCompositeOperation = "source-over";
      washWith(light, rest, mood.wash);
      if (!gm) lay(light, stencil, "destination-in");
      lay(fog, light, gm ? "destination-over" : "lighter");
    }
  }
}
