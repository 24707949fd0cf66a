import { Container } from "pixi.js";
import type { Mark } from "../../client/marks";
import { stopAll } from "../../client/table-client";
import { type Box, boxAround, clampTo, grown, holds } from "../../map/box";
import { lengthBetween } from "../../map/plane";
import { tokenCentre } from "../../tokens/footprint";
import { panelsOver, wholeBoard } from "../camera/control";
import { Strokes } from "../draw/strokes";
import { type CachedSprite, SpritePool } from "../draw/texture-cache";
import { redrawer } from "../follow";
import type { Painter } from "../Layer";
import { inkColor } from "../palette";
import type { Surface } from "../surface";
import { FACE_UNITS } from "../tokens/face";
import { faceOf, facePixels, NAME_HEIGHT, widthOf } from "../tokens/show-token";
import { labelDesign } from "./label";
import { boxAt, LABEL_GAP, labelPlace } from "./label-place";
import { drawShape, drawTint, isTint, type MarkOf, type Tint } from "./shapes";

/** In pixels to a space: further out, tokens are dots that labels needn't avoid. */
const LEAST_LEGIBLE = 16;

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

/** What no label should cover, on the screen: panels, floating results, tokens with their names, and where lines lead. */
function takenOn(board: Surface, panels: readonly Box[]): Box[] {
  const { lens, client } = board;
  const { scale } = lens.pose;
  const grid = client.ground?.grid;
  const floating = [...panels, ...board.results.values()];
  if (!grid || scale < LEAST_LEGIBLE) return floating;
  const tokens = client.tokens.flatMap((token) => {
    const [[x, y], width] = [lens.toScreen(tokenCentre(grid, token)), token.size * scale];
    return [boxAround([x, y], width / 2), boxAt([x, y + (width + NAME_HEIGHT) / 2], [width + scale / 2, NAME_HEIGHT])];
  });
  const points = allMarks(board).flatMap((mark) => (mark.kind === "line" ? mark.points : []));
  const ends = points.map((point) => boxAround(lens.toScreen(point), Math.min(scale / 2, 2 * LABEL_GAP)));
  return [...floating, ...tokens, ...ends];
}

/** Returns the part of the screen that it takes. One that has had to back away is tied to its point by a thread. */
function placeLabel(board: Surface, sprite: CachedSprite, strokes: Strokes, mark: MarkOf<"label">, taken: Box[]): Box {
  const { lens, resolution } = board;
  const { at, text, ink, below = false } = mark;
  const { scale } = lens.pose;
  const color = inkColor(ink);
  sprite.show(`label ${resolution} ${color} ${text}`, 1 / scale, () => labelDesign(text, color, resolution));
  const size = [sprite.width * scale, sprite.height * scale] as const;
  const point = lens.toScreen(at);
  const middle = labelPlace(point, size, below, wholeBoard(board), taken);
  sprite.position.set(...board.sharp(lens.toMap(middle)));
  const box = boxAt(middle, size);
  const edge = clampTo(grown(box, -4), point);
  if (lengthBetween(point, edge) > 3 * LABEL_GAP)
    drawShape(strokes, { kind: "line", points: [at, lens.toMap(edge)], ink, width: 2 }, 1 / scale);
  return box;
}

/** Every other mark, above the tokens. */
export const markLayer: Painter = (board, container) => {
  const { client } = board;
  const strokes = container.addChild(new Strokes());
  const ghosts = new SpritePool(board.textures, container.addChild(new Container({ alpha: 0.8 })));
  const labels = new SpritePool(board.textures, container.addChild(new Container()));
  let panels: Box[] | undefined;
  const redraw = redrawer(board, () => {
    const { view } = board;
    // Measuring them costs a tenth of a frame, and they stand still while a token is dragged.
    if (!document.body.hasAttribute("data-dragging")) panels = undefined;
    let taken: Box[] | undefined;
    for (const mark of allMarks(board)) {
      if (mark.kind === "label") {
        if (!holds(grown(view, 1), mark.at)) continue;
        panels ??= panelsOver(board);
        taken ??= takenOn(board, panels);
        taken.push(placeLabel(board, labels.next(), strokes, mark, taken));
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
