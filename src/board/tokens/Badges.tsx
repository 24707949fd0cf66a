import type { ReactElement } from "react";
import type { Point } from "../../map/units";
import { conditionIcon } from "../../rules/conditions";
import { gameOf } from "../../table/game";
import type { TokenView } from "../../table/view/records";
import { clamp } from "../camera/lens";
import { disc, fill, font, type Pen, pathOf, stroke, textWidth, trace } from "../draw/canvas";
import type { StampSprite } from "../draw/stamps";
import { ICON_SIZE } from "../icons";
import { useBoard } from "../Layer";
import { CASING, inkColor, LIGHT_TEXT } from "../palette";
import { type Art, artOf } from "./art";
import { FACE_UNITS, RIM } from "./face";
import { Stamp } from "./Stamp";

/** Room for the widest: a full row of pips. */
const BADGE_EXTENT = { width: 84, height: 30 };
const MOST_PIPS = 6;
const MOST_CONDITIONS = 3;
const MOST_TRACKS = 2;
const TRACK_COLORS = [inkColor("bad"), "#c793ff"];
const CROSSED_EYE = "M-8 0Q0-9 8 0Q0 9-8 0M-7 7L7-7";

function capsule(width: number, height: number): Path2D {
  return pathOf((path) => path.roundRect(-width / 2, -height / 2, width, height, height / 2));
}

function tag(pen: Pen, text: string, face: string, ink: string): void {
  pen.font = font(16, 750);
  const plate = capsule(Math.max(textWidth(text, pen.font) + 8, 25), 25);
  fill(pen, plate, face);
  stroke(pen, plate, CASING, 2);
  pen.fillStyle = ink;
  pen.fillText(text, 0, 1);
}

/** What has been taken is solid and what is left hollow. A second track has diamonds. */
function pips(pen: Pen, taken: number, of: number, row: number): void {
  const spacing = of > 4 ? 12.5 : 15;
  fill(pen, capsule(of * spacing + 5, 18), CASING);
  for (let pip = 0; pip < of; pip++) {
    const x = (pip + (1 - of) / 2) * spacing;
    const diamond = (path: Path2D): void =>
      trace(
        path,
        [
          [x - 5.5, 0],
          [x, -5.5],
          [x + 5.5, 0],
          [x, 5.5],
        ],
        true,
      );
    const shape = row === 0 ? disc(x, 0, 4.6) : pathOf(diamond);
    if (pip < taken) fill(pen, shape, TRACK_COLORS[row]);
    stroke(pen, shape, pip < taken ? TRACK_COLORS[row] : "#c9cdd6", pip < taken ? 2.6 : 1.5);
  }
}

function bar(pen: Pen, taken: number, of: number): void {
  const left = clamp(1 - taken / of, 0, 1);
  fill(pen, capsule(68, 14), CASING);
  fill(pen, capsule(62, 8), "#4a4f5c");
  pen.clip(capsule(62, 8));
  pen.fillStyle = inkColor(left > 0.5 ? "good" : left > 0.25 ? "warn" : "bad");
  pen.fillRect(-31, -4, 62 * left, 8);
}

function track(pen: Pen, { taken, of }: TokenView["tracks"][number], row: number): void {
  if (of !== undefined) {
    if (of > MOST_PIPS) bar(pen, taken, of);
    else pips(pen, taken, of, row);
  } else if (taken <= 3) pips(pen, taken, taken, row);
  else tag(pen, `−${taken}`, TRACK_COLORS[row], CASING);
}

function conditionMark(pen: Pen, icon: Art | undefined): void {
  const plate = disc(0, 0, 13.5);
  fill(pen, plate, inkColor("accent"));
  stroke(pen, plate, CASING, 2);
  if (!(icon instanceof Path2D)) return;
  const size = 20;
  pen.transform(size / ICON_SIZE, 0, 0, size / ICON_SIZE, -size / 2, -size / 2);
  pen.fillStyle = CASING;
  pen.fill(icon);
}

function crossedEye(pen: Pen): void {
  fill(pen, disc(0, 0, 13), CASING);
  stroke(pen, new Path2D(CROSSED_EYE), LIGHT_TEXT, 2.2);
}

interface BadgesProps {
  readonly token: TokenView;
  /** Makes a `Stamp`'s `draw`. `pixels` is how wide the face is painted. */
  whileInView(show: (sprite: StampSprite, pixels: number) => void): (sprite: StampSprite, now: number) => boolean;
}

/** Tracks, conditions, height and the sign for hidden, round the rim. They grow less than the token does. */
export function Badges({
  token: { size, tracks, conditions, elevation, hidden },
  whileInView,
}: BadgesProps): ReactElement {
  const board = useBoard();
  const scale = 1 / Math.sqrt(size);
  const onRim = (angle: number): Point => [(RIM - 2) * Math.cos(angle), (RIM - 2) * Math.sin(angle)];
  /** `name` and `icon` are all that its picture depends on. */
  const badge = (name: string, [x, y]: Point, paint: (pen: Pen, art?: Art) => void, icon?: string): ReactElement => {
    const draw = whileInView((sprite, pixels) => {
      const density = (pixels * scale) / FACE_UNITS;
      const art = artOf(board, { icon });
      const key = `badge ${density} ${name} ${art ? icon : ""}`;
      sprite.show(key, scale, () => ({ ...BADGE_EXTENT, density, paint: (pen) => paint(pen, art) }));
    });
    return <Stamp key={`${x} ${y}`} x={x} y={y} draw={draw} />;
  };
  // An untouched track is worth the room only if it is the first, and has a limit to show.
  const marked = [...tracks.slice(0, MOST_TRACKS).entries()].filter(
    ([row, { taken, of }]) => taken > 0 || (row === 0 && of),
  );
  const icons = board.client.settings
    ? conditions.map(({ name }) => conditionIcon(gameOf(board.client.records), name))
    : [];
  const shown = icons.length > MOST_CONDITIONS ? icons.slice(0, MOST_CONDITIONS - 1) : icons;
  const more = icons.length - shown.length;
  const conditionPlace = (index: number): Point => onRim(-0.75 + index * 0.62 * scale);
  const height = `${elevation > 0 ? "↑" : "↓"}${Math.abs(elevation)}`;
  return (
    <>
      {marked.map(([row, one], i) =>
        badge(`track ${row} ${one.taken} ${one.of}`, [0, RIM - (7 + 17 * i) * scale], (pen) => track(pen, one, row)),
      )}
      {shown.map((icon, i) => badge("condition", conditionPlace(i), conditionMark, icon))}
      {more > 0 &&
        badge(`more ${more}`, conditionPlace(shown.length), (pen) => tag(pen, `+${more}`, inkColor("accent"), CASING))}
      {elevation !== 0 && badge(height, onRim(-2.7), (pen) => tag(pen, height, "#d5ecff", CASING))}
      {hidden && badge("hidden", onRim(2.85), crossedEye)}
    </>
  );
}
