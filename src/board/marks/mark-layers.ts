import { Container } from "pixi.js";
import type { Mark } from "../../client/marks";
import { stopAll } from "../../client/table-client";
import { grown, holds } from "../../map/box";
import { clamp } from "../../numbers";
import { Strokes } from "../draw/strokes";
import { type CachedSprite, SpritePool } from "../draw/texture-cache";
import { redrawer } from "../follow";
import type { Painter } from "../Layer";
import { inkColor } from "../palette";
import type { Surface } from "../surface";
import { FACE_UNITS } from "../tokens/face";
import { faceOf, facePixels, widthOf } from "../tokens/show-token";
import { labelDesign } from "./label";
import { drawShape, drawTint, isTint, type MarkOf, type Tint } from "./shapes";

/** How far from its point a label starts, in pixels. */
const LABEL_GAP = 12;

function allMarks(board: Surface): Mark[] {
  return Object.values(board.client.marks.getState()).flat();
}

/** Tinted ground, beneath the tokens. A tint of thousands of spaces is built once, however often its neighbours change. */
export const tintLayer: Painter = (board, container) => {
  const drawn = new Map<Tint, Strokes>();
  const spare: Strokes[] = [];
  const redraw = redrawer(board, () => {
    const grid = board.client.ground?.grid;
    const wanted = grid ? allMarks(board).filter(isTint) : [];
    for (const [mark, strokes] of drawn) {
      if (wanted.includes(mark)) continue;
      drawn.delete(mark);
      spare.push(strokes);
    }
    for (const mark of wanted) {
      if (drawn.has(mark) || !grid) continue;
      const strokes = spare.pop() ?? container.addChild(new Strokes());
      drawTint(strokes, grid, mark);
      strokes.finish();
      drawn.set(mark, strokes);
    }
    for (const strokes of spare.splice(0)) strokes.destroy();
  });
  return stopAll(redraw.stop, board.client.marks.subscribe(redraw.request), () => {
    for (const strokes of drawn.values()) strokes.destroy();
  });
};

/** A label whose point is on the screen is kept wholly on it. */
function placeLabel(board: Surface, sprite: CachedSprite, { at, text, ink, below }: MarkOf<"label">): void {
  const { view, resolution } = board;
  const color = inkColor(ink);
  sprite.show(`label ${resolution} ${color} ${text}`, 1 / view.scale, () => labelDesign(text, color, resolution));
  const [halfWidth, halfHeight] = [sprite.width / 2, sprite.height / 2];
  const away = (halfHeight + LABEL_GAP / view.scale) * (below ? 1 : -1);
  const x = clamp(at[0], view.left + halfWidth, view.right - halfWidth);
  const y = clamp(at[1] + away, view.top + halfHeight, view.bottom - halfHeight);
  sprite.position.set(...board.sharp([x, y]));
}

/** Every other mark, above the tokens. */
export const markLayer: Painter = (board, container) => {
  const { client } = board;
  const strokes = container.addChild(new Strokes());
  const ghosts = new SpritePool(board.textures, container.addChild(new Container({ alpha: 0.8 })));
  const labels = new SpritePool(board.textures, container.addChild(new Container()));
  const redraw = redrawer(board, () => {
    const { view } = board;
    for (const mark of allMarks(board)) {
      if (mark.kind === "label") {
        if (holds(grown(view, 1), mark.at)) placeLabel(board, labels.next(), mark);
      } else if (mark.kind === "ghost") {
        const token = client.records.get("tokens", mark.token);
        if (!token) continue;
        const sprite = ghosts.next();
        const width = widthOf(board, token);
        faceOf(board, token)(sprite, facePixels(board, width), width / FACE_UNITS);
        sprite.position.set(...mark.at);
      } else if (mark.kind !== "spaces" && mark.kind !== "prop") drawShape(strokes, mark, 1 / view.scale);
    }
    strokes.finish();
    ghosts.finish();
    labels.finish();
  });
  return stopAll(redraw.stop, client.marks.subscribe(redraw.request), () => {
    for (const part of [strokes, ghosts, labels]) part.destroy();
  });
};
