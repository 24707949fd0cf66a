import type { ReactElement } from "react";
import { conditionIcons, type Health, healthOf, secondShare } from "../../client/game/badges";
import type { Point } from "../../map/units";
import { clamp } from "../../numbers";
import type { TokenView } from "../../table/view/records";
import { disc, fill, font, type Pen, pathOf, stroke } from "../draw/canvas";
import type { CachedSprite } from "../draw/texture-cache";
import { ICON_SIZE } from "../icons";
import { useBoard } from "../Layer";
import { CASING, inkColor, LIGHT_TEXT } from "../palette";
import { type Art, artOf } from "./art";
import { FACE_UNITS } from "./face";
import { copyNumber } from "./names";
import { Painted } from "./Painted";

const HALF = FACE_UNITS / 2;
/** A round badge's radius, with its outline. */
const BADGE = 14.5;
const BAR = { width: 62, height: 15 };
const MOST_CONDITIONS = 3;
/** A token with fewer pixels across than this wears only its number. */
const LEAST_BADGED_PIXELS = 14;
/** To stay legible on a small token, a badge keeps so many pixels across, up to this share of the token's width. */
const LEGIBLE = { number: { pixels: 13, share: 0.7 }, condition: { pixels: 16, share: 0.4 } };
const SECOND_TRACK = "#c793ff";
const EMPTY = "#4a4f5c";
const CROSSED_EYE = "M-8 0Q0-9 8 0Q0 9-8 0M-7 7L7-7";

function capsule(width: number, height: number): Path2D {
  return pathOf((path) => path.roundRect(-width / 2, -height / 2, width, height, height / 2));
}

function tag(pen: Pen, text: string, face: string): void {
  const plate = disc(0, 0, BADGE - 1);
  fill(pen, plate, face);
  stroke(pen, plate, CASING, 2);
  pen.font = font([22, 18][text.length - 1] ?? 14, 800);
  pen.fillStyle = CASING;
  pen.fillText(text, 0, 1.2, 2 * BADGE - 6);
}

/** With no `share`, it is striped. */
function bar(pen: Pen, { share, parts }: Pick<Health, "share" | "parts">, color: string, height: number): void {
  const [inner, thick] = [BAR.width - 5, height - 5];
  fill(pen, capsule(BAR.width, height), CASING);
  fill(pen, capsule(inner, thick), EMPTY);
  pen.clip(capsule(inner, thick));
  pen.fillStyle = color;
  pen.fillRect(-inner / 2, -thick / 2, inner * (share ?? 1), thick);
  for (let part = 1; part < parts; part++)
    stroke(pen, new Path2D(`M${inner * (part / parts - 0.5)} -9v18`), CASING, 2.6);
  if (share === undefined)
    for (let x = -inner / 2; x < inner / 2; x += 12) stroke(pen, new Path2D(`M${x} 6l12-12`), CASING, 3.5);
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
  /** Makes a `Painted`'s `draw`. `pixels` is how wide the face is painted. */
  whileInView(show: (sprite: CachedSprite, pixels: number) => void): (sprite: CachedSprite, now: number) => boolean;
}

/**
 * Health at the foot, a copy's number and the conditions at the head, height and the sign for hidden at the left. All
 * stay inside the token's own space, and grow less than the token does.
 */
export function Badges({ token, whileInView }: BadgesProps): ReactElement {
  const { size, tracks, elevation, hidden, down } = token;
  const board = useBoard();
  const grid = board.client.ground?.grid;
  const square = !grid?.hex && !grid?.gridless;
  const usual = 1 / Math.sqrt(size);

  /** As far out as a round badge fits: in a square's corner, or else on the rim. */
  const outward =
    (across: number, downward: number) =>
    (scale: number): Point => {
      const out = (HALF - BADGE * scale) / (square ? 1 : Math.hypot(across, downward));
      return [across * out, downward * out];
    };
  /** `name` and `icon` are all that its picture depends on. */
  const badge = (
    slot: string,
    name: string,
    place: (scale: number) => Point,
    paint: (pen: Pen, art?: Art) => void,
    { icon, least, width = 2 * BADGE }: { icon?: string; least?: typeof LEGIBLE.number; width?: number } = {},
  ): ReactElement => {
    const draw = whileInView((sprite, pixels) => {
      const across = pixels / board.resolution;
      if (across < LEAST_BADGED_PIXELS && least !== LEGIBLE.number) return sprite.clear();
      const scale = Math.max(usual, least ? (Math.min(least.pixels / across, least.share) * HALF) / BADGE : 0);
      const density = (pixels * scale) / FACE_UNITS;
      const art = artOf(board, { icon });
      const key = `badge ${density} ${name} ${art ? icon : ""}`;
      sprite.show(key, scale, () => ({
        width: width + 2,
        height: 2 * BADGE + 2,
        density,
        paint: (pen) => paint(pen, art),
      }));
      sprite.position.set(...place(scale));
    });
    return <Painted key={slot} draw={draw} />;
  };
  const barAt = (
    slot: string,
    meter: Pick<Health, "share" | "parts">,
    color: string,
    height: number,
    up: number,
  ): ReactElement =>
    badge(
      slot,
      `${slot} ${meter.share?.toFixed(2)} ${meter.parts} ${color}`,
      (scale) => [0, HALF - ((square ? 8 : 14) + up) * scale],
      (pen) => bar(pen, meter, color, height),
      { width: BAR.width },
    );

  const health = healthOf(tracks);
  const second = secondShare(tracks, health);
  const number = copyNumber(token.name);
  const icons = conditionIcons(board.client, token);
  const shown = icons.length > MOST_CONDITIONS ? icons.slice(0, MOST_CONDITIONS - 1) : icons;
  const more = `+${icons.length - shown.length}`;
  /** Down the right side, each touching the last. */
  const conditionPlace =
    (index: number) =>
    (scale: number): Point => {
      const step = (2 * BADGE * scale * index) / (HALF - BADGE * scale);
      return (square ? outward(1, step - 1) : outward(Math.cos(step - 1), Math.sin(step - 1)))(scale);
    };
  const least = icons.length < MOST_CONDITIONS ? LEGIBLE.condition : undefined;
  const height = `${elevation > 0 ? "↑" : "↓"}${Math.abs(elevation)}`;
  // Some games tell how much a monster has taken, though not how much it can take.
  const taken = health && health.share === undefined && health.track.taken > 1 && !down && `−${health.track.taken}`;
  return (
    <>
      {second !== undefined && barAt("second", { share: clamp(second, 0, 1), parts: 1 }, SECOND_TRACK, 10, 10)}
      {health && !down && barAt("health", health, inkColor(health.tone), BAR.height, 0)}
      {taken && badge("taken", taken, outward(-1, 1), (pen) => tag(pen, taken, inkColor("warn")))}
      {shown.map((icon, i) => badge(`condition ${i}`, "condition", conditionPlace(i), conditionMark, { icon, least }))}
      {shown.length < icons.length &&
        badge("more", more, conditionPlace(shown.length), (pen) => tag(pen, more, inkColor("accent")))}
      {elevation !== 0 && badge("height", height, outward(-1, 0), (pen) => tag(pen, height, "#d5ecff"))}
      {hidden && badge("hidden", "hidden", outward(-1, 1), crossedEye)}
      {number &&
        badge("number", `number ${number}`, outward(-1, -1), (pen) => tag(pen, number, LIGHT_TEXT), {
          least: LEGIBLE.number,
        })}
    </>
  );
}
