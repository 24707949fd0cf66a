import type { Point } from "../../map/units";
import type { TokenView } from "../../table/view/records";
import { NEUTRAL, PARTY } from "../../tokens/piece";
import { disc, fill, font, type Pen, pathThrough, stroke, TURN } from "../draw/canvas";
import { ICON_SIZE } from "../icons";
import { CASING, LIGHT_TEXT, sideColor } from "../palette";
import type { Art } from "./art";

/** A token is drawn in a space this many units across. */
export const FACE_UNITS = 100;
export const RIM = 45;
const PORTRAIT = 36;

function blend(color: string, other: string, share: number): string {
  const channel = (at: number): number =>
    Math.round(
      Number.parseInt(color.slice(at, at + 2), 16) * (1 - share) + Number.parseInt(other.slice(at, at + 2), 16) * share,
    );
  return `rgb(${channel(1)} ${channel(3)} ${channel(5)})`;
}

function star(count: number, radii: readonly number[], turn = 0): Path2D {
  const points = Array.from({ length: count * radii.length }, (_, index): Point => {
    const angle = (TURN * (index / radii.length + turn)) / count;
    const radius = radii[index % radii.length];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
  return pathThrough([points], true);
}

/** The party's pieces are round, neutrals' eight-sided, and everyone else's toothed. */
function rimOf(side: string): Path2D {
  if (side === PARTY) return disc(0, 0, RIM);
  return side === NEUTRAL ? star(8, [RIM + 2.5], 0.5) : star(14, [RIM + 3, RIM - 2.5]);
}

function paintPortrait(pen: Pen, art: Art | string, color: string): void {
  const plate = disc(0, 0, PORTRAIT);
  const glow = pen.createRadialGradient(0, -12, 0, 0, 0, PORTRAIT);
  glow.addColorStop(0, blend(color, CASING, 0.5));
  glow.addColorStop(1, blend(color, CASING, 0.8));
  fill(pen, plate, glow);
  pen.save();
  pen.clip(plate);
  pen.fillStyle = LIGHT_TEXT;
  if (art instanceof Path2D) {
    const size = 1.56 * PORTRAIT;
    pen.transform(size / ICON_SIZE, 0, 0, size / ICON_SIZE, -size / 2, -size / 2 - 1);
    pen.fill(art);
  } else if (typeof art !== "string") {
    pen.imageSmoothingQuality = "high";
    pen.drawImage(art, -PORTRAIT, -PORTRAIT, 2 * PORTRAIT, 2 * PORTRAIT);
  } else {
    pen.font = font(art.length > 1 ? 30 : 38, 700);
    pen.fillText(art, 0, 1, 1.6 * PORTRAIT);
  }
  pen.restore();
  stroke(pen, plate, CASING, 1.8);
}

/** The piece itself, centred on (0, 0), with a picture, an icon or initials. */
export function paintFace(pen: Pen, token: TokenView, art: Art | string): void {
  const color = token.down ? "#6c7078" : sideColor(token.side);
  const rim = rimOf(token.side);
  const lift = token.elevation > 0 ? 9 : 3;
  const shadow = pen.createRadialGradient(0, lift, RIM - 8, 0, lift, RIM + 6);
  shadow.addColorStop(0, "#00000080");
  shadow.addColorStop(1, "#00000000");
  if (!token.hidden) fill(pen, disc(0, lift, RIM + 6), shadow);

  const sheen = pen.createLinearGradient(0, -RIM, 0, RIM);
  sheen.addColorStop(0, blend(color, "#ffffff", 0.3));
  sheen.addColorStop(1, blend(color, "#000000", 0.18));
  fill(pen, rim, sheen);
  stroke(pen, rim, CASING, 2.4);
  paintPortrait(pen, art, color);

  if (token.down) {
    fill(pen, disc(0, 0, PORTRAIT), `${CASING}8c`);
    const cross = new Path2D("M-23-23L23 23M-23 23L23-23");
    stroke(pen, cross, CASING, 12);
    stroke(pen, cross, "#f0524f", 7);
  }
  if (token.hidden) {
    pen.globalCompositeOperation = "destination-out";
    fill(pen, disc(0, 0, FACE_UNITS), "#00000066");
    pen.globalCompositeOperation = "source-over";
    stroke(pen, disc(0, 0, RIM), CASING, 6, [7, 10.7]);
    stroke(pen, disc(0, 0, RIM), LIGHT_TEXT, 3, [7, 10.7]);
  }
}
