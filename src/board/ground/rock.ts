import { type Box, boxOfPoints, grown, holds, shareArea } from "../../map/box";
import type { Grid } from "../../map/grid";
import { lengthBetween, pointAlong } from "../../map/plane";
import type { Point } from "../../map/units";
import { type Pen, pathThrough, rect, scatter, stroke } from "../draw/canvas";
import type { Patch } from "../draw/tile-sheet";
import { INK, ROCK } from "../palette";
import type { Ring } from "./rings";

/** Hatching is little bundles of strokes, one to a cell of this size, up to this far into the rock. */
const BUNDLE = 0.24;
const HATCH_DEPTH = 0.44;
const LEAST_HATCH_PIXELS = 15;

function bundleCentre(column: number, row: number): Point {
  const jostled = (cell: number, salt: number): number => (cell + 0.35 + 0.3 * scatter(column, row, salt)) * BUNDLE;
  return [jostled(column + (row & 1) / 2, 1), jostled(row, 2)];
}

/** The cells whose bundles lie near the rings' sides, within the box. */
function cellsAlong(rings: readonly Ring[], box: Box): Iterable<Point> {
  const cells = new Map<number, Point>();
  const gather = (at: Point): void => {
    for (let row = Math.floor(at[1] / BUNDLE) - 2; row * BUNDLE < at[1] + HATCH_DEPTH; row++) {
      for (let column = Math.floor(at[0] / BUNDLE) - 2; column * BUNDLE < at[0] + HATCH_DEPTH; column++) {
        const key = row * 100_000 + column;
        if (!cells.has(key) && lengthBetween(at, bundleCentre(column, row)) < HATCH_DEPTH)
          cells.set(key, [column, row]);
      }
    }
  };
  for (const { points } of rings) {
    points.forEach((from, index) => {
      const to = points[(index + 1) % points.length];
      if (!shareArea(box, boxOfPoints([from, to], BUNDLE))) return;
      const steps = Math.ceil(lengthBetween(from, to) / BUNDLE);
      for (let step = 0; step < steps; step++) {
        const at = pointAlong(from, to, step / steps);
        if (holds(box, at)) gather(at);
      }
    });
  }
  return cells.values();
}

function hatch(pen: Pen, rings: readonly Ring[], patch: Patch): void {
  pen.strokeStyle = INK;
  pen.lineWidth = Math.max(0.018, 0.5 * patch.pixel);
  for (const [column, row] of cellsAlong(rings, grown(patch, HATCH_DEPTH + BUNDLE))) {
    const [x, y] = bundleCentre(column, row);
    // Neighbours take turns among three slants, so that no two run together.
    const slant = ((((column + 2 * (row & 1)) % 3) + 0.55 * scatter(column, row, 3)) * Math.PI) / 3;
    const [dx, dy] = [Math.cos(slant) * BUNDLE, Math.sin(slant) * BUNDLE];
    pen.beginPath();
    for (const aside of [-0.29, 0, 0.29]) {
      const half = aside === 0 ? 0.52 : 0.42;
      pen.moveTo(x - dy * aside - dx * half, y + dx * aside - dy * half);
      pen.lineTo(x - dy * aside + dx * half, y + dx * aside + dy * half);
    }
    pen.stroke();
  }
}

export function paintRock(pen: Pen, { bounds }: Grid, rock: readonly Ring[], patch: Patch): void {
  const rings = rock.filter(({ box }) => shareArea(box, grown(patch, 1)));
  if (rings.length === 0) return;
  const outlines = rings.map(({ points }) => points);
  const outline = pathThrough(outlines, true);
  pen.save();
  pen.clip(rect(0, 0, bounds.width, bounds.height));
  pen.clip(outline, "evenodd");
  pen.fillStyle = ROCK;
  pen.fillRect(patch.left, patch.top, patch.right - patch.left, patch.bottom - patch.top);
  if (1 / patch.pixel >= LEAST_HATCH_PIXELS) hatch(pen, rings, patch);
  else if (1 / patch.pixel >= 4) stroke(pen, outline, `${INK}40`, 2 * HATCH_DEPTH);
  pen.restore();
}
