import { clamp } from "../../numbers";
import type { TokenView } from "../../table/view/records";
import { fill, font, type Pen, pathOf, textWidth } from "../draw/canvas";
import type { CachedSprite, Design } from "../draw/texture-cache";
import { CASING, LIGHT_TEXT } from "../palette";
import type { Surface } from "../surface";
import { artOf } from "./art";
import { FACE_UNITS, paintFace } from "./face";
import { initials, withoutNumber } from "./names";

/** Room for the shadow. */
const FACE_EXTENT = 1.24 * FACE_UNITS;
const MOST_FACE_PIXELS = 1024;
/** Smaller than this, initials can't be read. */
const LEAST_LETTERED_PIXELS = 18;
/** Faces are painted anew this many times as the zoom doubles. */
const STEPS_TO_DOUBLE = 3;
const WIDEST_NAME = 200;
const NAME_PADDING = 4;
/** A name is squeezed this far before it is cut short. */
const NARROWEST_LETTERS = 0.78;
export const NAME_HEIGHT = 15;

function stepUp(pixels: number): number {
  return 2 ** (Math.ceil(Math.log2(pixels) * STEPS_TO_DOUBLE) / STEPS_TO_DOUBLE);
}

/** How wide a token is drawn, in spaces. A large one on hexes has to fit inside its ragged footprint. */
export function widthOf(board: Surface, { size }: TokenView): number {
  return board.client.ground?.grid.hex && size > 1 ? size * 0.86 : size;
}

/** How many device pixels across a face of this width is painted. */
export function facePixels(board: Surface, width: number): number {
  return clamp(stepUp(width * board.lens.pose.scale * board.resolution), 8, MOST_FACE_PIXELS);
}

/** Returns what gives a sprite the token's face. `unit` is the length of one of the face's units. */
export function faceOf(
  board: Surface,
  token: TokenView,
): (sprite: CachedSprite, pixels: number, unit?: number) => void {
  const { look, side, elevation, down, hidden } = token;
  const letters = initials(withoutNumber(token.name));
  return (sprite, pixels, unit = 1) => {
    const art = artOf(board, look) ?? (pixels < LEAST_LETTERED_PIXELS ? "" : letters);
    const paint = (pen: Pen): void => paintFace(pen, token, art);
    const design = (): Design => ({ width: FACE_EXTENT, height: FACE_EXTENT, density: pixels / FACE_UNITS, paint });
    // All that the picture depends on, so that a horde shares one.
    const portrait = typeof art === "string" ? `"${art}"` : `${look.picture} ${look.icon}`;
    sprite.show(`face ${pixels} ${elevation > 0} ${down} ${hidden} ${portrait} ${side}`, unit, design);
  };
}

function shortened(name: string, style: string, widest: number): string {
  const words = name.split(" ");
  while (words.length > 1 && textWidth(words.join(" "), style) > widest) words.pop();
  if (textWidth(words.join(" "), style) <= widest) return words.join(" ");
  const letters = [...name];
  const cut = (): string => `${letters.join("").trimEnd()}…`;
  while (letters.length > 1 && textWidth(cut(), style) > widest) letters.pop();
  return cut();
}

/** `room` is how wide the name may be, in spaces. Only a hero's, or one with room to spare, is ever cut short. */
export function showName(board: Surface, sprite: CachedSprite, { name, hero, size }: TokenView, room: number): void {
  const { scale } = board.lens.pose;
  const widest = Math.min(2 * Math.floor((room * scale - NAME_PADDING) / 2), WIDEST_NAME);
  const style = font(scale < 56 ? 10 : 11);
  const plain = withoutNumber(name);
  const mayCut = hero || (plain === name && room > size);
  sprite.show(`name ${board.resolution} ${style} ${widest} ${mayCut} ${plain}`, 1 / scale, () => {
    const text = shortened(plain, style, widest / NARROWEST_LETTERS);
    const width = Math.min(Math.ceil(textWidth(text, style)), widest) + NAME_PADDING;
    const paint = (pen: Pen): void => {
      if (!mayCut && text !== plain) return;
      const plate = pathOf((path) => path.roundRect(-width / 2, 1 - NAME_HEIGHT / 2, width, NAME_HEIGHT - 2, 5));
      fill(pen, plate, `${CASING}e0`);
      Object.assign(pen, { font: style, fillStyle: LIGHT_TEXT }).fillText(text, 0, 0.5, widest);
    };
    return { width, height: NAME_HEIGHT, density: board.resolution, paint };
  });
}
