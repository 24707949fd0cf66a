import { outlineOf, TEXT_HEIGHT } from "../../client/drawing/drawings";
import { stopAll } from "../../client/table-client";
import { type Box, boxOfPoints, shareArea } from "../../map/box";
import type { Grid } from "../../map/grid";
import type { Drawing, Zone } from "../../map/scene";
import type { Point, Space } from "../../map/units";
import { fill, font, type Pen, paintWords, pathThrough, stroke, TEXT_SIZE, textWidth } from "../draw/canvas";
import { type PatchPainter, TileSheet } from "../draw/tile-sheet";
import { onPicked, onSceneChange } from "../follow";
import type { Painter } from "../Layer";
import { borderOf } from "../marks/shapes";
import { CASING, isDark, LIGHT_TEXT } from "../palette";
import type { Surface } from "../surface";

const ZONE_COLOR = "#a23fc9";
const ZONE_NAME_HEIGHT = 0.26;

function widthOf(text: string, height: number): number {
  return (textWidth(text, font(TEXT_SIZE)) * height) / TEXT_SIZE;
}

function paintText(pen: Pen, text: string, at: Point, height: number, color: string): void {
  const strokeStyle = isDark(color) ? LIGHT_TEXT : CASING;
  Object.assign(pen, { font: font(TEXT_SIZE), lineWidth: TEXT_SIZE / 5, strokeStyle, fillStyle: color });
  paintWords(pen, text, at, height);
}

const boxes = new WeakMap<Drawing | Zone, Box>();

function drawingBox(drawing: Drawing): Box {
  const height = drawing.width * TEXT_HEIGHT;
  const margin = drawing.kind === "text" ? widthOf(drawing.text ?? "", height) * 0.6 + height : drawing.width + 0.5;
  return boxOfPoints(drawing.points, margin);
}

function boxOf(grid: Grid, thing: Drawing | Zone): Box {
  const box =
    boxes.get(thing) ??
    ("spaces" in thing
      ? boxOfPoints(thing.spaces.map(grid.centre), 1 + widthOf(thing.name, ZONE_NAME_HEIGHT) / 2)
      : drawingBox(thing));
  boxes.set(thing, box);
  return box;
}

/** A GM's private drawing is dashed, or if it is text, in brackets. */
function paintDrawing(pen: Pen, drawing: Drawing, pixel: number, secret: boolean): void {
  const { kind, color, text = "", points } = drawing;
  if (kind === "text") {
    paintText(pen, secret ? `[${text}]` : text, points[0], drawing.width * TEXT_HEIGHT, color);
    return;
  }
  const width = Math.max(drawing.width, pixel);
  const outline = outlineOf(drawing);
  const line = pathThrough([outline.length > 1 ? outline : [outline[0], outline[0]]]);
  if (drawing.filled) fill(pen, line, `${color}${secret ? "60" : "b0"}`);
  const dashes = secret ? [2 * width, 2.5 * width] : [];
  stroke(pen, line, `${isDark(color) ? LIGHT_TEXT : CASING}70`, width + 2 * pixel, dashes);
  stroke(pen, line, color, width, dashes);
}

interface ZoneShape {
  readonly grid: Grid;
  readonly inside: Path2D;
  readonly border: Path2D;
  readonly middle?: Space;
}

const shapes = new WeakMap<Zone, ZoneShape>();

function shapeOf(grid: Grid, zone: Zone): ZoneShape {
  let shape = shapes.get(zone);
  if (shape?.grid !== grid) {
    const spaces = zone.spaces.filter((space) => grid.contains(space));
    const [inside, border] = [pathThrough(spaces.map(grid.corners)), pathThrough(borderOf(grid, spaces))];
    shape = { grid, inside, border, middle: spaces.at(spaces.length >> 1) };
    shapes.set(zone, shape);
  }
  return shape;
}

function paintZone(pen: Pen, grid: Grid, zone: Zone, pixel: number): void {
  const { inside, border, middle } = shapeOf(grid, zone);
  if (!middle) return;
  fill(pen, inside, `${ZONE_COLOR}24`);
  stroke(pen, border, ZONE_COLOR, Math.max(0.04, pixel), [0.12, 0.13]);
  paintText(pen, zone.name, grid.centre(middle), ZONE_NAME_HEIGHT, ZONE_COLOR);
}

function sketchPainter({ client }: Surface): PatchPainter {
  return (patch) => {
    const [grid, scene] = [client.ground?.grid, client.scene?.id];
    if (!grid || !scene) return undefined;
    const within = <Thing extends Drawing | Zone>(things: ReadonlyMap<string, Thing>): Thing[] =>
      [...things.values()].filter((thing) => shareArea(boxOf(grid, thing), patch));
    const zones = within(client.records.on("zones", scene));
    const secret = within(client.records.on("privateDrawings", scene));
    const shared = within(client.records.on("drawings", scene));
    if (zones.length + secret.length + shared.length === 0) return undefined;
    return (pen) => {
      for (const zone of zones) paintZone(pen, grid, zone, patch.pixel);
      for (const drawing of secret) paintDrawing(pen, drawing, patch.pixel, true);
      for (const drawing of shared) paintDrawing(pen, drawing, patch.pixel, false);
    };
  };
}

/** The shared sketch and, for a GM, private drawings and zones. */
export const sketchLayer: Painter = (board, container) => {
  const { client } = board;
  const sheet = new TileSheet(board, container, sketchPainter(board));
  return stopAll(
    onPicked(
      board,
      () => [client.ground, client.you?.id],
      () => sheet.clear(),
    ),
    onSceneChange(board, ({ collection, before, after }) => {
      if (collection !== "drawings" && collection !== "privateDrawings" && collection !== "zones") return;
      for (const thing of [before, after]) if (thing && client.ground) sheet.damage(boxOf(client.ground.grid, thing));
    }),
    () => sheet.destroy(),
  );
};
