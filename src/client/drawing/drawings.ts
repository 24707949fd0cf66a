import { cornersOf } from "../../map/box";
import { distanceToSegment } from "../../map/plane";
import type { Drawing } from "../../map/scene";
import type { Point } from "../../map/units";

/** A label's letters are this many times its `width` high. */
export const TEXT_HEIGHT = 6;
/** About how wide a letter is, for its height. */
const LETTER_WIDTH = 0.56;
const ELLIPSE_PIECES = 96;

/** The line that a drawing follows. For a label, the line through the middle of its letters. */
export function outlineOf({ kind, points, width, text = "" }: Drawing): readonly Point[] {
  const [[left, top], [right, bottom] = points[0]] = points;
  if (kind === "rectangle") return [...cornersOf({ left, top, right, bottom }), points[0]];
  if (kind === "text") {
    const half = (text.length * width * TEXT_HEIGHT * LETTER_WIDTH) / 2;
    return [
      [left - half, top],
      [left + half, top],
    ];
  }
  if (kind !== "ellipse") return points;
  return Array.from({ length: ELLIPSE_PIECES + 1 }, (_, index) => {
    const angle = (2 * Math.PI * index) / ELLIPSE_PIECES;
    return [
      (left + right + (right - left) * Math.cos(angle)) / 2,
      (top + bottom + (bottom - top) * Math.sin(angle)) / 2,
    ];
  });
}

/** Whether any of the points comes within `reach` of a drawing's ink. */
export function touches(drawing: Drawing, points: readonly Point[], reach: number): boolean {
  const within = reach + (drawing.width * (drawing.kind === "text" ? TEXT_HEIGHT : 1)) / 2;
  return outlineOf(drawing).some((to, index, line) =>
    points.some((point) => distanceToSegment(point, line[Math.max(index - 1, 0)], to) <= within),
  );
}
